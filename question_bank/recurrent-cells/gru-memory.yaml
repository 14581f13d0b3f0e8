version: 1
title: What a GRU remembers
family: gru-memory
tag: core
levels:
  easy:
    effort: 6
    main_mistake: z-swapped
    settings:
      steps: [3, 4, 5, 6, 7, 8, 9, 10]
      horizon: [4, 5, 6, 8, 10, 12, 15, 20]
      candidate: false
      gradient: false
  standard:
    effort: 10
    main_mistake: no-candidate
    settings:
      steps: [6, 8, 10, 12, 14, 15, 16, 18, 20, 24, 25, 30]
      horizon: &horizons [10, 12, 15, 16, 18, 20, 24, 25, 30, 35, 40, 45, 50]
  hard:
    effort: 16
    main_mistake: z-swapped
    settings:
      steps: [4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40]
      horizon: *horizons
      phases: 2
      z_weighs: [old, new]
      bias: true
