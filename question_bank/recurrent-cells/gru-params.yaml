version: 1
title: Counting a GRU's parameters
family: gru-params
tag: core
levels:
  easy:
    effort: 10
    main_mistake: no-state-weights
    settings:
      input_size: [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16, 18, 20, 24, 25, 30, 32, 40, 50]
      hidden_size: [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 16, 18, 20, 24, 25, 30, 32, 40, 50]
      biases: [1, 2]
      compare: true
  standard:
    effort: 15
    main_mistake: one-direction
    settings:
      input_size: &inputs [8, 10, 12, 15, 16, 20, 24, 25, 30, 32, 40, 48, 50, 60, 64, 80, 100]
      hidden_size: &states [8, 10, 12, 15, 16, 20, 24, 25, 30, 32, 36, 40, 48, 50, 60, 64, 80, 100]
      bidirectional: true
      biases: [1, 2]
      compare: true
      vocabulary: &tokens [200, 300, 400, 500, 600, 800, 1000, 1200, 1500, 2000, 2500, 3000, 5000]
      outputs: &scores [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 17, 20]
  hard:
    effort: 21
    main_mistake: upper-input-h
    tag: extra
    settings:
      input_size: *inputs
      hidden_size: *states
      layers: [2, 3]
      bidirectional: true
      biases: [1, 2]
      vocabulary: *tokens
      outputs: *scores
