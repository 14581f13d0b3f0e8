version: 1
title: One step of a GRU
family: gru-step
tag: core
levels:
  easy:
    effort: 20
    main_mistake: z-swapped
    settings:
      input_size: 1
      hidden_size: 1
  standard:
    effort: 46
    main_mistake: no-reset
    settings:
      input_size: 1
      hidden_size: 2
      bias: false
  hard:
    effort: 64
    main_mistake: reset-misplaced
    settings:
      input_size: 2
      hidden_size: 2
      z_weighs: [old, new]
      reset: [after, before]
