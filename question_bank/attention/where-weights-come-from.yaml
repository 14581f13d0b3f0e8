version: 1
title: Where the weights come from
tag: extra
kind: choice
text: >-
  At each output step, a recurrent translation model with attention gives each source position a
  weight $α$.
prompt: Where do the weights $α$ come from?
hint: Ask whether they could be the same for two sentences, or for two output steps.
right:
  scoring-network:
    text: A softmax over scores that compare the decoder's state with each encoder state
    why: A small network computes the scores afresh at every output step.
  computed:
    text: A small network computes them from encoder and decoder states.
    why: That network's parameters are learned. The weights are its outputs, after a softmax.
wrong:
  learned:
    text: They are learned parameters, which stay fixed once training has ended.
    why: Then every sentence would get the same alignment, whatever its words or length.
  encoder-decides:
    text: The encoder computes them alone, before decoding starts.
    why: The encoder does not know how far the translation has got.
  distance:
    text: A fixed formula gives them from the distance between input and output positions.
    why: Word order differs from sentence to sentence, and a fixed formula could not follow it.
  output-softmax:
    text: They are the probabilities in the decoder's softmax over words.
    why: That softmax has an entry per vocabulary word, not per source position.
