"""Which of a question's outcomes the chance is of: yes, one outcome, or all those from one up or down."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.base.errors import InputError
from rulewright.base.wording import listed, suggest
from rulewright.check.fights.encounters import identifier
from rulewright.report.bands import View
from rulewright.report.spreads import Spread
from rulewright.study.solving.gauges import Reading, bounded, sampled
from rulewright.values.notation import spoken

_YES_OR_NO = {"": True, "yes": True, "true": True, "no": False, "false": False}


class NotYesOrNo(InputError):
    """The question has an answer of which there is no one chance."""


class Wanted(NamedTuple):
    of: str | None
    outcome: str
    """As it was typed, if it was."""
    view: View

    @property
    def subject(self) -> str:
        if not self.outcome:
            return self.of or "yes"
        return f"{self.of or 'the result'} being {f'{self.view} ' * (self.view != 'exactly')}{self.outcome}"

    def reading(self, spread: Spread) -> Reading:
        """Raises `InputError`."""
        return reading_of(spread, spread.weight_of(filter(self._test(spread), spread.chances)))

    def _test(self, spread: Spread) -> Callable[[Any], bool]:
        kind, typed = spread.kind, self.outcome.casefold()
        if kind == "boolean":
            if typed not in _YES_OR_NO or self.view != "exactly":
                raise InputError(
                    "the answer is yes or no, so it has no threshold; give just the chance, such as 65%"
                )
            return lambda value: value is _YES_OR_NO[typed]
        is_text = kind == "unordered" and all(isinstance(value, str) for value in spread.chances)
        if not typed or not (kind in ("number", "ladder") or (is_text and self.view == "exactly")):
            raise NotYesOrNo(f"a chance needs an answer that is yes or no; {self._how(spread)}")
        if is_text:
            return lambda value: value.casefold() == typed.strip("'\"")
        rank: Callable[[Any], Any] = spread.ladders[""].index if kind == "ladder" else Fraction
        mark = rank(self._word(spread) if kind == "ladder" else self._number())
        way = {"at least": 1, "at most": -1}.get(self.view)
        return lambda value: (rank(value) - mark) * way >= 0 if way else rank(value) == mark

    def _word(self, spread: Spread) -> str:
        words, typed = spread.ladders[""], identifier(self.outcome).casefold()
        if word := next((word for word in words if word.casefold() == typed), None):
            return word
        raise InputError(f"'{self.outcome}' is not one of the outcomes; {suggest(self.outcome, words)}")

    def _number(self) -> Fraction:
        try:
            # Python would work out any power of ten that is typed.
            return Fraction(self.outcome.casefold().replace("e", "?"))
        except (ValueError, ZeroDivisionError):
            raise InputError(f"the outcomes are numbers, and '{self.outcome}' is not one") from None

    def _how(self, spread: Spread) -> str:
        """Each clause that names a flag stands apart, since the workbench leaves those out."""
        name, ask = self.of or "result", "ask for the odds of a test"
        name = name if name.replace(".", "").isidentifier() else f"({name})"
        if spread.lists_text and not self.of:
            return f"{ask} such as target.out, as in --of target.out"
        if spread.kind == "record":
            parts = {f"{name}.{path}".removeprefix("result."): part for path, part in spread.fields.items()}
            if tests := [path for path, part in parts.items() if part.kind == "boolean"]:
                return f"ask for the odds of {listed(tests, 'or')}, as in --of {tests[0]}"
            name, spread = next(iter(parts.items()))
        usual = max(spread.chances, key=lambda value: spread.weight_of([value]))
        if spread.kind in ("number", "ladder"):
            test = f'"{name} >= {spoken(usual)}"'
            other = f", or add --at-least {spoken(usual)}" if name in (self.of, "result") else ""
            return f"{ask} such as {test}, as in --of {test}{other}"
        test = f"\"{name} == '{usual}'\"" if isinstance(usual, str) else f'"count({name}) > 0"'
        return f"{ask} such as {test}, as in --of {test}"


def reading_of(spread: Spread, weight: int) -> Reading:
    if spread.samples:
        return sampled(weight, spread.samples, spread.samples)
    chance = Fraction(spread.made_certain(weight), spread.chances.whole)
    return bounded(chance, spread.error_bound, spread.error_bound)
