version: 1
title: Choosing a cell
tag: core
kind: choice
text: >-
  A team wants whichever is more accurate, a GRU or an LSTM, on a new task whose sentences are
  about 60 words long. It has the time and the data to train several models.
prompt: Which advice is sound?
hint: Separate what is guaranteed from what is a rule of thumb.
right:
  try-both:
    text: Train both, and take the one that makes fewer errors on held-out sentences.
    why: Neither cell wins on every task, so the choice is made by measuring.
  validate:
    text: Compare the two on a validation set.
    why: Rules that go by sentence length are rough guides at best.
wrong:
  lstm-for-long:
    text: Take the LSTM, as a GRU cannot hold a value for 60 steps.
    why: With its update gate near 1, a GRU can hold a value far longer than that.
  more-parameters:
    text: Take the LSTM, as more parameters mean a lower test error.
    why: More parameters can also overfit.
  training-loss:
    text: Train both, and take the one with the lower loss on its training data.
    why: A model that has memorised its training data wins that comparison.
  same-function:
    text: Take either, as the two compute the same function.
    why: Their gates and states differ, and so can their results.
