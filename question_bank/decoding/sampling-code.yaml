version: 1
title: 'Find the bug: sampling'
tag: core
kind: choice
text: |
  `logits` has shape (batch, vocabulary). The function should sample one token for each row at the
  given temperature, where a temperature above 1 gives more varied tokens.

  ```python
  def sample(logits, temperature):
      scaled = logits * temperature
      probs = scaled.softmax(dim=-1)
      return torch.multinomial(probs, num_samples=1)
  ```
prompt: Which change fixes it?
hint: Follow the logits 2 and 0 through the code at a temperature of 10.
right:
  divide:
    text: Set `scaled = logits / temperature`.
    why: A high temperature should shrink the gaps between logits. As written it widens them.
  reciprocal:
    text: Scale the logits by the reciprocal of the temperature.
    why: Sampling draws from softmax(logits / T).
wrong:
  add:
    text: Set `scaled = logits + temperature`.
    why: Adding the same number to every logit leaves the softmax unchanged.
  after-softmax:
    text: Leave the logits alone, and divide `probs` by the temperature.
    why: That keeps the ratios between the probabilities, so it has no effect.
  argmax:
    text: Return `probs.argmax(dim=-1)` instead.
    why: That is greedy decoding, with no variety at all.
  batch-axis:
    text: Take the softmax with `dim=0`.
    why: That normalises across the batch, not across the vocabulary.
