# The demo's exam. 'quizgen init' writes one with every setting explained.
version: 1
title: Week 8 quiz
course: Deep Learning (a demo, with invented students)
minutes: 50
seed: demo # so that every demo is alike; leave it out of a real exam
questions:
  - question: beam-search
  - question: bleu
  - question: gru-params
  - question: teacher-forcing
  - question: exposure-bias
