"""What a house rule does to the odds: one question, asked of the book before and the book after."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from types import MappingProxyType
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.ask.odds import Odds
from rulewright.base.errors import InputError, RulewrightError, in_context
from rulewright.base.wording import listed
from rulewright.load.fitting.fit import fit
from rulewright.load.roles import stack_names
from rulewright.report.shifts import change_between, largest_shift
from rulewright.report.spreads import outcomes_of
from rulewright.report.study import Case, Study, readings_of
from rulewright.study.requests import Asker, OddsRequest, input_types
from rulewright.values.notation import fraction_text, jsonable


class Comparison:
    """The odds `before` and `after`. `notes` tell of what was given that only one of the books has, or may be misread."""

    def __init__(self, before: Odds, after: Odds, study: Study) -> None:
        self.before = before
        self.after = after
        self.notes = study.notes + study.readings
        self._study = study

    @property
    def changed(self) -> bool:
        """Whether any chance differs by more than a cut tail, or the luck of a sample, could explain."""
        before, after = self._study.spreads
        return largest_shift(before, after) is not None

    @property
    def shifts(self) -> Mapping[Any, Fraction]:
        """For each outcome of either book, its chance after less its chance before."""
        before, after = spreads = self._study.spreads
        changes = {
            value: change_between(before, after, before.chance_of([value]), after.chance_of([value]))
            for value in outcomes_of(spreads)
            if value in before.chances or value in after.chances
        }
        return MappingProxyType(changes)

    @property
    def mean_change(self) -> Fraction | None:
        before, after = self.before.mean, self.after.mean
        return None if before is None or after is None else after - before

    @property
    def summary(self) -> str:
        """One sentence on the largest shift."""
        return self._study.summary()

    def to_json(self) -> dict[str, Any]:
        """What `rulewright compare --format json` prints, ready for `json.dumps`."""
        self._study.check_listable()
        return {
            "before": self.before.to_json(),
            "after": self.after.to_json(),
            "books": dict(zip(("before", "after"), self._study.books, strict=True)),
            "changed": self.changed,
            "shifts": [
                {"value": jsonable(value), "change": fraction_text(change), "points": float(change * 100)}
                for value, change in self.shifts.items()
            ],
            "mean_change": None if (change := self.mean_change) is None else fraction_text(change),
            "summary": self.summary,
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        return f"<Comparison: {self.summary}>"


def names_of(before: Engine, after: Engine) -> tuple[str, str]:
    old, new = stack_names(before.book.model.layers, after.book.model.layers)
    gone = _books_gone(before, after)
    return (f"{old} without {listed(gone)}" if old == new and gone else old), new


def stack_notes(before: Engine, after: Engine) -> list[str]:
    gone = _books_gone(before, after)
    return [f"The sides differ by more than one book: {listed(gone)}."] if gone[1:] else []


def _books_gone(before: Engine, after: Engine) -> list[str]:
    """The ids of those that only `after` has."""
    kept = {layer.found.key for layer in before.book.model.layers}
    return [layer.id for layer in after.book.model.layers if layer.found.key not in kept]


class Comparer:
    def __init__(self, before: Engine, after: Engine) -> None:
        self._before, self._after = before, after
        self._askers = {book.book: Asker(book) for book in (before, after)}
        self._names = names_of(before, after)
        self._notes = stack_notes(before, after)

    def ask(self, question: OddsRequest) -> tuple[Comparison, Study]:
        before, after = self._before, self._after
        old_name, new_name = self._names
        what = question.what.strip()
        lacks = [input_types(book, what) is None for book in (before, after)]
        if lacks[0] != lacks[1]:
            without, has = self._names if lacks[0] else self._names[::-1]
            raise InputError(
                f"{without} has no rule '{what}', which only {has} has, so there is nothing to compare;"
                " ask for its odds instead"
            )
        new_odds, new, new_notes = self._ask(question, after, before, self._names[::-1])
        try:
            old_odds, old, old_notes = self._ask(question, before, after, self._names)
        except RulewrightError as error:
            context = f"{new_name} can answer this, but the baseline, {old_name}, cannot:"
            raise in_context(error, context) from None
        notes = [*self._notes, *old_notes, *new_notes, *hiding_notes(before, after, question.constants)]
        cases = [Case((), (*old.spreads, *new.spreads))]
        readings = readings_of([old.readings, new.readings])
        study = replace(
            new, title=question.title, cases=cases, books=self._names, notes=tuple(notes), readings=readings
        )
        return Comparison(old_odds, new_odds, study), study

    def ask_one(self, question: OddsRequest, side: int) -> tuple[Odds, Study]:
        """Of the book before, which is side 0, or of the book after."""
        book, other = (self._after, self._before) if side else (self._before, self._after)
        odds, study, notes = self._ask(question, book, other, self._names[::-1] if side else self._names)
        return odds, replace(study, notes=(*self._notes, *notes))

    def leaves_out(self, question: OddsRequest, side: int, name: str) -> bool:
        """Whether one of the books has no use for an input or a constant that the question gives."""
        book, other = (self._after, self._before) if side else (self._before, self._after)
        written = question.as_entry()
        fitted = question.as_fitted(written, *fit(book.book, other.book, written).entries)
        return name not in fitted.inputs and name not in fitted.constants

    def _ask(
        self, question: OddsRequest, book: Engine, other: Engine, names: tuple[str, str]
    ) -> tuple[Odds, Study, list[str]]:
        found = fit(book.book, other.book, written := question.as_entry())
        if found.book not in self._askers:
            self._askers[found.book] = Asker(Engine(found.book, None, book.notes))
        odds, study = self._askers[found.book].ask(question.as_fitted(written, *found.entries))
        return odds, study, [gap.note(*names) for gap in found.gaps]


def hiding_notes(before: Engine, after: Engine, constants: Iterable[str]) -> list[str]:
    """For each of these constants that the two books differ in."""
    return [
        f"Both books were given the same '{name}', which hides the change to it."
        for name in constants
        if len({_constant_text(book, name) for book in (before, after)} - {None}) == 2
    ]


def _constant_text(book: Engine, name: str) -> str | None:
    entry = book.book.model["constants"].get(name)
    return entry.text("value") if entry else None
