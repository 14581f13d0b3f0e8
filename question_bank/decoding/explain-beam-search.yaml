version: 1
title: Beam search and greedy decoding
tag: core
kind: written
marks: 3
text: A colleague uses greedy decoding, and expects to get the model's most probable sentence.
prompt: >-
  Say why greedy decoding can miss that sentence, what beam search does instead, and whether beam
  search is sure to find it. Write about three sentences.
hint: Think about a likely first token that has no likely continuation.
answer: >-
  The likeliest first token may lead only to unlikely continuations, and greedy decoding never
  goes back. Beam search keeps $k$ prefixes, extends each by every token, and keeps the $k$ best
  of them all by total log-probability. It is still not sure to find the best sentence, whose
  prefix may be pruned early.
rubric:
  - The best token now need not begin the most probable sequence.
  - Beam search keeps the $k$ best of all extensions, by whole-sequence score.
  - There is no guarantee, because the best sequence's prefix can be pruned.
