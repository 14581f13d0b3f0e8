version: 1
title: Checking a hand-written cell
tag: core
kind: choice
text: >-
  A student writes a GRU by hand, copies the weights of an untrained `nn.GRU` into it, and runs
  both on the same random inputs in 32-bit floats. The states are of order 0.1 to 1, and the
  largest difference between the two is $2 × 10^{-7}$.
prompt: What should the student conclude?
hint: Recall how many significant digits a 32-bit float holds.
right:
  rounding:
    text: The two agree, to within rounding error.
    why: 32-bit floats hold about seven digits, and the order of operations affects the last.
  same-equations:
    text: This is good evidence that both compute the same equations.
    why: A wrong equation would give differences far larger than rounding does.
wrong:
  must-be-exact:
    text: There is a bug, as correct code would match to the last bit.
    why: Floating-point sums depend on the order in which they are added.
  train-first:
    text: It shows nothing until both have been trained.
    why: Random weights exercise the equations as well as trained ones do.
  gates-swapped:
    text: The roles of $z$ and $1 - z$ are probably swapped.
    why: That would change the states in their first or second digit.
  will-learn:
    text: The hand-written cell will be accurate on a real task.
    why: No task was involved in this comparison.
