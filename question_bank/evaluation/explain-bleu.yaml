version: 1
title: The parts of BLEU
tag: core
kind: written
marks: 3
text: >-
  Plain unigram precision is the share of a candidate's words that appear in the reference. BLEU
  adds clipping, longer n-grams and a brevity penalty.
prompt: >-
  Say which kind of bad candidate each of the three guards against. Write about three sentences.
hint: For each, invent a bad candidate whose plain unigram precision is 1.
answer: >-
  Clipping stops a candidate from scoring by repeating a correct word, as in "the the the". Longer
  n-grams catch a candidate that has the right words in the wrong order. The brevity penalty
  catches one that gives only a short, safe fragment, since precision does not notice what is
  missing.
rubric:
  - 'Clipping: a candidate that repeats matching words.'
  - 'Longer n-grams: a candidate with the words in the wrong order.'
  - 'Brevity penalty: a candidate that is too short.'
