version: 1
title: Blaming the model or the search
family: error-analysis
tag: extra
levels:
  easy:
    effort: 15
    main_mistake: reversed
    settings: {errors: 4, alpha: 0}
  standard:
    effort: 26
    main_mistake: not-normalised
    settings: {errors: 5, alpha: 1}
  hard:
    effort: 41
    main_mistake: not-normalised
    settings: {errors: 6, alpha: 0.7}
