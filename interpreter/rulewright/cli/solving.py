"""What `odds`, `compare` and `simulate` share for `--solve`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulewright.base.errors import InputError
from rulewright.cli import terminal
from rulewright.cli.options import print_notes
from rulewright.cli.reports import print_report

if TYPE_CHECKING:
    from rulewright.report.solving.solution import Solved
    from rulewright.study.solving.searches import Searches

_INTERRUPTED = 130


def name_and_values_in(typed: Sequence[str]) -> tuple[str, str | None]:
    """From what followed each `--solve`."""
    from rulewright.study.solving.targets import name_and_values

    if typed[1:]:
        raise InputError(
            "one name can be solved for at a time; to solve it for each value of another, --vary that"
        )
    return name_and_values(typed[0])


def search(searches: "Searches") -> None:
    from rulewright.study.solving.searches import finished

    with terminal.showing_progress() as status:
        status.follow(searches)
        finished(searches)


def print_solved(
    solved: "Solved | None",
    output: str,
    chart: Path | None,
    failure: Exception | None = None,
    *,
    fold: bool = True,
) -> None:
    """`failure` is raised after the results so far."""
    from rulewright.report.solving.tables import solved_csv, solved_json, solved_report
    from rulewright.report.solving.words import caveats, sentences

    if solved is None:
        raise failure or KeyboardInterrupt
    told = [*sentences(solved), *caveats(solved)] if output == "csv" else ()
    print_report(
        partial(solved_report, solved, fold=fold),
        lambda: solved_json(solved) | ({"failure": str(failure)} if failure else {}),
        partial(solved_csv, solved),
        told,
        output,
        chart,
    )
    print_notes(solved.readings)
    if failure:
        raise failure
    if not solved.is_whole:
        click.get_current_context().exit(_INTERRUPTED)
