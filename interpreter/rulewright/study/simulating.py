"""Sets simulations up, and runs them."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from functools import cached_property, partial
from typing import Any

from rulewright.ask.seeds import checked_seed
from rulewright.ask.typed import typed_formula
from rulewright.base.errors import InputError, RulewrightError, in_context
from rulewright.base.limits import over_limit
from rulewright.base.progress import report
from rulewright.check.fights.scenes import lower_view
from rulewright.check.queries import Query, ask
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.live import LiveFight
from rulewright.play.quick.runner import QuickLineup
from rulewright.report.simulation.figures import Figures
from rulewright.simulate.runs import SimulatedEncounter, play_batch
from rulewright.simulate.seeds import first_seed
from rulewright.simulate.tally import Count
from rulewright.simulate.workers import Workers


class SimulationPlan:
    """One encounter, or two that are played with the same seeds. A worker is sent this, and compiles it itself."""

    def __init__(
        self,
        encounters: Sequence[CheckedEncounter],
        seed: int,
        of: Sequence[str],
        labels: Sequence[str] = ("",),
        first_of: Sequence[str] | None = None,
    ) -> None:
        """`first_of` is `of` as the first encounter's book can read it. Raises `InputError` if a formula is at fault."""
        self.encounters = tuple(encounters)
        self.seed = seed
        self.of = tuple(of)
        self.labels = tuple(labels)
        self._first_of = first_of
        # The last comes first, since the formulas were written for its book.
        self._views = [self._lower(at) for at in reversed(range(len(encounters)))][::-1]

    def __reduce__(self) -> tuple[Any, ...]:
        return SimulationPlan, (self.encounters, self.seed, self.of, self.labels, self._first_of)

    def _lower(self, at: int) -> list[Query]:
        encounter, label = self.encounters[at], self.labels[at]
        texts = self._first_of if self._first_of and not at else self.of
        names = [one.name for one in encounter.lowered.entrants]
        try:
            return [
                ask(encounter.engine.book, value.span, partial(lower_view, fighters=names, value=value))
                for value in (typed_formula("of", text) for text in texts)
            ]
        except RulewrightError as error:
            raise (in_context(error, f"by {label}:") if label else error) from None

    @cached_property
    def _contests(self) -> list[SimulatedEncounter]:
        return [
            SimulatedEncounter(
                QuickLineup(one.engine.counting_play, one.lowered), views, one.file.entry.span, label
            )
            for one, views, label in zip(self.encounters, self._views, self.labels, strict=True)
        ]

    def play(self, runs: range) -> Count:
        return play_batch(self._contests, self.seed, runs)

    def counts(self, runs: int, workers: Workers) -> Generator[Count, None, None]:
        """The count so far, after each batch."""
        limits, so_far = self.encounters[0].engine.limits, None
        with closing(workers.counts(self, runs)) as batches:
            for batch in batches:
                so_far = so_far.then(batch) if so_far else batch
                if any(len(tally.values) > limits.outcomes for tally in so_far.tallies):
                    message = "the formulas have too many different values to count"
                    raise over_limit(limits, "outcomes", message).public(self._views[0][0].rule.origin.span)
                report("simulating", so_far.runs, runs)
                yield so_far

    def figures(self, count: Count, asked: int) -> list[Figures]:
        """For each encounter."""
        found = []
        for one, views, tally in zip(self.encounters, self._views, count.tallies, strict=True):
            counted = [move.name for move in one.engine.counting_play.counted]
            queries = dict(zip(self.of, views, strict=True))
            found.append(Figures(one.title, one.lowered, counted, queries, tally, self.seed, asked))
        return found


def checked_runs(runs: int) -> int:
    if type(runs) is not int or runs < 1:
        raise InputError("runs is a number of fights, at least 1")
    return runs


def formulas(of: str | Iterable[str]) -> list[str]:
    texts = list(of) if isinstance(of, Iterable) and not isinstance(of, str) else [of]
    if not all(isinstance(text, str) for text in texts):
        raise InputError("'of' takes formulas, as strings")
    return list(dict.fromkeys(texts))


def simulate(
    encounter: CheckedEncounter,
    runs: int,
    seed: int | None,
    of: str | Iterable[str],
    workers: Workers,
    is_enough: Callable[[Figures], bool],
) -> Figures:
    """`is_enough` is asked after each batch."""
    plan = SimulationPlan([encounter], checked_seed(seed), formulas(of))
    with workers, closing(plan.counts(checked_runs(runs), workers)) as counts:
        for count in counts:
            (figures,) = plan.figures(count, runs)
            if is_enough(figures):
                break
    return figures


def replay(encounter: CheckedEncounter, seed: int, run: int) -> LiveFight:
    """One run of a simulation, with a log."""
    if type(run) is not int or run < 1:
        raise InputError("runs are numbered from 1")
    return LiveFight.start(encounter, first_seed(seed) + run, encounter.sides)
