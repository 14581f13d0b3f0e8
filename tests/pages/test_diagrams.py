from xml.etree import ElementTree

import pytest

from quizgen import QuizgenError
from quizgen.pages.diagrams import svg

WORD = "<eos>&"
RUN = {"title": "t", "inputs": ["s", WORD], "outputs": [WORD, "b"], "fed_back": True}
LAYER = {"label": WORD, "detail": "2 → 3", "count": "63", "directions": 2}
NODE = {"parent": None, "label": WORD, "value": "0.5", "state": "best"}
FIGURES = {
    "bars": {"title": "t", "labels": [WORD, "b"], "values": [1.0, 0.25]},
    "layers": {"stacks": [{"title": "t", "layers": [LAYER, LAYER]}]},
    "ngrams": {"tokens": [WORD, "b"], "rows": [["matched", "clipped"], ["missed"]]},
    "tree": {"nodes": [NODE, NODE | {"parent": 0, "state": "pruned"}]},
    "unrolled": {"target": [WORD, "c"], "runs": [RUN]},
}


def shapes(kind, tag):
    return ElementTree.fromstring(svg(kind, FIGURES[kind])).findall(f"{{*}}{tag}")


@pytest.mark.parametrize("kind", FIGURES)
def test_tokens_stay_text_and_boxes_stay_inside(kind):
    picture = ElementTree.fromstring(svg(kind, FIGURES[kind]))
    assert WORD in [text.text for text in shapes(kind, "text")]
    for box in shapes(kind, "rect"):
        for start, size in (("x", "width"), ("y", "height")):
            assert 0 <= int(box.get(start)) <= int(picture.get(size)) - int(box.get(size))


def test_bars_are_to_scale():
    full, quarter = (int(bar.get("width")) for bar in shapes("bars", "rect"))
    assert full == 4 * quarter


def test_a_pruned_branch_is_dashed():
    assert ["stroke-dasharray" in line.attrib for line in shapes("tree", "path")] == [False, True]


@pytest.mark.parametrize(("kind", "message"), [("tre", "Did you mean 'tree'"), ("bars", "fields")])
def test_a_figure_that_cannot_be_drawn(kind, message):
    with pytest.raises(QuizgenError, match=message):
        svg(kind, {})
