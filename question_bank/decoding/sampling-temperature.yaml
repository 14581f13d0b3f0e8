version: 1
title: Sampling with a temperature
tag: core
kind: choices
marks: 2
text: A token is sampled from softmax(logits / $T$), with $T > 0$. The logits are all different.
prompt: Which statements are true?
hint: Take the logits 2 and 0, and try $T = 0.5$ and $T = 2$.
right:
  sharpens:
    text: Lowering $T$ makes the likeliest token more probable.
    why: Dividing by a smaller number widens the gaps between the logits.
  greedy-limit:
    text: As $T$ nears 0, sampling approaches greedy decoding.
    why: The likeliest token takes nearly all the probability.
  uniform-limit:
    text: As $T$ grows very large, the tokens become almost equally likely.
    why: The scaled logits all approach 0.
  order-kept:
    text: The tokens' order of probability is the same at any $T$.
    why: Dividing by a positive number keeps the logits in order.
wrong:
  high-sharpens:
    text: Raising $T$ makes repeated samples more alike.
    why: That would be so if the logits were multiplied by $T$.
  one-is-greedy:
    text: At $T = 1$, the likeliest token is chosen every time.
    why: $T = 1$ leaves the model's distribution as it is.
  reorders:
    text: At a high enough $T$, the least likely token can become the likeliest.
    why: Dividing by a positive number cannot swap two logits.
  cancels:
    text: $T$ cancels out when the softmax normalises.
    why: A constant added to every logit cancels. A factor does not.
