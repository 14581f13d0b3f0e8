version: 1
title: Beam search
family: beam-search
tag: core
levels:
  easy:
    effort: 14
    main_mistake: greedy
    settings: {width: 2, steps: 2, tokens: 3}
  standard:
    effort: 24
    main_mistake: best-child
    settings: {width: 2, steps: 3, tokens: 3}
  hard:
    effort: 42
    main_mistake: no-normalisation
    settings: {width: 2, steps: 4, tokens: 3, eos: true, alpha: 1}
