version: 1
title: BLEU score
family: bleu
tag: core
levels:
  easy:
    effort: 21
    main_mistake: no-clipping
    settings: {max_n: 2, length: [5, 6, 7, 8]}
  standard:
    effort: 37
    main_mistake: no-clipping
    settings: {max_n: 3, length: [8, 9, 10, 11]}
  hard:
    tag: extra
    effort: 85
    main_mistake: summed-references
    settings: {max_n: 4, length: [9, 10, 11, 12], references: 2}
