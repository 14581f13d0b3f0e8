version: 1
title: Explaining the copying results
tag: core
kind: written
marks: 3
text: |
  A GRU encoder-decoder without attention is trained to copy random digits. The table gives
  accuracy per token, with teacher forcing and running free.

  | Length | Hidden size | Forced | Free |
  |--:|--:|--:|--:|
  | 4 | 32 | 0.998 | 0.997 |
  | 16 | 32 | 0.641 | 0.303 |
  | 16 | 128 | 0.947 | 0.870 |
prompt: >-
  Explain why Forced differs from row to row, and why Free is below Forced. Cite figures for each.
  Write about three sentences.
hint: Compare rows within one column, then columns within one row.
answer: >-
  The fixed-size state is a bottleneck: forced accuracy falls from 0.998 to 0.641 as the length
  grows, and returns to 0.947 with a larger state. Errors also compound when the decoder is fed
  its own output. That is exposure bias: the same model scores 0.641 forced and 0.303 free.
rubric:
  - The fixed-size state is a bottleneck for longer inputs.
  - Running free, errors are fed back and compound (exposure bias).
  - 'Figures support both: a comparison between rows, and one between Forced and Free.'
