"""Balance questions: simulations by two books, or for each value of one or two names."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.ask.seeds import checked_seed
from rulewright.ask.typed import typed_formula, typed_values
from rulewright.base.errors import InputError, RulewrightError, in_context
from rulewright.book.plain import tree_of
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.variants import changed, knob_of, rewritten
from rulewright.load.fitting.fit import fit
from rulewright.load.fitting.gaps import Gap
from rulewright.report.simulation.balance import Balance, Cell
from rulewright.simulate.tally import Count
from rulewright.simulate.workers import Workers
from rulewright.study.comparing import hiding_notes, names_of, stack_notes
from rulewright.study.ranges import values_in
from rulewright.study.requests import constant_type, typed_entry
from rulewright.study.simulating import SimulationPlan, checked_runs, formulas
from rulewright.study.simulation import SimulationResults
from rulewright.values.notation import fraction_text

_MOST_CELLS = 1_000


class BalanceStudy:
    """It keeps what it has found, so that it can be stopped at any moment and still answer."""

    def __init__(
        self,
        encounter: CheckedEncounter,
        runs: int,
        seed: int | None = None,
        of: Sequence[str] = (),
        *,
        against: Engine | None = None,
        settings: Mapping[str, str] | None = None,
        varied: Mapping[str, str] | None = None,
    ) -> None:
        """`settings` and `varied` hold text as `--set` and `--vary` take it. Raises `InputError`."""
        self.runs, self.seed, self._of = checked_runs(runs), checked_seed(seed), formulas(of)
        self._settings = dict(settings or {})
        self._books: tuple[str, ...] = () if against is None else names_of(against, encounter.book)
        self._encounter, self._against = encounter, against
        self._notes = dict.fromkeys(stack_notes(against, encounter.book) if against else ())
        self._varied = {name: self._values(name, text) for name, text in (varied or {}).items()}
        if both := [name for name in self._varied if name in self._settings]:
            raise InputError(f"'{both[0]}' is both set and varied; leave one of them out")
        if len(self._varied) > 2:
            raise InputError(f"one or two names can be varied at once, not {len(self._varied)}")
        self.cells = prod(map(len, self._varied.values()))
        if self.cells > _MOST_CELLS:
            raise InputError(
                f"that makes {self.cells:,} simulations, and {_MOST_CELLS:,} is the most; narrow a range"
            )
        self._found: dict[tuple[str, ...], tuple[SimulationPlan, Count]] = {}

    def _values(self, name: str, text: str) -> list[str]:
        if self._against and self._is_only_before(name):
            book, type = self._against, constant_type(self._against, name)
        else:
            book, type = self._encounter.engine, knob_of(self._encounter, name).type
        return list(dict.fromkeys(values_in(book, name, text, type)))

    def _is_only_before(self, name: str) -> bool:
        books = self._against, self._encounter.book
        return [bool(book and constant_type(book, name)) for book in books] == [True, False]

    def _plan(self, values: tuple[str, ...]) -> SimulationPlan:
        settings = self._settings | dict(zip(self._varied, values, strict=True))
        with self._blaming(values):
            own = {name: text for name, text in settings.items() if not self._is_only_before(name)}
            after = changed(self._encounter, own)
            if self._against is None:
                return SimulationPlan([after], self.seed, self._of)
            self._notes |= {
                Gap("constant", name, "left out").note(*self._books[::-1]): None
                for name in settings
                if name not in own
            }
            before, of = self._before(self._against, after, settings)
            return SimulationPlan([before, after], self.seed, self._of, self._books, of)

    def _before(
        self, book: Engine, after: CheckedEncounter, settings: Mapping[str, str]
    ) -> tuple[CheckedEncounter, list[str]]:
        """The same fighters, as far as `book` can hold them, and the formulas to count as it can read them."""
        file = after.file
        constants = {
            name: text
            for name, text in settings.items()
            if constant_type(book, name) or constant_type(after.book, name)
        }
        views = typed_entry("of", {text: typed_formula("of", text) for text in self._of})
        written = replace(file.entry, children={**file.entry.children, "of": views})
        asked = typed_entry("", {"set": typed_entry("set", typed_values("set", constants))})
        try:
            lent, (fitted, kept), gaps = fit(book.book, self._encounter.book.book, written, asked)
            tree = {key: part for key, part in tree_of(fitted).items() if key != "of"}
            is_same = all(fitted.children[key] is child for key, child in file.entry.children.items())
            engine = book if lent is book.book else Engine(lent)
            engine = engine.with_constants({name: value.text for name, value in kept.values("set").items()})
            before = CheckedEncounter(engine, file if is_same else rewritten(file, tree, book.limits))
        except RulewrightError as error:
            raise in_context(error, f"this encounter cannot be played by {self._books[0]}:") from None
        hidden = hiding_notes(book, self._encounter.book, {**file.entry.values("set"), **constants})
        self._notes |= dict.fromkeys([*(gap.note(*self._books) for gap in gaps), *hidden])
        return before, [value.text for value in fitted.values("of").values()]

    def work(self, workers: Workers) -> Generator[int, None, None]:
        """After each batch, gives the runs that have been played, in all the cells."""
        # Every value is tried first, so that a typo in the last does not waste the fights of the others.
        lists = list(self._varied.values())
        tried = [tuple(one[at % len(one)] for one in lists) for at in range(max(map(len, lists), default=0))]
        ready = {values: self._plan(values) for values in tried}
        for number, values in enumerate(product(*lists)):
            plan = ready.pop(values, None) or self._plan(values)
            with self._blaming(values), closing(plan.counts(self.runs, workers)) as counts:
                for count in counts:
                    self._found[values] = plan, count
                    yield number * self.runs + count.runs

    @contextmanager
    def _blaming(self, values: tuple[str, ...]) -> Iterator[None]:
        try:
            yield
        except RulewrightError as error:
            settings = list(map("=".join, zip(self._varied, values, strict=True)))
            if not error.diagnostics or all(setting in str(error).partition("\n")[0] for setting in settings):
                raise
            raise in_context(error, f"at {' and '.join(settings)}:") from None

    def balance(self) -> Balance | None:
        """None until a run has been played."""
        found = self._found.items()
        cells = [Cell(values, plan.figures(count, self.runs), count) for values, (plan, count) in found]
        is_whole = sum(cell.count.runs for cell in cells) == self.cells * self.runs
        return Balance(cells, self._varied, self._books, is_whole, tuple(self._notes)) if cells else None

    def encounters(self, cell: Cell) -> Sequence[CheckedEncounter]:
        """One, or before and after."""
        return self._found[cell.values][0].encounters

    def to_json(self, balance: Balance) -> dict[str, Any]:
        notes = {"notes": list(balance.notes)} if self._books else {}
        if not balance.varied:
            return self._cell_json(balance.cells[0]) | notes
        even = balance.most_even()
        return {
            "runs": self.runs,
            "seed": self.seed,
            "vary": self._varied,
            "cells": [
                {"values": dict(zip(self._varied, cell.values, strict=True)), **self._cell_json(cell)}
                for cell in balance.cells
            ],
            "most_even": dict(zip(self._varied, even.values, strict=True)) if even else None,
            **notes,
        }

    def _cell_json(self, cell: Cell) -> dict[str, Any]:
        found = [SimulationResults(figures).to_json() for figures in cell.figures]
        if not self._books:
            return found[0]
        return {
            "runs": cell.count.runs,
            "seed": self.seed,
            "books": dict(zip(("before", "after"), self._books, strict=True)),
            "before": found[0],
            "after": found[1],
            "changes": [
                {
                    "measure": one.name,
                    "change": fraction_text(one.estimate.value),
                    "interval": [_plain(one.estimate.low), _plain(one.estimate.high)],
                    "verdict": cell.judged(one),
                }
                for one in cell.changes()
            ],
            "verdict": cell.verdict(),
            "summary": cell.summary(),
            "first_different_ending": cell.count.first_turned,
        }


def _plain(number: Any) -> float:
    """A book's numbers can be too large for a float."""
    return float(max(-(10**300), min(number, 10**300)))
