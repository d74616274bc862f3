"""What `odds` and `compare` share: their options, and the printing of a study."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from rulewright.ask.engine import Engine
from rulewright.base.errors import InputError
from rulewright.base.wording import printable
from rulewright.cli import terminal
from rulewright.cli.options import format_option, pairs, print_json, question, question_options
from rulewright.report.bands import View
from rulewright.report.odds_csv import odds_csv
from rulewright.report.odds_report import odds_report
from rulewright.report.panels import report_markdown, report_text
from rulewright.report.study import Study
from rulewright.study.requests import OddsRequest

_OPTIONS = (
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
    click.option(
        "--chart", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE.svg", help="Draw it too."
    ),
    format_option("text", "json", "csv", "markdown"),
)


def odds_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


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
        if self.chart and self.chart.suffix.lower() != ".svg":
            raise InputError(f"a chart is an SVG file, so its name ends in .svg, unlike '{self.chart}'")
        if self.chart and not self.chart.parent.is_dir():
            raise InputError(f"there is no folder '{self.chart.parent}' for the chart")

    @property
    def view(self) -> View:
        return "at least" if self.at_least else "at most" if self.at_most else "exactly"

    @property
    def varied(self) -> dict[str, str]:
        return pairs(self.vary, "--vary")

    def question(self, status: terminal.Status, *books: Engine) -> OddsRequest:
        """A modifier need be in only one of the books."""
        what, inputs = question(books[0], self.words, self.switches, *books[1:])
        constants = pairs(self.settings, "--set")
        return OddsRequest(what, inputs, constants, self.of, self.given, self.sample, self.seed, status.step)

    def print(self, study: Study, as_json: Callable[[], Any]) -> None:
        if self.chart or self.output in ("text", "markdown"):
            report = odds_report(study, self.view, fold=not self.unfolded)
        if self.chart:
            from rulewright.report.charts import chart_svg

            self.chart.write_text(chart_svg(report), encoding="utf-8")
        if self.output == "json":
            print_json(as_json())
        elif self.output == "csv":
            click.echo(odds_csv(study, self.view), nl=False)
            for note in study.caveats():
                click.echo(printable(note), err=True)
        elif self.output == "markdown":
            click.echo("\n".join(report_markdown(report)))
        else:
            click.echo("\n".join(report_text(report, terminal.pen())))
        if self.chart:
            click.echo(printable(f"Wrote {self.chart}"), err=True)
