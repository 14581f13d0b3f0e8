version: 1
title: Teacher forcing and free running
family: teacher-forcing
tag: core
levels:
  easy:
    effort: 22
    main_mistake: modes-swapped
    settings: {length: [3, 4], tokens: 2}
  standard:
    effort: 27
    main_mistake: loss-summed
    settings: {length: [4, 5], tokens: 3}
  hard:
    effort: 37
    main_mistake: predicted-token
    settings: {length: [6, 7], tokens: 3}
