"""The value that brings a question's odds nearest to a chance."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rulewright.report.solving.solution import Solved
from rulewright.report.solving.tables import heading_of, solved_report
from rulewright.report.solving.words import caveats, notes_of, summaries
from rulewright.study.requests import OddsRequest
from rulewright.study.solving.odds import OddsSolver
from rulewright.study.solving.outcomes import NotYesOrNo
from rulewright.study.solving.searches import finished
from rulewright.study.solving.targets import name_and_values, target_of
from rulewright.study.varying import is_constant, values_of
from rulewright.workbench.asking.odds import books_of
from rulewright.workbench.asking.questions import question
from rulewright.workbench.calls import FieldError, blaming
from rulewright.workbench.state import Workbench
from rulewright.workbench.wording import without_flags


def solve(
    bench: Workbench,
    what: str,
    inputs: dict[str, str],
    constants: dict[str, str],
    solve: str,
    chance: str,
    books: list[str] | None = None,
    file: str | None = None,
    text: str = "",
    of: str | None = None,
    given: str | None = None,
    vary: str | None = None,
    over: str = "",
    sample: int | None = None,
) -> dict[str, Any]:
    """Asks as `odds` does. `solve` is a name, or `NAME=VALUES`."""
    book, before = books_of(bench, what, books, file, text)
    asked = question(bench, book, what, inputs)
    request = OddsRequest(asked.what, asked.inputs, constants, of, given, sample)
    with blaming("chance"):
        target = target_of(chance)
    with blaming("over"):
        rows = {vary: values_of(book, what, vary, over, is_constant([book], what, vary))} if vary else None
    with blaming("solve"), _blaming_of(), bench.reporting():
        solver = OddsSolver(book, before, request, *name_and_values(solve), target, varied=rows)
        finished(solver.searches)
    solved = solver.solved()
    assert solved
    return solved_json(solved) | {"notes": [*asked.notes, *solved.readings]}


@contextmanager
def _blaming_of() -> Iterator[None]:
    try:
        yield
    except NotYesOrNo as error:
        raise FieldError("of", str(error)) from None


def solved_json(solved: Solved) -> dict[str, Any]:
    """In words, with the chance that each row's bar shows."""
    return {
        "is_solved": True,
        "is_whole": solved.is_whole,
        "how": heading_of(solved),
        "target": float(solved.aim.chance),
        "summaries": [] if solved.varied else list(summaries(solved)),
        "caveats": list(map(without_flags, [*notes_of(solved), *caveats(solved)])),
        "tables": [
            {"title": one.title, "rows": one.rows, "labels": one.labels, "bars": list(map(float, one.bars))}
            for one in solved_report(solved).panels
        ],
    }
