version: 1
title: What one score shows
tag: core
kind: written
marks: 3
text: >-
  A colleague says: "This translation has a BLEU-4 of 0 against its reference, so it must be
  wrong." No smoothing was used.
prompt: >-
  Give two reasons why that does not follow: one about what BLEU compares, and one about how it
  combines its precisions. Then suggest a better way to judge the system. Write about three
  sentences.
hint: Think of a good translation in other words, and of a geometric mean with a zero in it.
answer: >-
  BLEU counts shared n-grams and ignores meaning, so a correct paraphrase can score badly. Also, a
  sentence with no matching 4-gram scores 0 however many words match, because the mean is
  geometric. It is better to score a whole test set, with several references if possible, and to
  have people read a sample.
rubric:
  - BLEU measures overlap of wording, so a correct paraphrase can score badly.
  - One zero precision, such as no matching 4-gram, makes the whole score 0.
  - 'One sound alternative: a whole test set, more references or human judgement.'
