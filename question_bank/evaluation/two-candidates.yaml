version: 1
title: Two candidates, one reference
tag: core
kind: choice
text: >-
  The reference is `the film was very good`. Candidate X is `the film was very bad`. Candidate Y
  is `an excellent movie in every way`. Both are scored by BLEU-2, with no smoothing.
prompt: How do their scores compare?
hint: Count the unigrams and bigrams that each shares with the reference.
right:
  overlap:
    text: X scores higher, as it shares n-grams.
    why: X has precisions 4/5 and 3/4 and scores 0.775. Y shares no word and scores 0.
  paraphrase-zero:
    text: Y scores 0 and X scores well, though Y is closer in meaning.
    why: BLEU matches tokens and knows nothing of meaning.
wrong:
  meaning:
    text: Y scores higher, as BLEU gives credit for synonyms.
    why: To BLEU, "movie" and "film" are unrelated tokens.
  both-zero:
    text: Both score 0, as neither matches the reference exactly.
    why: BLEU gives credit for partial overlap.
  longer:
    text: Y scores higher, as it escapes the brevity penalty and X does not.
    why: Neither candidate is shorter than the reference.
  opposite:
    text: X scores below 0, as it reverses the meaning.
    why: BLEU lies between 0 and 1.
