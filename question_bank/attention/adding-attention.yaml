version: 1
title: What attention changes
tag: extra
kind: choices
marks: 2
text: >-
  Attention is added to a GRU encoder-decoder. A small network scores each encoder state against
  the decoder's previous state.
prompt: Which statements are true of the new model?
hint: Go through the old model's parts, and ask which are kept and what is new.
right:
  still-encoder-decoder:
    text: It still has an encoder and a decoder.
    why: Attention changes how the two are connected.
  keeps-states:
    text: It must keep an encoder state for each source position.
    why: The decoder may read any of them at any step.
  context-varies:
    text: The context can differ from one output step to the next.
    why: The scores depend on the decoder's state, which changes.
  trained-jointly:
    text: The translation loss is enough to train the scoring network.
    why: The softmax and the weighted sum are differentiable.
wrong:
  no-encoder:
    text: It can work without an encoder.
    why: The decoder needs something to attend to.
  needs-alignments:
    text: Its training data must mark which words correspond.
    why: Ask whether the gradient of the usual loss can reach the scores.
  no-exposure-bias:
    text: Teacher forcing can no longer cause it exposure bias.
    why: Attention does not change which tokens the decoder is fed.
  equal-lengths:
    text: Its output must be as long as its source.
    why: The decoder still runs until it writes `<eos>`.
