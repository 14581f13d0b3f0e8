version: 1
title: 'Find the bug: a tagger'
tag: core
kind: choice
text: |
  `tokens` has shape (batch, length). The tagger should give 5 scores for each token, reading each
  sentence from left to right. It runs, but a sentence's scores change when the other sentences in
  its batch do.

  ```python
  embed = nn.Embedding(100, 16)
  gru = nn.GRU(16, 32)
  head = nn.Linear(32, 5)

  def tag(tokens):
      out, final = gru(embed(tokens))
      return head(out)
  ```
prompt: Which change fixes it?
hint: Write down the shape of each tensor, and what each layer takes its axes to mean.
right:
  batch-first:
    text: Set `batch_first=True`.
    why: >-
      By default `nn.GRU` takes the first axis as time, so it was stepping from sentence to
      sentence.
  transpose:
    text: Swap the first two axes before the GRU, and back after it.
    why: By default `nn.GRU` expects (length, batch, features).
wrong:
  use-final:
    text: Return `head(final)` in place of `head(out)`.
    why: '`final` has no time axis, so it cannot give scores for each token.'
  zero-state:
    text: Pass the GRU a zero initial state on every call.
    why: That is what it uses when it is given none.
  eval-mode:
    text: Call `gru.eval()` before tagging.
    why: There is no dropout here, so the mode changes nothing.
  softmax:
    text: Apply a softmax over the last axis of the scores that it returns.
    why: That rescales each token's scores, which already depend on the other sentences.
