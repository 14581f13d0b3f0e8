version: 1
title: Why normalise by length
tag: core
kind: written
marks: 3
text: Beam search is often run with length normalisation.
prompt: >-
  Say what goes wrong without normalisation, why that happens, and how normalisation fixes it.
  Write about three sentences.
hint: Ask what one more token does to a sequence's probability.
answer: >-
  Without it, search favours outputs that are too short. Each token multiplies the probability by
  a number below 1, so longer hypotheses score lower even when every token is good. Normalisation
  divides the log-probability by the length, or a power of it, so that hypotheses compete on
  quality per token.
rubric:
  - Without it, search favours short outputs.
  - Every added token lowers the probability (adds a negative log).
  - The log-probability is divided by the length, or by a power of it.
