version: 1
title: Corpus BLEU
family: corpus-bleu
tag: extra
levels:
  easy:
    effort: 41
    main_mistake: mean-of-sentences
    settings: {max_n: 1, sentences: 2, length: [4, 5, 6, 7, 8, 9, 10]}
  standard:
    effort: 63
    main_mistake: mean-of-sentences
    settings: {max_n: 2, sentences: 2, length: [5, 6, 7, 8, 9, 10]}
  hard:
    effort: 93
    main_mistake: mean-of-sentences
    settings: {max_n: 2, sentences: 3, length: [5, 6, 7, 8, 9, 10]}
