version: 1
title: When to read both ways
tag: core
kind: written
marks: 3
text: >-
  A colleague proposes to make every recurrent layer in a translation system bidirectional, in
  both the encoder and the decoder.
prompt: >-
  Say what a bidirectional layer adds, and where it can and cannot be used here. Write about three
  sentences.
hint: Ask which tokens exist at the moment each part runs.
answer: >-
  A bidirectional layer runs a second RNN from right to left, so each position sees the words on
  both sides. That suits the encoder, since the whole source sentence is there from the start. It
  does not suit the decoder, which writes one token at a time: the later tokens do not exist yet.
rubric:
  - Each position gains the context that follows it, from a second, backward RNN.
  - It suits the encoder, because the whole source is available.
  - It does not suit the decoder, because later output has not been generated yet.
