version: 1
title: Setting the update gate's bias
tag: core
kind: choice
text: >-
  A GRU with input size 3 and hidden size 5 computes $h' = (1 - z) ⊙ n + z ⊙ h$, where $z$ is a
  sigmoid. Its weights are small and random. It is run for 30 steps on two different inputs of
  ordinary size, from the same non-zero state: first with the update gate's bias at +30, then at
  −30.
prompt: What is seen?
hint: Work out $σ(30)$ and $σ(-30)$, and put each into the formula.
right:
  plus-holds:
    text: At +30, both runs end in the state in which they began.
    why: $z$ is all but 1, so the state is copied whatever the input.
  minus-differs:
    text: At −30, the two runs end in different states.
    why: $z$ is all but 0, so each step overwrites the state with a candidate that reads the input.
wrong:
  minus-holds:
    text: At −30, both runs end in the state in which they began.
    why: Check which term $z$ multiplies in this convention.
  plus-differs:
    text: At +30, the two runs end in clearly different states.
    why: The input enters through the candidate. Work out the candidate's weight.
  explodes:
    text: At +30, the state grows about 30-fold at each step.
    why: The bias goes through a sigmoid first.
  minus-zero:
    text: At −30, both runs end in a state of zeros.
    why: When one of the two terms has weight 0, the other has weight 1.
