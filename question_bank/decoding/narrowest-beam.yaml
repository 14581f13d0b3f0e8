version: 1
title: The narrowest beam
tag: core
kind: choice
text: Beam search is run with width 1 and no length normalisation. There are no ties.
prompt: What does it do?
hint: Work through one step with a single hypothesis in the beam.
right:
  greedy:
    text: It returns the same output as greedy decoding.
    why: With one hypothesis, the best extension is the one with the likeliest next token.
  likeliest-token:
    text: It takes the likeliest next token at each step, and does not go back.
    why: That is greedy decoding.
wrong:
  exact:
    text: It is sure to return the model's most probable sequence.
    why: The width is how many prefixes survive a step. It promises nothing about the result.
  samples:
    text: It draws each token at random from the model's distribution.
    why: Beam search makes no random choices.
  one-token:
    text: It stops after producing one token.
    why: The width does not limit the length.
  backtracks:
    text: It follows one path, and backs up when that path becomes improbable.
    why: Beam search never returns to a prefix that it has dropped.
