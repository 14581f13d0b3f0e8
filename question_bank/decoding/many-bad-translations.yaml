version: 1
title: Diagnosing many bad translations
tag: extra
kind: choice
text: |
  A team examines 100 bad outputs of a beam search that ranks by length-normalised score. It
  compares each output with a good human translation.

  | Compared by | Human's is higher | Output's is higher |
  |---|--:|--:|
  | Total log-probability | 70 | 30 |
  | Length-normalised score | 15 | 85 |
prompt: What should the team conclude?
hint: 'Choose the row first: what was the search trying to maximise?'
right:
  model:
    text: Work on the model, which is at fault in 85 cases.
    why: On the score that the search uses, the model prefers the bad output 85 times.
  search-minor:
    text: The search is at fault in 15 cases, so the model comes first.
    why: The search missed a higher-scoring human translation just 15 times.
wrong:
  search-raw:
    text: Widen the beam, as the search is at fault in 70 cases.
    why: The search cannot be blamed on a score that it was not maximising.
  search-swapped:
    text: Widen the beam, as the search is at fault in 85 cases.
    why: A search that returns the higher-scoring of the two has done its job.
  model-raw:
    text: Work on the model, which is at fault in 70 cases.
    why: Check both the row and the column from which that figure comes.
  model-minor:
    text: The model is at fault in 30 cases, so the search comes first.
    why: That figure uses a score by which the search did not rank.
