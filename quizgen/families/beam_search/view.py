"""A search laid out for the worked solution: a table for each step, and the tree."""

from typing import Literal, NamedTuple

from quizgen.families.figures import Tree, TreeNode
from quizgen.marking.display import significant
from quizgen.solvers.beam import Hypothesis, Search, Tokens

_MAX_NODES = 60  # a larger tree is unreadable, and the tables say the same


class Line(NamedTuple):
    hypothesis: Hypothesis
    before: float | None  # its parent's probability; None where there is no product to show
    is_kept: bool
    is_carried: bool  # it ended at an earlier step


class StepView(NamedTuple):
    lines: list[Line]
    kept: list[Tokens]
    is_tied: bool
    has_carried: bool
    orphaned: list[Tokens]  # parents that none of the kept hypotheses continues


def step_views(search: Search) -> list[StepView]:
    views = []
    parents: dict[Tokens, float] = {}
    for number, step in enumerate(search.steps, 1):
        lines = []
        for rank, each in enumerate(step.candidates):
            is_carried = len(each.tokens) < number
            before = None if is_carried else parents.get(each.tokens[:-1])
            lines.append(Line(each, before, rank < len(step.kept), is_carried))
        kept = [each.tokens for each in step.kept]
        orphaned = [old for old in parents if not any(new[: len(old)] == old for new in kept)]
        has_carried = any(line.is_carried for line in lines)
        views.append(StepView(lines, kept, step.tied_at_cut, has_carried, orphaned))
        parents = {each.tokens: float(each.probability) for each in step.kept}
    return views


def tree(search: Search, by_score: bool) -> Tree | None:
    if sum(len(step.candidates) for step in search.steps) > _MAX_NODES:
        return None
    nodes: list[TreeNode] = []
    indices: dict[Tokens, int] = {}
    for step in search.steps:
        kept = {each.tokens for each in step.kept}
        for each in sorted(step.candidates, key=lambda candidate: candidate.places):
            if each.tokens in indices:
                continue
            indices[each.tokens] = len(nodes)
            state: Literal["kept", "pruned", "best"] = "kept" if each.tokens in kept else "pruned"
            if search.best.tokens[: len(each.tokens)] == each.tokens:
                state = "best"
            value = significant(each.score if by_score else float(each.probability))
            parent = indices.get(each.tokens[:-1])
            nodes.append(TreeNode(parent=parent, label=each.tokens[-1], value=value, state=state))
    return Tree(nodes=nodes)
