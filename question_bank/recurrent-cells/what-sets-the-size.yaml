version: 1
title: What sets a layer's size
tag: core
kind: choices
marks: 2
text: >-
  A model has one GRU layer that reads in one direction. Consider that layer's trainable
  parameters alone.
prompt: Which changes, each made on its own, increase their number?
hint: Write down the shapes of the weight matrices, and see which quantities appear.
right:
  input-size:
    text: Using a larger input size
    why: Each block has an $h × d$ input matrix.
  hidden-size:
    text: Using a larger hidden size
    why: The hidden size appears in both matrices and in the biases.
  second-direction:
    text: Making the layer bidirectional
    why: The second direction has a full set of weights of its own.
  lstm:
    text: Changing to an LSTM of the same sizes
    why: An LSTM has four blocks to the GRU's three.
wrong:
  longer-sequences:
    text: Feeding it longer sequences
    why: The same weights are used at every time step.
  larger-batch:
    text: Using a larger batch size
    why: Every sequence in a batch goes through the same weights.
  more-data:
    text: Training on more sentences
    why: Data changes the parameters' values, not their number.
  plain-rnn:
    text: Changing to a plain RNN of the same sizes
    why: A plain RNN has a single block of weights.
