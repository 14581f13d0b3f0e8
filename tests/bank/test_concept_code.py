"""Runs the code that each "Find the bug" question prints, with each option's change made."""

import re
from collections import Counter
from pathlib import Path

import pytest

from quizgen.bank.concepts import Concept
from quizgen.files.yaml import load_yaml

torch = pytest.importorskip("torch")
nn, F = torch.nn, torch.nn.functional

FILES = {p.stem: p for p in (Path(__file__).parents[2] / "question_bank").glob("*/*-code.yaml")}


def same(got, expected):
    return got.shape == expected.shape and torch.allclose(got, expected, atol=1e-5)


def gru_cell_works(code):
    cell, x, h = nn.GRUCell(3, 5), torch.randn(2, 3), torch.randn(2, 5)
    return same(code["step"](cell, x, h), cell(x, h))


def sentence_vector_works(code):
    gru, x = nn.GRU(3, 5, bidirectional=True, batch_first=True), torch.randn(2, 4, 3)
    return same(code["summarise"](gru, x), torch.cat(list(gru(x)[1]), dim=1))


def tagger_works(code):
    tokens = torch.randint(100, (3, 6))
    # nn.GRU reads an unbatched input as (length, features), whatever `batch_first` is.
    alone = [code["head"](code["gru"](code["embed"](row))[0]) for row in tokens]
    return same(code["tag"](tokens), torch.stack(alone))


def training_step_works(code):
    embed, gru, head = nn.Embedding(9, 4), nn.GRU(4, 5, batch_first=True), nn.Linear(5, 9)
    state, y = torch.randn(1, 1, 5), torch.tensor([[0, 4, 7, 2, 1]])

    def decoder(tokens, state):
        return head(gru(embed(tokens), state)[0])

    logs = [decoder(y[:, :t], state)[0, -1].log_softmax(0)[y[0, t]] for t in range(1, 5)]
    return same(code["loss"](lambda x: state, decoder, None, y), -sum(logs) / 4)


def loss_works(code):
    head, states, targets = nn.Linear(5, 9), torch.randn(2, 4, 5), torch.randint(9, (2, 4))
    true = head(states).softmax(-1).gather(-1, targets[..., None])
    return same(code["loss"](head, states, targets), -true.log().mean())


def generation_works(code):
    embed, cell, head = nn.Embedding(30, 4), nn.GRUCell(4, 8), nn.Linear(8, 30, bias=False)
    state, start = torch.randn(20, 8), torch.zeros(20, dtype=torch.long)
    output = code["generate"](embed, cell, head, state, start, 6)
    gru = nn.GRU(4, 8, batch_first=True)
    gru.load_state_dict({f"{name}_l0": value for name, value in cell.state_dict().items()})
    fed = torch.cat([start[:, None], output[:, :-1]], dim=1)
    return torch.equal(output, head(gru(embed(fed), state[None])[0]).argmax(-1))


def beam_step_works(code):
    logits = torch.tensor([[5.0, 4, 1], [4, 3, 3]]).log()
    best, parents, tokens = code["advance"](torch.tensor([0.6, 0.3]).log(), logits, 2)
    found = (parents.tolist(), tokens.tolist())
    return same(best.exp(), torch.tensor([0.30, 0.24])) and found == ([0, 0], [0, 1])


def sampling_works(code):
    logits = torch.tensor([1.0, 9]).log().repeat(4000, 1)  # odds of 9, so of 3 at temperature 2
    return abs(code["sample"](logits, 2.0).float().mean() - 0.75) < 0.03


def precision_works(code):
    return code["precision"](list("aaabc"), list("aabdef")) == 3 / 5


def attention_works(code):
    scores, states = torch.tensor([[1.0, 3], [1, 1]]).log(), torch.randn(2, 2, 3)
    weights = torch.tensor([[[0.25, 0.75]], [[0.5, 0.5]]])
    return same(code["context"](scores, states), (weights @ states)[:, 0])


def training_loop_works(code):
    model = nn.Linear(1, 1, bias=False)
    before = model.weight.item()
    optimiser = torch.optim.SGD(model.parameters(), lr=1)
    code["update"](model, optimiser, lambda m, x: m(x).sum(), torch.tensor([50.0]))
    return before - model.weight.item() == pytest.approx(1, abs=1e-4)


