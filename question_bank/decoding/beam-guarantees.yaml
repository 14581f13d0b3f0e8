version: 1
title: What beam search promises
tag: core
kind: choices
marks: 2
text: >-
  Beam search of width $k$ runs for a fixed number of steps, ranks by total log-probability, and
  returns the best hypothesis of its last beam. There are no ties.
prompt: Which statements are true?
hint: Think about a prefix that looks poor early on, and about one that looks good and then fades.
right:
  can-miss:
    text: It can miss the most probable sequence.
    why: That sequence's prefix may be pruned before its strong tokens arrive.
  wider-can-lose:
    text: A wider beam can return a less probable sequence.
    why: Extra hypotheses can crowd out the narrow beam's winner, and then fade.
  exhaustive:
    text: A beam wide enough to prune nothing is sure to find the most probable sequence.
    why: It is then exhaustive search.
  first-token:
    text: With $k = 2$, the result always starts with one of the two likeliest first tokens.
    why: The first pruning keeps those two, and every later hypothesis extends one of them.
wrong:
  wider-is-better:
    text: Raising $k$ cannot lower the probability of the result.
    why: The wider beam need not keep all that the narrower one keeps at later steps.
  best-translation:
    text: A kept hypothesis's total can rise when a very likely token is added.
    why: The log of a probability is at most 0.
  revisits:
    text: A pruned prefix can be brought back if the kept ones turn out badly.
    why: Pruning is final.
  top-k:
    text: The last beam holds the $k$ most probable sequences.
    why: It holds the best extensions of the prefixes that happened to survive.
