version: 1
title: A model for describing photographs
tag: extra
kind: choice
text: >-
  An app must write a new sentence, of whatever length is needed, to describe each photograph that
  it is given.
prompt: Which model suits this task?
hint: Decide what must read the input, and what must produce the output.
right:
  cnn-gru:
    text: A CNN encoder and a GRU decoder
    why: The image's vector takes the place of a sentence's, and the decoder writes until `<eos>`.
  conditioned-lm:
    text: A recurrent decoder that starts from a CNN's features of the image
    why: That is an encoder-decoder with a CNN as its encoder.
wrong:
  classifier:
    text: A CNN with one softmax over the vocabulary
    why: One softmax picks one word, not a sentence.
  reversed:
    text: A GRU text encoder whose output starts a CNN decoder
    why: That maps text to an image.
  plain-lm:
    text: A recurrent decoder that starts from a zero state, with no encoder
    why: Nothing tells it what is in the photograph.
  tag-regions:
    text: A CNN that labels each cell of a fixed grid with one object's name
    why: That gives a fixed number of labels, not a sentence.
