"""Balance questions: simulations by two books, or for each value of one or two names."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.ask.seeds import checked_seed
from rulewright.report.simulation.balance import Balance, Cell
from rulewright.simulate.tally import Count
from rulewright.simulate.workers import Workers
from rulewright.study.scenarios import Scenario
from rulewright.study.simulating import SimulationPlan, checked_runs, formulas
from rulewright.study.simulation import results_of
from rulewright.study.variants import Variants
from rulewright.values.notation import fraction_text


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
        self._variants = variants = Variants(scenario, against, settings, varied)
        self._books, self._varied, self.cells = variants.books, variants.varied, variants.cells
        self._found: dict[tuple[str, ...], tuple[SimulationPlan, Count]] = {}

    @property
    def notes(self) -> tuple[str, ...]:
        return self._variants.notes

    def _plan(self, values: tuple[str, ...]) -> SimulationPlan:
        with self._variants.blaming(values):
            scenarios, of = self._variants.at(values, self._of)
            plan = SimulationPlan(scenarios, self.seed, of, self._books or ("",))
        self._variants.note_how_taken_up(scenarios)
        return plan

    def work(self, workers: Workers) -> Generator[int, None, None]:
        """After each batch, gives the runs that have been played, in all the cells."""
        ready = {values: self._plan(values) for values in self._variants.trials()}
        for number, values in enumerate(self._variants.each()):
            plan = ready.pop(values, None) or self._plan(values)
            with self._variants.blaming(values), closing(plan.counts(self.runs, workers)) as counts:
                for count in counts:
                    self._found[values] = plan, count
                    yield number * self.runs + count.runs

    def balance(self) -> Balance | None:
        """None until a run has been played."""
        found = self._found.items()
        cells = [Cell(values, plan.figures(count, self.runs), count) for values, (plan, count) in found]
        is_whole = sum(cell.count.runs for cell in cells) == self.cells * self.runs
        return Balance(cells, self._varied, self._books, is_whole, self.notes) if cells else None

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
