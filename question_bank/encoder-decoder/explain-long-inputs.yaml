version: 1
title: Long inputs
tag: core
kind: written
marks: 3
text: >-
  A GRU encoder-decoder without attention translates short sentences well and long ones badly,
  even with teacher forcing and plenty of long training sentences.
prompt: Explain why, and suggest one remedy. Write about three sentences.
hint: Ask what passes from the encoder to the decoder, and how large it is.
answer: >-
  The decoder knows the source only through the encoder's last state. That vector has a fixed
  size, so the longer the sentence, the more detail is lost: it is a bottleneck. A larger state
  postpones the problem, and attention removes it by letting the decoder read every encoder state.
rubric:
  - All that the decoder knows of the source is the encoder's last state.
  - Its size is fixed, so longer inputs lose more information.
  - One sound remedy, such as a larger state, attention or splitting the input.
