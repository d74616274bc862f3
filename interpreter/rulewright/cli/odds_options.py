"""What `odds` and `compare` share: their options, and the printing of a study."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import click

from rulewright.ask.engine import Engine
from rulewright.cli import terminal
from rulewright.cli.options import pairs, print_notes, question, question_options, together
from rulewright.cli.reports import print_report, report_options
from rulewright.report.bands import View
from rulewright.report.odds_csv import odds_csv
from rulewright.report.odds_report import odds_report
from rulewright.report.study import Study
from rulewright.study.requests import OddsRequest
from rulewright.study.varying import studied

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

    def study(self, book: Engine, *against: Engine) -> tuple[Any, Study]:
        """A modifier need be in only one of the books."""
        what, inputs = question(book, self.words, self.switches, *against)
        constants, varied = pairs(self.settings, "--set"), pairs(self.vary, "--vary")
        with terminal.showing_progress() as status:
            asked = OddsRequest(what, inputs, constants, self.of, self.given, self.sample, self.seed)
            return studied(book, against[0] if against else None, asked, varied or None, status.cell)

    def print(self, answer: Any, study: Study) -> None:
        view: View = "at least" if self.at_least else "at most" if self.at_most else "exactly"
        report = partial(odds_report, study, view, fold=not self.unfolded)
        caveats = study.caveats() if self.output == "csv" else ()
        print_report(report, answer.to_json, partial(odds_csv, study, view), caveats, self.output, self.chart)
        print_notes(study.readings)
