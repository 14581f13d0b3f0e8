version: 1
title: Sampling with a temperature
family: temperature
tag: core
levels:
  easy:
    effort: 20
    main_mistake: multiplied-by-t
    settings: {tokens: 3, decimals: 0, temperature: 1, other_temperature: [0.5, 2, 2.5, 4, 5]}
  standard:
    effort: 31
    main_mistake: multiplied-by-t
    settings: {tokens: 4, temperature: [0.4, 0.5, 0.8], other_temperature: [1.25, 2, 2.5, 4]}
  hard:
    effort: 43
    main_mistake: multiplied-by-t
    settings:
      tokens: 5
      temperature: [0.5, 0.6, 0.7, 0.8]
      other_temperature: [1.2, 1.5, 1.8, 2.5, 3]
      ratio: true
