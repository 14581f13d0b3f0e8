version: 1
title: Shapes, and what a position can see
family: rnn-shapes
tag: core
levels:
  easy:
    effort: 6
    main_mistake: batch-first-state
    settings:
      batch: &batches [3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32]
      length: &lengths [9, 10, 11, 12, 14, 15, 17, 18, 20, 21, 22, 25, 27, 28, 30, 35, 40]
      input_size: &inputs [6, 8, 10, 12, 16, 20, 24, 30, 32, 40, 50]
      hidden_size: &states [8, 12, 16, 20, 24, 25, 30, 32, 36, 40, 48, 50, 60, 64]
  standard:
    effort: 8
    main_mistake: one-direction
    settings:
      batch: *batches
      length: *lengths
      input_size: *inputs
      hidden_size: *states
      bidirectional: true
  hard:
    effort: 12
    main_mistake: as-first-layer
    tag: extra
    settings:
      batch: *batches
      length: *lengths
      input_size: *inputs
      hidden_size: *states
      cell: [gru, lstm]
      layers: [2, 3, 4]
      bidirectional: true
      batch_first: [true, false]
