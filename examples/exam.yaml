# Needs the example family: pip install ./examples/family
version: 1
title: Week 8 quiz, with questions of our own
bank: bank
templates: templates
questions:
  - question: perplexity
  - question: same-output-twice
  - question: bleu
