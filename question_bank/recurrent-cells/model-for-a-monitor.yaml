version: 1
title: A model for a heart monitor
tag: core
kind: choice
text: >-
  A monitor receives one heartbeat reading at a time. It must label each reading as normal or not
  before the next one arrives, and the right label depends on earlier readings.
prompt: Which model suits this task?
hint: Ask what each model must have read before it can give an output.
right:
  forward-gru:
    text: A forward GRU, with a classifier that labels each state as it is computed
    why: Its state sums up the past, and it needs nothing from the future.
  forward-lstm:
    text: A one-way LSTM that labels each step
    why: It remembers earlier readings and can answer as each one arrives.
wrong:
  bidirectional:
    text: A bidirectional GRU run over the whole recording
    why: It cannot label a reading until the recording has ended.
  encoder-decoder:
    text: An encoder-decoder that encodes the whole recording, then labels it
    why: Its first label comes after the last reading.
  feed-forward:
    text: A feed-forward network on the current reading alone
    why: It has no access to earlier readings.
  backward:
    text: A GRU that reads from the last reading to the first
    why: It would have to start from a reading that has not arrived.
  one-label:
    text: A one-way LSTM that labels its last step only
    why: That gives one label, after the recording has ended.
