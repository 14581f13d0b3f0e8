version: 1
title: The same output twice
kind: choice
text: A trained decoder, with dropout off, is run twice on the same input. No two scores tie.
prompt: Which way of decoding can give two different outputs?
hint: Ask which of them uses a random number.
show: 3
right:
  sampling:
    text: Sampling at temperature 1.
    why: Each token is drawn at random from the softmax.
wrong:
  greedy:
    text: Greedy decoding with a length limit.
    why: The likeliest token is the same on every run.
  beam:
    text: Beam search of width 5.
    why: It keeps several hypotheses, but chooses among them by score alone.
  exhaustive:
    text: Exhaustive search.
    why: It scores every sequence, and the best one never changes.
