version: 1
title: A reversed sentence
tag: core
kind: choice
text: >-
  A candidate has exactly the words of its reference, `we saw two red birds`, but in reverse
  order. It is scored by BLEU-2: the brevity penalty times the geometric mean of the clipped
  unigram and bigram precisions, with no smoothing.
prompt: What is its score, and why?
hint: Work out the two precisions and the penalty separately.
right:
  no-bigram:
    text: 0, because none of its bigrams is in the reference
    why: The precisions are 1 and 0, whose geometric mean is 0.
  zero-factor:
    text: 0, because one of the two precisions is 0
    why: Every unigram matches and no bigram does. One zero factor makes the product 0.
wrong:
  order-ignored:
    text: 1, because BLEU takes no notice of word order
    why: An n-gram of two or more words has an order.
  arithmetic-mean:
    text: 0.5, because the two precisions are 1 and 0
    why: That is their arithmetic mean.
  by-position:
    text: 0.2, because one word of five is in place
    why: BLEU does not compare position by position.
  unigrams-fail:
    text: 0, because the brevity penalty for this candidate is 0
    why: The candidate is as long as the reference.
