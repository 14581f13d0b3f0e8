version: 1
title: Attention weights and context
family: attention
tag: extra
levels:
  easy:
    effort: 18
    main_mistake: no-exponential
    settings: {positions: 3, size: 2, decimals: 0, negatives: false}
  standard:
    effort: 32
    main_mistake: scores-as-weights
    settings: {positions: 4, size: 3}
  hard:
    effort: 39
    main_mistake: no-tanh
    settings: {positions: 3, size: 2, scoring: network}
