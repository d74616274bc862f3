"""All the odds that one question gave: for one book or two, and for each of the values that were varied."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulewright.base.advice import NOTHING_CHANGED
from rulewright.base.wording import counted, listed
from rulewright.odds.sampling import wilson_interval
from rulewright.odds.weighing import check_listable
from rulewright.report.bands import View
from rulewright.report.shifts import largest_shift, no_change
from rulewright.report.spreads import Spread, shared_fields


def readings_of(answers: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """The notes of several answers, each once. That nothing changed is told only if it holds for them all."""
    notes = dict.fromkeys(note for notes in answers for note in notes)
    return tuple(note for note in notes if note != NOTHING_CHANGED or all(note in one for one in answers))


class Case(NamedTuple):
    values: tuple[str, ...]
    """One for each name that was varied."""
    spreads: tuple[Spread, ...]
    """One, or before and after."""


@dataclass(frozen=True, slots=True)
class Study:
    title: str
    subject: str
    """What the outcomes are outcomes of."""
    cases: Sequence[Case]
    """With two names varied, the second runs fastest, and those in which a maneuver is barred are missing."""
    varied: Mapping[str, Sequence[str]] = field(default_factory=dict)
    books: tuple[str, ...] = ()
    """In a comparison, the names of the books before and after."""
    notes: tuple[str, ...] = ()
    readings: tuple[str, ...] = ()
    """The notes on how the question was read, which are no part of its tables."""

    @property
    def spreads(self) -> list[Spread]:
        return [spread for case in self.cases for spread in case.spreads]

    @property
    def fewest_samples(self) -> int:
        """0 unless it was sampled. A roll counts only if it meets what was given, so the numbers can differ."""
        return min(spread.samples or 0 for spread in self.spreads)

    def check_listable(self) -> None:
        check_listable(spread.chances for spread in self.spreads)

    def by_item(self) -> "Study":
        """Lists of text come in too many combinations to read, so each item gets a row."""
        if self.varied or not all(spread.lists_text for spread in self.spreads):
            return self
        cases = [Case((), tuple(spread.by_item() for spread in self.spreads))]
        return replace(self, cases=cases, notes=(*self.notes, "Several of these can happen together."))

    def by_field(self) -> dict[str, list[Case]]:
        """The same cases, for each field that all the results have."""
        sides = len(self.cases[0].spreads)
        return {
            path: [
                Case(case.values, tuple(parts[number * sides : (number + 1) * sides]))
                for number, case in enumerate(self.cases)
            ]
            for path, parts in shared_fields(self.spreads).items()
        }

    def summary(self, view: View = "exactly") -> str:
        """One sentence on a comparison."""
        found = [
            (*largest, case.values)
            for case in self.cases
            if (largest := largest_shift(case.spreads[0], case.spreads[1], view))
        ]
        if not found:
            return no_change(*self.cases[0].spreads)
        shift, view, values = max(found, key=lambda one: one[0].size)
        where = " and ".join(map("=".join, zip(self.varied, values, strict=True)))
        return shift.sentence(view, where and f" is at {where}")

    def caveats(self) -> Iterator[str]:
        """What a reader must know of the figures."""
        yield from self.notes
        spreads = self.spreads
        if "" not in (shared := shared_fields(spreads)):
            paths = dict.fromkeys(path for spread in spreads for path in spread.fields)
            if rest := [path for path in paths if path not in shared and path not in spreads[0].rolls]:
                why = "only one of the books gives" if self.books else "not every result has"
                yield f"Left out, since {why} {'them' if rest[1:] else 'it'}: {listed(rest)}."
        if samples := self.fewest_samples:
            fewest = "at least " if any(spread.samples != samples for spread in spreads) else ""
            low, high = wilson_interval(samples // 2, samples)
            yield (
                f"Sampled, not exact: {fewest}{counted(samples, 'roll')}{' each' * (len(spreads) > 1)},"
                f" seed {spreads[0].seed}. 19 times in 20, a chance is within {(high - low) * 50:.2g}"
                " points of the truth."
            )
        elif bound := max(spread.error_bound for spread in spreads):
            yield f"The outcomes never end, so the rarest are cut off: a chance is out by {bound:.1g} at most."
