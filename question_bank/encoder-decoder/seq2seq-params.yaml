version: 1
title: Counting an encoder-decoder's parameters
family: seq2seq-params
tag: core
levels:
  easy:
    effort: 15
    main_mistake: embedding-twice
    settings:
      vocabulary: [12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 200]
      embedding_size: [4, 5, 6, 8, 10, 12, 15, 16, 20, 24, 25, 30, 32]
      hidden_size: [4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 16, 18, 20, 24, 25, 30, 32, 40]
      shared_embedding: true
      biases: [1, 2]
  standard:
    effort: 21
    main_mistake: source-vocabulary
    settings:
      vocabulary: &tokens [200, 300, 400, 500, 600, 800, 1000, 1200, 1500, 2000, 2500, 3000, 5000]
      embedding_size: &vectors [8, 10, 12, 15, 16, 20, 24, 25, 30, 32, 40, 48, 50, 60, 64]
      hidden_size: &states [8, 10, 12, 15, 16, 20, 24, 25, 30, 32, 36, 40, 48, 50, 60, 64, 80, 100]
      cell: [gru, lstm]
      biases: [1, 2]
  hard:
    effort: 40
    main_mistake: decoder-size-h
    tag: extra
    settings:
      vocabulary: *tokens
      embedding_size: *vectors
      hidden_size: *states
      shared_embedding: [true, false]
      cell: [gru, lstm]
      layers: 2
      bidirectional: true
      biases: [1, 2]
