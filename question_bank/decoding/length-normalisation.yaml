version: 1
title: Length normalisation
family: length-normalisation
tag: core
levels:
  easy:
    effort: 15
    main_mistake: no-normalisation
    settings: {hypotheses: 3, alphas: [0, 1]}
  standard:
    effort: 24
    main_mistake: alpha-ignored
    tag: extra
    settings: {hypotheses: 3, alphas: [0, 0.7, 1]}
  hard:
    effort: 50
    main_mistake: eos-not-counted
    tag: extra
    settings: {hypotheses: 4, alphas: [0, 0.7, 1], by_token: true}
