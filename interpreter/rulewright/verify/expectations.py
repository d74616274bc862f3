"""What examples of rules and of play both expect: certain odds."""

from fractions import Fraction
from typing import TYPE_CHECKING

from rulewright.ask.engine import Engine
from rulewright.base.errors import Fault
from rulewright.base.positions import Span
from rulewright.check.examples import Example
from rulewright.check.queries import Query
from rulewright.values.notation import spoken

if TYPE_CHECKING:
    from rulewright.ask.odds import Odds

OTHER_DICE = ("dice-count", "bad-face")
"""The codes for listed dice that are not those which are thrown."""

_MEAN_LEEWAY = 1e-9


class Mismatch(Fault):
    """An example that ran, and gave something else."""

    explanation = ""
    throws_other_dice = False

    def __init__(self, message: str, span: Span, hint: str = "mend the example or the rule") -> None:
        super().__init__("example", message, hint, span)


def check_odds(engine: Engine, example: Example, odds: "Odds") -> None:
    def compare(what: str, got: Fraction | None, query: Query, leeway: float) -> None:
        expected = engine.value(query)
        if got is None or abs(got - expected) > leeway:
            found = "none" if got is None else _in_figures(got, odds.exact)
            message = f"'{example.entry.name}' gives {what} {found}, not {_in_figures(expected, True)}"
            raise Mismatch(message, query.rule.origin.span)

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
