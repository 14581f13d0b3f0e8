version: 1
title: A model for translation
tag: core
kind: choice
text: >-
  A system must translate sentences, in which the order of the words matters. A translation may be
  longer or shorter than its source, and its first word may depend on the source's last.
prompt: Which model suits this task?
hint: Ask how many outputs each model gives, and what it has read before the first.
right:
  encoder-decoder:
    text: A GRU encoder, and a GRU decoder that runs until `<eos>`
    why: It reads the whole source first, and chooses the output's length itself.
  conditioned-lm:
    text: A recurrent decoder that starts from an LSTM's final state for the source
    why: >-
      That is an encoder-decoder: nothing ties its length or order to the source's.
wrong:
  forward-tagger:
    text: A forward GRU that outputs one word per source word
    why: Its first output has seen one word, and its length is tied to the source's.
  bidirectional-tagger:
    text: A bidirectional GRU that outputs one word per source word
    why: It sees the whole source, but its output has the source's length.
  classifier:
    text: A GRU encoder, and a single softmax over words on its last state
    why: That gives one word for the whole sentence.
  bag-of-words:
    text: A GRU decoder that starts from the mean of the source's word vectors
    why: The mean is the same for "dog bites man" and "man bites dog".
