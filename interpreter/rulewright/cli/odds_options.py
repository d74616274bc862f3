"""What `odds` and `compare` share: their options, and the printing of a study."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rulewright.ask.engine import Engine
from rulewright.cli import solving, terminal
from rulewright.cli.options import pairs, print_notes, question, question_options, together
from rulewright.cli.reports import print_report, report_options
from rulewright.report.bands import View
from rulewright.report.odds_csv import odds_csv
from rulewright.report.odds_report import odds_report
from rulewright.report.study import Study
from rulewright.study.requests import OddsRequest
from rulewright.study.varying import studied

if TYPE_CHECKING:
    from rulewright.study.solving.targets import Target

_THRESHOLD = re.compile(r"-?[0-9./]+|\w[\w ]*")

odds_options = together(
    question_options,
    click.option("--of", metavar="FORMULA", help="The odds of this instead: a field, a step, any formula."),
    click.option("--given", metavar="FORMULA", help="Count only the rolls in which this holds."),
    click.option(
        "--vary",
        multiple=True,
        metavar="NAME=VALUES",
        help="A table over one or two inputs or constants: a,b,c or 1..9 or 5..30:5 or 2D..8D.",
    ),
    click.option(
        "--solve",
        multiple=True,
        metavar="NAME[=VALUES]",
        help="Find the value of an input, field or constant that comes nearest to --chance.",
    ),
    click.option("--chance", metavar="65%", help="What to aim at, with --solve, --vary or --at-least."),
    click.option("--at-least", is_flag=True, help="The chance of each outcome or a higher one."),
    click.option("--at-most", is_flag=True, help="The chance of each outcome or a lower one."),
    click.option("--all", "unfolded", is_flag=True, help="List every outcome, however many."),
    click.option("--sample", type=click.IntRange(min=1), metavar="N", help="Estimate from N rolls instead."),
    click.option("--seed", type=int, help="Repeat the sample that had this seed."),
    report_options,
)


@dataclass(frozen=True, slots=True)
class Typed:
    """The options, as they were typed."""

    books: tuple[str, ...]
    words: tuple[str, ...]
    switches: tuple[str, ...]
    settings: tuple[str, ...]
    of: str | None
    given: str | None
    vary: tuple[str, ...]
    solve: tuple[str, ...]
    chance: str | None
    at_least: bool
    at_most: bool
    unfolded: bool
    sample: int | None
    seed: int | None
    chart: Path | None
    output: str

    def __post_init__(self) -> None:
        if self.at_least and self.at_most:
            raise click.UsageError("give only one of --at-least and --at-most")
        if self.seed is not None and self.sample is None:
            raise click.UsageError("--seed goes with --sample; exact odds throw no dice")
        if self.solve and self.chance is None:
            raise click.UsageError("--solve needs a chance to aim at, as in --chance 65%")

    @property
    def _view(self) -> View:
        return "at least" if self.at_least else "at most" if self.at_most else "exactly"

    @property
    def _thresholds(self) -> list[str]:
        """With --chance, people write `--at-least 15`, which leaves a word that is no input."""
        has_one = self.chance is not None and "=" not in self.chance and self._view != "exactly"
        return [word for word in self.words[1:] if has_one and _THRESHOLD.fullmatch(word)][:1]

    def _target(self) -> "Target":
        from rulewright.study.solving.targets import target_of

        return target_of("=".join([*self._thresholds, self.chance or ""]))

    def _request(self, book: Engine, *against: Engine) -> OddsRequest:
        """A modifier need be in only one of the books."""
        words = [*self.words[:1], *(word for word in self.words[1:] if word not in self._thresholds)]
        what, inputs = question(book, words, self.switches, *against)
        return OddsRequest(
            what, inputs, pairs(self.settings, "--set"), self.of, self.given, self.sample, self.seed
        )

    def study(self, book: Engine, *against: Engine) -> tuple[Any, Study]:
        asked, varied = self._request(book, *against), pairs(self.vary, "--vary")
        if self.chance is not None:
            self._target()  # A typo should not waste the work.
        with terminal.showing_progress() as status:
            return studied(book, against[0] if against else None, asked, varied or None, status.cell)

    def print_solution(self, book: Engine, *against: Engine) -> None:
        from rulewright.study.solving.odds import OddsSolver

        asked, varied = self._request(book, *against), pairs(self.vary, "--vary")
        name, values = solving.name_and_values_in(self.solve)
        before = against[0] if against else None
        solver = OddsSolver(book, before, asked, name, values, self._target(), self._view, varied)
        with suppress(KeyboardInterrupt):
            solving.search(solver.searches)
        solving.print_solved(solver.solved(), self.output, self.chart, fold=not self.unfolded)

    def print(self, answer: Any, study: Study) -> None:
        view, nearest = self._view, None
        if self.chance is not None:
            from rulewright.study.solving.odds import nearest_in

            nearest = nearest_in(study, self.of, self._target(), view)
        report = partial(odds_report, study, view, fold=not self.unfolded)
        caveats = study.caveats() if self.output == "csv" else ()
        as_csv = partial(odds_csv, study, view)
        print_report(report, answer.to_json, as_csv, caveats, self.output, self.chart, nearest)
        print_notes(study.readings)
