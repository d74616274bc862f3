"""The odds of each outcome."""

from collections.abc import Callable, ItemsView, Iterator, Mapping, ValuesView
from fractions import Fraction
from functools import cached_property
from math import inf, nextafter
from typing import Any

from rulewright.ask.seeds import Sample
from rulewright.base.errors import Fault, InputError
from rulewright.base.wording import counted, suggest
from rulewright.check.queries import Query
from rulewright.odds.answers import answer
from rulewright.odds.failures import Failure
from rulewright.odds.outcomes import Outcomes, exported
from rulewright.odds.planner import Planner
from rulewright.odds.sampling import sampled, wilson_interval
from rulewright.odds.weighing import (
    ROUNDED_MEAN,
    Chances,
    check_listable,
    common_denominator,
    fractions_of,
    moment,
)
from rulewright.program.export import Record
from rulewright.roll.compiler import Compiler, placing_faults
from rulewright.values.notation import fraction_text, jsonable
from rulewright.values.types import Type

_PLAIN = frozenset([int, bool, str])


class Odds(Mapping[Any, Fraction]):
    """The probability of each value that can come up, in the values' own order. That of any other is 0."""

    notes: tuple[str, ...] = ()
    """How something that was typed has been read, where another meaning is likely."""

    def __init__(self, outcomes: Outcomes, seed: int | None = None, notes: tuple[str, ...] = ()) -> None:
        is_rounded = (
            outcomes.has_mean and outcomes.type.kind == "number" and not common_denominator(outcomes.values)
        )
        self.notes = (*notes, ROUNDED_MEAN) if is_rounded else notes
        self._outcomes = outcomes
        self._seed = seed

    @cached_property
    def _weights(self) -> dict[Any, int]:
        return dict(zip(self._outcomes.values, self._outcomes.weights, strict=True))

    @cached_property
    def _known(self) -> int:
        return sum(self._outcomes.weights)

    def _weight(self, value: Any) -> int:
        words = self._outcomes.words
        if words and value not in words:
            hint = suggest(str(value), words)
            raise InputError(f"'{value}' is not a word of the ladder '{self.type}'; {hint}")
        if isinstance(value, str) and self._outcomes.type.kind in ("integer", "number", "boolean"):
            raise InputError(f"these outcomes are of the type {self.type}, so '{value}' takes no quotes")
        return self._weights.get(_as_key(value), 0)

    def __getitem__(self, value: Any) -> Fraction:
        return Fraction(self._weight(value), self._outcomes.total)

    def __contains__(self, value: object) -> bool:
        return _as_key(value) in self._weights

    def __iter__(self) -> Iterator[Any]:
        return iter(self._outcomes.values)

    def items(self) -> ItemsView[Any, Fraction]:
        return _Items(self)

    def values(self) -> ValuesView[Fraction]:
        return _Values(self)

    def __len__(self) -> int:
        return len(self._outcomes.values)

    def __repr__(self) -> str:
        how = "exact" if self.exact else "sampled" if self.samples else f"within {self.error_bound:.0e}"
        return f"<Odds of {self.type}: {counted(len(self), 'outcome')}, {how}>"

    @property
    def type(self) -> str:
        """The name of the values' type."""
        return str(self._outcomes.type)

    @cached_property
    def mean(self) -> Fraction | None:
        """None for anything but numbers, and where an endless tail leaves them with no mean."""
        return moment(self._weights) if self._outcomes.has_mean else None

    @property
    def exact(self) -> bool:
        return self.samples is None and self._known == self._outcomes.total

    @property
    def error_bound(self) -> float:
        """How far any probability may be out. When sampled, the furthest that a 95% interval reaches."""
        total = self._outcomes.total
        if self.samples:
            counts = {0, *self._outcomes.weights}
            return max(abs(end - count / total) for count in counts for end in wilson_interval(count, total))
        return 0.0 if self.exact else nextafter((total - self._known) / total, inf)

    @property
    def samples(self) -> int | None:
        """The rolls that were counted, if these odds were sampled. With `given`, those for which it held."""
        return None if self._seed is None else self._outcomes.total

    @property
    def seed(self) -> int | None:
        return self._seed

    def interval(self, value: Any) -> tuple[float, float]:
        """Where a value's probability lies: with 95% confidence if it was sampled, and otherwise surely."""
        weight, total = self._weight(value), self._outcomes.total
        if self.samples:
            return wilson_interval(weight, total)
        return weight / total, (weight + total - self._known) / total

    def to_json(self) -> dict[str, Any]:
        """What `rulewright odds --format json` prints, ready for `json.dumps`."""
        check_listable([chances_of(self)])
        outcomes = [
            {"value": jsonable(value), "probability": fraction_text(chance), "decimal": float(chance)}
            | ({"interval": list(self.interval(value))} if self.samples else {})
            for value, chance in self.items()
        ]
        return {
            "outcomes": outcomes,
            "mean": None if self.mean is None else fraction_text(self.mean),
            "exact": self.exact,
            "error_bound": self.error_bound,
            "notes": list(self.notes),
            **({"samples": self.samples, "seed": self.seed} if self.samples else {}),
        }


class _Values(ValuesView[Fraction]):
    """Like `_Items`, it goes down the outcomes in order, and looks none up."""

    _mapping: Odds

    def __iter__(self) -> Iterator[Fraction]:
        weights, total = self._mapping._outcomes.weights, self._mapping._outcomes.total
        if weights[:1] != weights[-1:] or weights != weights[::-1]:
            return fractions_of(weights, total)
        # Any sum of fair dice reads the same both ways.
        half = list(fractions_of(weights[: (len(weights) + 1) // 2], total))
        return iter(half + half[: len(weights) // 2][::-1])


class _Items(ItemsView[Any, Fraction]):
    _mapping: Odds

    def __iter__(self) -> Iterator[tuple[Any, Fraction]]:
        return zip(self._mapping, self._mapping.values(), strict=True)


def odds_of(
    planner: Planner, traced: Compiler, query: Query, sample: Sample, advise: Callable[[Fault], None] | None
) -> Odds:
    """Raises `Fault`."""
    fast = planner.compiler
    try:
        found = sampled(fast, traced, query, *sample) if sample else answer(planner, query)
        with placing_faults(query.program.limits):
            outcomes = exported(found, query.type, query.program, fast.exporter(tuple))
    except Failure as failure:
        raise failure.explained(traced, query) from None
    except Fault as fault:
        if advise and fault.remedy.can_estimate and fault.limit:
            advise(fault.with_traceback(None))
        raise
    return Odds(outcomes, sample[1] if sample else None, query.notes)


def chances_of(odds: Odds) -> Chances:
    return Chances(odds._weights, odds._outcomes.total)


def type_of(odds: Odds) -> Type:
    return odds._outcomes.type


def _as_key(value: Any) -> Any:
    if type(value) is int or (type(value) is Record and _PLAIN.issuperset(map(type, value.values()))):
        return value
    if isinstance(value, Mapping):
        return Record({name: _as_key(field) for name, field in value.items()})
    return tuple(map(_as_key, value)) if isinstance(value, list | tuple) else value
