version: 1
title: How attention works
tag: extra
kind: written
marks: 3
text: A recurrent translation model uses attention.
prompt: >-
  Say how the context for one output step is computed, and what that gains and costs. Write about
  three sentences.
hint: Go from scores to weights to the context.
answer: >-
  A small network scores each encoder state against the decoder's previous state, and a softmax
  turns the scores into weights. The context is the weighted sum of the encoder states. The source
  no longer has to fit into one vector, but a score is needed for every pair of input and output
  positions.
rubric:
  - Each encoder state is scored against the decoder's state, and a softmax gives the weights.
  - The context is the weighted sum of the encoder states.
  - It removes the fixed-size bottleneck, at a cost of $T_x × T_y$ scores.
