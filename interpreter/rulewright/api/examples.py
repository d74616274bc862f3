"""Runs a book's examples."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from rulewright.api.engine import Engine
from rulewright.base.diagnostics import Diagnostic, diagnose
from rulewright.base.errors import Fault, RulewrightError
from rulewright.book.model import Entry
from rulewright.check.examples import Example, lower_example
from rulewright.check.queries import Query
from rulewright.report.explanation import lines_text
from rulewright.roll.sources import ListedDice
from rulewright.values.notation import spoken

if TYPE_CHECKING:
    from rulewright.api.odds import Odds

Sample = tuple[int, int] | None
"""A number of rolls, and their seed."""

_MEAN_LEEWAY = 1e-9


@dataclass(frozen=True, slots=True)
class ExampleResult:
    name: str
    file: str
    line: int
    failure: Diagnostic | None
    explanation: str = ""
    """For a failure, how the roll went."""

    @property
    def passed(self) -> bool:
        return self.failure is None


class Mismatch(Fault):
    """An example that ran, and gave something else."""

    explanation = ""


def run_example(engine: Engine, entry: Entry, sample: Sample = None) -> ExampleResult:
    """With a `sample`, its odds are only rolled for, and not judged."""
    failure, explanation = None, ""
    wanted = entry.get("error")
    try:
        _run(engine, entry, sample)
        if wanted:
            failure = diagnose(
                wanted.span,
                "example",
                f"'{entry.name}' should fail, but does not",
                "mend the example or the rule",
            )
    except Mismatch as mismatch:
        failure, explanation = mismatch.diagnostic(entry.span), mismatch.explanation
    except RulewrightError as error:
        cause = error.diagnostics[0]
        if not (wanted and wanted.text in cause.message):
            hint = f"{cause.hint} (at {cause.file}:{cause.line})"
            failure = diagnose(
                entry.span, "example", f"'{entry.name}' could not be run: {cause.message}", hint
            )
    return ExampleResult(entry.name, entry.span.source.name, entry.span.line, failure, explanation)


def _run(engine: Engine, entry: Entry, sample: Sample) -> None:
    if entry.part("sides"):
        from rulewright.api.play_examples import run_play_example

        run_play_example(engine, entry, sample)
        return
    example = lower_example(engine.book, entry)
    engine = engine.for_book(example.book)
    if example.expect or not (example.odds or example.mean):
        _check_roll(engine, example)
    if example.odds or example.mean:
        check_odds(engine, example, engine.odds(example.query, sample))


def check_odds(engine: Engine, example: Example, odds: "Odds") -> None:
    def compare(what: str, got: Fraction | None, query: Query, leeway: float) -> None:
        expected = engine.value(query)
        if got is None or abs(got - expected) > leeway:
            found = "none" if got is None else _in_figures(got, odds.exact)
            message = f"'{example.entry.name}' gives {what} {found}, not {_in_figures(expected, True)}"
            raise Mismatch("example", message, "mend the example or the rule", query.rule.origin.span)

    if odds.samples:
        return
    for outcome, probability, _ in example.odds:
        value = engine.value(outcome)
        compare(f"{spoken(value)} the probability", odds[value], probability, odds.error_bound)
    if example.mean:
        mean = odds[True] if example.query.type.kind == "boolean" else odds.mean
        compare("a mean of", mean, example.mean, _MEAN_LEEWAY)


def _in_figures(number: Fraction, is_exact: bool) -> str:
    if number.denominator == 1 or abs(number) > 1e300:
        return str(round(number))
    decimal = f"{float(number):.15g}"
    return f"{number} ({decimal})" if is_exact and number.denominator < 10**60 else decimal


def _check_roll(engine: Engine, example: Example) -> None:
    entry = example.entry
    result, lines = engine.roll(example.query, ListedDice(example.dice))
    for name, query in example.expect.items():
        got, expected = _part(result, name, example.query.type.kind == "roll"), engine.value(query)
        if got != expected:
            message = (
                f"'{entry.name}' gives {f'{name} ' if name else ''}{spoken(got)}, not {spoken(expected)}"
            )
            mismatch = Mismatch("example", message, "mend the example or the rule", query.rule.origin.span)
            mismatch.explanation = "\n".join(lines_text(lines()))
            raise mismatch


def _part(result: Any, name: str, is_roll: bool) -> Any:
    if not is_roll:
        return result[name] if name else result
    counts = result if isinstance(result, dict) else {"total": result}
    return counts.get(name or "total", 0)
