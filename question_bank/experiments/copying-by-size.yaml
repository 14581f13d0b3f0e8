version: 1
title: Copying with a larger state
tag: core
kind: choice
text: |
  A GRU encoder-decoder without attention is trained to copy 16 random digits. Forced and Free are
  accuracies per token, with teacher forcing and running free. Whole is the share of sequences
  copied without error, running free.

  | Hidden size | Forced | Free | Whole |
  |--:|--:|--:|--:|
  | 16 | 0.470 | 0.197 | 0.000 |
  | 32 | 0.641 | 0.303 | 0.000 |
  | 64 | 0.829 | 0.564 | 0.028 |
  | 128 | 0.947 | 0.870 | 0.405 |
prompt: Which conclusion does the table support?
hint: Test each claim against every row, and check what each column counts.
right:
  size-limits:
    text: The size of the state limits how well the smaller models copy.
    why: Accuracy per token rises with every increase in hidden size, as a bottleneck predicts.
  still-flawed:
    text: Even the largest model errs in most sequences.
    why: It copies 40.5% of them without error.
wrong:
  solved:
    text: The largest model copies about 87% of sequences without error.
    why: 0.870 is an accuracy per token.
  no-gain:
    text: Going from size 16 to size 32 brings no improvement.
    why: Whole is too strict a measure to separate those two.
  doubles:
    text: Doubling the state at least doubles the free accuracy each time.
    why: Divide each entry of Free by the one above it.
  overfits:
    text: The largest model does worse than the next largest.
    why: Compare the last two rows, in any column.