CLIP = "nn.utils.clip_grad_norm_(model.parameters(), 1.0)"
BLEND = "z * n + (1 - z) * h"
# Per question: what working code does, and each option as replacements in the printed code.
CASES = {
    "gru-cell-code": (gru_cell_works, {
        "swap-weights": {BLEND: "(1 - z) * n + z * h"},
        "swap-terms": {BLEND: "n + z * (h - n)"},
        "reset-everything": {"i_n + r * h_n": "r * (i_n + h_n)"},
        "tanh-gates": {"sigmoid": "tanh"},
        "block-order": {"i_r, i_z": "i_z, i_r", "h_r, h_z": "h_z, h_r"},
        "one-bias": {" + cell.bias_hh": ""},
    }),
    "sentence-vector-code": (sentence_vector_works, {
        "backward-first": {"-1, size:": "0, size:"},
        "backward-final": {"out[:, -1, size:]": "final[1]"},
        "forward-first": {"-1, :size": "0, :size"},
        "join-batch": {"dim=1": "dim=0"},
        "forward-final": {"out[:, -1, :size]": "final[0]"},
        "flip-input": {"gru(x)": "gru(x.flip(1))"},
    }),
    "tagger-code": (tagger_works, {
        "batch-first": {"GRU(16, 32": "GRU(16, 32, batch_first=True"},
        "transpose": {"embed(tokens)": "embed(tokens.T)", "(out)": "(out.transpose(0, 1))"},
        "use-final": {"head(out)": "head(final)"},
        "zero-state": {"embed(tokens)": "embed(tokens), torch.zeros(1, tokens.size(1), 32)"},
        "eval-mode": {"GRU(16, 32)": "GRU(16, 32).eval()"},
        "softmax": {"head(out)": "head(out).softmax(-1)"},
    }),
    "training-step-code": (training_step_works, {
        "shift-inputs": {"inputs = y[:, 1:]": "inputs = y[:, :-1]"},
        "previous-token": {"decoder(inputs": "decoder(y[:, :-1]"},
        "shift-targets": {"targets = y[:, 1:]": "targets = y[:, :-1]"},
        "whole-rows": {"y[:, 1:]": "y"},
        "add-softmax": {"logits.": "logits.softmax(-1)."},
        "detach": {"state)": "state.detach())"},
    }),
    "loss-code": (loss_works, {
        "drop-softmax": {"    scores = scores.softmax(dim=-1)\n": ""},
        "raw-logits": {"entropy(scores": "entropy(head(states).flatten(0, 1)"},
        "softmax-axis": {"dim=-1": "dim=1"},
        "sum": {"flatten())": "flatten(), reduction='sum')"},
        "argmax": {"entropy(scores": "entropy(scores.argmax(dim=-1)"},
        "negate": {"return ": "return -"},
    }),
    "generation-code": (generation_works, {
        "carry-state": {"append(token)": "append(token); state = h"},
        "feed-state": {"h = cell": "h = state = cell"},
        "softmax-first": {".argmax": ".softmax(-1).argmax"},
        "feed-truth": {"embed(token)": "embed(target[:, len(output)])"},
        "head-on-state": {"head(h)": "head(state)"},
        "zero-state": {"output = []": "output = []; state = 0 * state"},
    }),
    "beam-step-code": (beam_step_works, {
        "log-softmax": {"softmax": "log_softmax"},
        "take-log": {"+ step": "+ step.log()"},
        "multiply": {"+ step": "* step"},
        "per-parent": {"flatten().topk(k)": "max(1); index = index + size * torch.arange(k)"},
        "swap-index": {"// size, index %": "% size, index //"},
        "smallest": {"topk(k)": "topk(k, largest=False)"},
    }),
    "sampling-code": (sampling_works, {
        "divide": {"* temperature": "/ temperature"},
        "reciprocal": {"* temperature": "* (1 / temperature)"},
        "add": {"* temperature": "+ temperature"},
        "after-softmax": {" * temperature": "", "(probs": "(probs / temperature"},
        "argmax": {"torch.multinomial(probs, num_samples=1)": "probs.argmax(dim=-1)"},
        "batch-axis": {"dim=-1": "dim=0"},
    }),
    "precision-code": (precision_works, {
        "candidate-length": {"len(found)": "len(candidate)"},
        "total-count": {"len(found)": "sum(found.values())"},
        "reference-length": {"len(found)": "len(reference)"},
        "use-max": {"min(": "max("},
        "distinct-matches": {"min(n, allowed[w])": "w in allowed"},
        "no-clipping": {"min(n, allowed[w])": "n * (w in allowed)"},
    }),
    "attention-code": (attention_works, {
        "softmax-axis": {"dim=0": "dim=1"},
        "over-positions": {"dim=0": "dim=-1"},
        "mean": {".sum": ".mean"},
        "sum-axis": {"sum(dim=1)": "sum(dim=-1)"},
        "sigmoid": {"softmax(dim=0)": "sigmoid()"},
        "raw-scores": {".softmax(dim=0)": ""},
    }),
    "training-loop-code": (training_loop_works, {
        "clip-between": {CLIP: "", "backward()": f"backward(); {CLIP}"},
        "backward-earlier": {"loss.backward()": "", CLIP: f"loss.backward(); {CLIP}"},
        "clip-last": {CLIP: "", "step()": f"step(); {CLIP}"},
        "zero-later": {"optimiser.zero_grad()": "", "step()": "zero_grad(); optimiser.step()"},
        "smaller-limit": {"1.0": "0.1"},
        "clip-first": {CLIP: "", "optimiser.zero": f"{CLIP}; optimiser.zero"},
    }),
}  # fmt: skip
CRASHES = {"loss-code": {"argmax"}, "generation-code": {"feed-truth"}}


def works(check, source, changes):
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    torch.manual_seed(0)
    code = {"torch": torch, "nn": nn, "F": F, "Counter": Counter}
    exec(source, code)
    return bool(check(code))


@pytest.mark.parametrize("question", sorted(FILES))
def test_the_bug_is_real_and_only_the_right_options_fix_it(question):
    concept = load_yaml(Concept, FILES[question].read_text(encoding="utf-8"), question)
    (source,) = re.findall(r"```python\n(.*?)```", concept.text, re.DOTALL)
    check, options = CASES[question]
    assert set(options) == {*concept.right, *concept.wrong}
    assert not works(check, source, {})
    for name, changes in options.items():
        if name in CRASHES.get(question, ()):
            with pytest.raises((RuntimeError, NameError)):
                works(check, source, changes)
        else:
            assert works(check, source, changes) == (name in concept.right), name
