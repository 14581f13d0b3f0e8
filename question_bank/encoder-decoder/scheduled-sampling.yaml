version: 1
title: Scheduled sampling
tag: extra
kind: choice
text: A team changes from plain teacher forcing to scheduled sampling.
prompt: What changes?
hint: Recall which problem with teacher forcing it is meant to ease.
right:
  mixed-inputs:
    text: In training, the decoder is more and more often fed its own tokens.
    why: It gets practice at continuing its own output, which eases exposure bias.
  coin-flip:
    text: In training, the model's token replaces the true one as input, with a rising chance.
    why: The chance of the true token is lowered on a schedule.
wrong:
  mixed-targets:
    text: In training, the loss more and more often takes the model's token as the target.
    why: The model would be rewarded for agreeing with itself.
  test-time:
    text: At test time, the decoder is now and then fed the true token.
    why: In real use there is no true token to feed.
  curriculum:
    text: In training, short sentences are sampled first and long ones later.
    why: That is curriculum learning.
  temperature:
    text: At test time, the softmax temperature falls as the output grows longer.
    why: That changes how tokens are picked, and leaves the model as it was.
