"""Balance questions: simulations by two books, or for each value of one or two names."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import product
from math import prod
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.ask.seeds import checked_seed
from rulewright.base.errors import InputError, RulewrightError, in_context
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.variants import changed, knob_of, without_settings
from rulewright.report.simulation.balance import Balance, Cell
from rulewright.simulate.tally import Count
from rulewright.simulate.workers import Workers
from rulewright.study.comparing import names_of
from rulewright.study.ranges import values_in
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
        self._encounters = [encounter] if against is None else [self._by(against, encounter), encounter]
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

    def _by(self, book: Engine, encounter: CheckedEncounter) -> CheckedEncounter:
        file = encounter.file
        missing = {name for name in file.entry.values("set") if name not in book.book.model["constants"]}
        try:
            return CheckedEncounter(book, without_settings(file, missing, book.limits))
        except RulewrightError as error:
            raise in_context(error, f"this encounter cannot be played by {self._books[0]}:") from None

    def _values(self, name: str, text: str) -> list[str]:
        owner = next((one for one in self._encounters if name in _constants(one)), self._encounters[-1])
        return list(dict.fromkeys(values_in(owner.engine, name, text, knob_of(owner, name).type)))

    def _plan(self, values: tuple[str, ...]) -> SimulationPlan:
        settings = self._settings | dict(zip(self._varied, values, strict=True))
        anywhere = {name for one in self._encounters for name in _constants(one)}
        encounters = []
        with self._blaming(values):
            for one in self._encounters:
                # A constant need be in only one of the books.
                lacking = anywhere - _constants(one).keys()
                suited = {name: text for name, text in settings.items() if name not in lacking}
                encounters.append(changed(one, suited))
            return SimulationPlan(encounters, self.seed, self._of, self._books or ("",))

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
        return Balance(cells, self._varied, self._books, is_whole) if cells else None

    def encounters(self, cell: Cell) -> Sequence[CheckedEncounter]:
        """One, or before and after."""
        return self._found[cell.values][0].encounters

    def to_json(self, balance: Balance) -> dict[str, Any]:
        if not balance.varied:
            return self._cell_json(balance.cells[0])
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


def _constants(encounter: CheckedEncounter) -> Mapping[str, Any]:
    return encounter.engine.book.model["constants"]


def _plain(number: Any) -> float:
    """A book's numbers can be too large for a float."""
    return float(max(-(10**300), min(number, 10**300)))
