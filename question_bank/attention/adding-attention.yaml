version: 1
title: What attention changes
tag: extra
kind: choices
marks: 2
text: Standard soft attention is added to a GRU encoder-decoder.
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
    text: The translation loss is enough to train the attention.
    why: The softmax and the weighted sum are differentiable.
wrong:
  stored-weights:
    text: It stores a learned weight for each pair of source and output positions.
    why: Attention weights are computed afresh for each sentence.
  in-order:
    text: It must attend to the source's positions from left to right.
    why: Any position can get the largest weight at any step.
  no-exposure-bias:
    text: Teacher forcing can no longer cause exposure bias.
    why: Attention does not change which tokens the decoder is fed.
  equal-lengths:
    text: Its output must be as long as its source.
    why: The decoder still runs until it writes `<eos>`.
