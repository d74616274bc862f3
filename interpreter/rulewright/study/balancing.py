"""Balance questions: simulations by two books, or for each value of one or two names."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.ask.seeds import checked_seed
from rulewright.base.errors import InputError, RulewrightError, in_context
from rulewright.load.fitting.gaps import Gap
from rulewright.report.simulation.balance import Balance, Cell
from rulewright.simulate.tally import Count
from rulewright.simulate.workers import Workers
from rulewright.study.baselines import Baseline
from rulewright.study.days import rests_in
from rulewright.study.ranges import values_in
from rulewright.study.requests import constant_type
from rulewright.study.scenarios import Scenario
from rulewright.study.simulating import SimulationPlan, checked_runs, formulas, readable
from rulewright.study.simulation import results_of
from rulewright.values.notation import fraction_text

_MOST_CELLS = 1_000


class BalanceStudy:
    """It keeps what it has found, so that it can be stopped at any moment and still answer."""

    def __init__(
        self,
        scenario: Scenario,
        runs: int,
        seed: int | None = None,
        of: Sequence[str] = (),
        *,
        against: Sequence[Engine] = (),
        settings: Mapping[str, str] | None = None,
        varied: Mapping[str, str] | None = None,
    ) -> None:
        """`against` has a book for each fight. `settings` and `varied` hold text as `--set` and `--vary` take it.

        Raises `InputError`.
        """
        self.runs, self.seed, self._of = checked_runs(runs), checked_seed(seed), formulas(of)
        self._scenario, self._settings = scenario, dict(settings or {})
        self._baselines = list(map(Baseline, against, scenario.scenes))
        self._books: tuple[str, ...] = self._baselines[0].names if against else ()
        self._notes: dict[str, None] = {}
        if len({one.names for one in self._baselines}) > 1:
            told = (f"{one.names[0]} with {one.names[1]}" for one in self._baselines)
            self._notes[f"The fights have different books, so they compare {'; '.join(told)}."] = None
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
        if book := self._only_before(name):
            return list(dict.fromkeys(values_in(book, name, text, constant_type(book, name))))
        book, knob = self._scenario.knob(name)
        return list(dict.fromkeys(values_in(book, name, text, knob.type)))

    def _only_before(self, name: str) -> Engine | None:
        """The book that it is compared with, if the name is a constant of that one alone."""
        if any(scene.knows(name) for scene in self._scenario.scenes if self._baselines):
            return None
        return next((one.book for one in self._baselines if one.alone_has(name)), None)

    def _plan(self, values: tuple[str, ...]) -> SimulationPlan:
        settings = self._settings | dict(zip(self._varied, values, strict=True))
        with self._blaming(values):
            own = {name: text for name, text in settings.items() if not self._only_before(name)}
            after = self._scenario.changed(own)
            plan = (
                self._paired(after, settings)
                if self._books
                else SimulationPlan.of(after, self.seed, self._of)
            )
        for name in (name for name in settings if name not in own):
            self._notes[Gap("constant", name, "left out").note(*self._books[::-1])] = None
        for scenario, book in zip(plan.scenarios, self._books or ("",), strict=True):
            if standing := scenario.scenes[0].standing:
                self._notes |= dict.fromkeys(standing.notes(book))
        return plan

    def _paired(self, after: Scenario, settings: Mapping[str, str]) -> SimulationPlan:
        of = readable(after, self._of, self._books[1])
        pairs = [
            one.pair(scene, settings, own)
            for one, scene, own in zip(self._baselines, after.scenes, of, strict=True)
        ]
        old, new, old_of = zip(*pairs, strict=True)
        for one in self._baselines:
            self._notes |= one.notes
        for text in (
            text for scene in old[1:] for text in after.between if text not in rests_in(scene, [text])
        ):
            self._notes[Gap("maneuver", text, "left out").note(*self._books)] = None
        sides = [replace(after, scenes=old), replace(after, scenes=new)]
        return SimulationPlan(sides, self.seed, [old_of, of], self._books)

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

    def plan(self, cell: Cell | None = None) -> SimulationPlan:
        """With no cell, nothing may be varied."""
        return self._found[cell.values][0] if cell else self._plan(())

    def to_json(self, balance: Balance) -> dict[str, Any]:
        notes = {"notes": list(balance.notes)} if self._books or balance.notes else {}
        if not balance.varied:
            return self._cell_json(balance.cells[0]) | notes
        even = balance.most_even() if balance.is_whole else None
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
        found = [results_of(figures).to_json() for figures in cell.figures]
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
