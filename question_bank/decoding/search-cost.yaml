version: 1
title: The cost of a search
family: search-cost
tag: extra
levels:
  easy:
    effort: 7
    main_mistake: full-first-step
    settings:
      vocabulary: [7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28,
        30, 32, 35, 36, 40, 42, 45]
      steps: [3, 4, 5, 6]
      width: [2, 3, 4, 5]
  standard:
    effort: 11
    main_mistake: full-first-step
    settings:
      vocabulary: &real [5000, 6000, 7000, 8000, 9000, 12000, 14000, 15000, 16000, 18000, 20000,
        22000, 24000, 25000, 28000, 30000, 32000, 35000, 36000, 40000, 45000, 48000, 50000, 64000]
      steps: [6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 20]
      width: [3, 4, 5, 6, 7, 8, 10, 12]
      budget: true
  hard:
    effort: 16
    main_mistake: finished-dropped
    settings:
      vocabulary: *real
      steps: [28, 30, 32, 34, 35, 36, 38, 40, 42, 45, 48, 50, 55, 60]
      width: [3, 4, 5, 6, 7, 8, 10, 12]
      budget: true
      endings: 2
