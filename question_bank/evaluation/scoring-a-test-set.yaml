version: 1
title: Scoring a test set
tag: extra
kind: choice
text: >-
  A system has translated 1,000 sentences, each with one reference. You want the standard corpus
  BLEU, with no smoothing.
prompt: How is it computed?
hint: Ask at which stage the sentences are combined.
right:
  pool:
    text: Sum the matches, n-gram totals and lengths over the sentences, then apply the formula.
    why: Corpus BLEU pools the counts before it takes any ratio.
  pooled-ratios:
    text: Pool the counts and lengths, then apply the formula once.
    why: So a sentence with no matching 4-gram still adds its other matches.
wrong:
  mean:
    text: Score each sentence, then take the arithmetic mean of the 1,000 scores.
    why: Every sentence without a matching 4-gram would count as 0, whatever else it got right.
  geometric-mean:
    text: Score each sentence, then take the geometric mean of the scores.
    why: One sentence that scores 0 would make the whole result 0.
  concatenate:
    text: Join the outputs into one sentence, and the references too, then score that pair.
    why: Words could then match the reference of a different sentence.
  mean-precisions:
    text: Average each precision over the sentences, then apply the formula once.
    why: That gives a short sentence the same weight as a long one.
