version: 1
title: Why use teacher forcing
tag: core
kind: written
marks: 3
text: Recurrent decoders are usually trained with teacher forcing.
prompt: Say what it is, why it helps, and what problem it leaves. Write about three sentences.
hint: Compare the decoder's inputs in training and in use.
answer: >-
  In training, the decoder is fed the true previous token, not its own prediction. Early errors
  then cannot derail the rest of the sentence, so learning is faster and steadier. In use it must
  continue from its own outputs, errors included, which it has never practised: this is exposure
  bias.
rubric:
  - The decoder is fed the true previous token during training.
  - Every step learns from a correct prefix, so training is faster or more stable.
  - In use it is fed its own outputs, so errors can compound (exposure bias).
