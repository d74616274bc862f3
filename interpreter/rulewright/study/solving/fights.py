"""Solves a fight, or a day of them, for one head count, field or constant."""

from collections import Counter
from collections.abc import Callable, Generator, Hashable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from time import perf_counter
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.ask.seeds import checked_seed
from rulewright.base.errors import InputError
from rulewright.base.progress import report
from rulewright.base.wording import counted
from rulewright.report.simulation.balance import Balance
from rulewright.report.solving.solution import Aim, Solved
from rulewright.simulate.tally import UNFINISHED, Count, Tally
from rulewright.simulate.workers import Workers
from rulewright.study.scenarios import Scenario
from rulewright.study.simulating import SimulationPlan, checked_runs, formulas, lowered
from rulewright.study.solving.endings import goal_of
from rulewright.study.solving.gauges import Gauge, NoChance, Reading, sampled
from rulewright.study.solving.knobs import scale_in
from rulewright.study.solving.scales import Scale
from rulewright.study.solving.searches import Searches, Where, nearest_in_table
from rulewright.study.solving.targets import Target
from rulewright.study.variants import Variants
from rulewright.values.types import BOOLEAN

BUDGET = 10_000
FIRST_RUNS = 25
_PLANS_KEPT = 8
_WORTH_A_NOTE = 1e-3
_WORTH_SHARING = 3.0
"""Seconds."""


class FightSolver:
    def __init__(
        self,
        scenario: Scenario,
        name: str,
        values: str | Sequence[Any] | None,
        target: Target,
        of: str | Sequence[str] = (),
        best: str | None = None,
        *,
        against: Sequence[Engine] = (),
        settings: Mapping[str, str] | None = None,
        varied: Mapping[str, str] | None = None,
    ) -> None:
        """With no `values`, it searches outwards from the present one. The rest is as for `Variants`.

        Raises `InputError`.
        """
        self._scenario, self._name, self._against = scenario, name, against
        self._settings, self._of = dict(settings or {}), formulas(of)
        self._best = best
        self._rows = Variants(scenario, against, settings, varied)
        (*_, present), readable = Variants(scenario, against, settings).at((), self._of)
        test = _test_among(present, readable[-1], self._of)
        if self._of and (target.whose or not test):
            shared = " and that every fight can read" if scenario.scenes[1:] else ""
            raise InputError(
                f"a search aims at one chance: that of a side, or of one formula that is yes or no{shared},"
                ' such as "fight.round <= 3"'
            )
        self._goal, self._scale = goal_of(scenario, target, test, best), scale_in(present, name, values)
        self._searches: Searches | None = None
        self._pace: float | None = None
        """Seconds a run, lately."""
        self._notes: dict[str, None] = {}
        self._unfinished: set[tuple[tuple[str, ...], int, str]] = set()

    def by_playing(self, workers: Workers, runs: int = BUDGET, seed: int | None = None) -> Searches:
        """`runs` is the most for each search."""
        noun = "day" if self._scenario.scenes[1:] else "fight"
        return self._searching(partial(self._played, workers), noun, checked_runs(runs), checked_seed(seed))

    def exactly(self) -> Searches:
        """Works each value's fight out, with the side `best` playing its best if there is one."""
        from rulewright.study.exact.balancing import check_is_one_fight
        from rulewright.study.exact.solving import on_what_has_no_policy, side_called
        from rulewright.study.solving.exact import reading_of, worked_out

        check_is_one_fight(self._scenario)
        if self._of:
            raise InputError("a formula is counted in sampled fights, and an exact answer plays none")
        self._best = None if self._best is None else side_called(self._scenario.scenes[0], self._best)
        self._notes |= dict.fromkeys(() if self._best else on_what_has_no_policy(self._scenario.scenes[0]))

        def read(where: Where, side: int, value: str, runs: range) -> Iterator[Reading]:
            answer = worked_out(self._plan(0, where, side, value).scenarios[0].scenes[0], self._best)
            self._notes |= dict.fromkeys(answer.advice.notes if answer.advice else ())
            if answer.is_settled and not self._goal.parts(answer.settled.endings)[1]:
                raise NoChance("nobody ever wins")
            if answer.chance(UNFINISHED).low > _WORTH_A_NOTE:
                self._unfinished.add((tuple(where.values()), side, value))
            yield reading_of(answer, self._goal)

        return self._searching(lambda aim, where, side: Gauge(partial(read, where, side)))

    def solved(self) -> Solved | None:
        solved = self._searches.solved(list(self._notes)) if self._searches else None
        for found in solved.solutions if solved else ():
            if (
                solved
                and (tuple(found.where.values()), found.book == "after", found.best.value) in self._unfinished
            ):
                note = f"At {self._name}={found.best.value}, some fights reach the limit of rounds, and nobody wins those."
                return replace(solved, notes=(*solved.notes, note))
        return solved

    def _searching(
        self,
        gauge: Callable[[Aim, Where, int], Gauge],
        noun: str = "",
        runs: int = 0,
        seed: int | None = None,
    ) -> Searches:
        goal, scenes = self._goal, self._scenario.scenes
        aim = Aim(self._name, goal.chance, goal.subject, noun, runs, seed, goal.is_even)
        clauses = [", then ".join(one.encounter.title for one in scenes)]
        clauses += [f"with {name}={text}" for name, text in self._settings.items() if name != self._name]
        clauses += [f"with best play for {self._best}"] if self._best else []
        clauses += [str(one.standing.start) for one in scenes if one.standing]

        def setup(where: Where, side: int) -> tuple[Scale, Gauge]:
            return self._scale, gauge(aim, where, side)

        self._searches = Searches(", ".join(clauses), aim, self._rows.varied, self._rows.books, setup)
        return self._searches

    def _plan(self, seed: int, where: Where, side: int, value: str) -> SimulationPlan:
        report("setting the fight up")
        variants = Variants(self._scenario, self._against, {**self._settings, **where, self._name: value})
        scenarios, of = variants.at((), self._of)
        plan = SimulationPlan([scenarios[side]], seed, [of[side]])
        variants.note_how_taken_up(scenarios)
        self._notes |= dict.fromkeys(variants.notes)
        return plan

    def _counts(self, workers: Workers, plan: SimulationPlan, runs: range) -> Generator[Count, None, None]:
        """Each worker would have to compile the book anew, so a short look is played here."""
        if self._pace is not None and self._pace * len(runs) > _WORTH_SHARING:
            yield from workers.counts(plan, runs[-1], runs[0] - 1)
            return
        started = perf_counter()
        yield from Workers().counts(plan, runs[-1], runs[0] - 1)
        self._pace = (perf_counter() - started) / len(runs)

    def _played(self, workers: Workers, aim: Aim, where: Where, side: int) -> Gauge:
        # A plan holds a compiled book, so few are kept.
        plan_for = lru_cache(_PLANS_KEPT)(partial(self._plan, aim.seed or 0, where, side))
        so_far: dict[str, tuple[Reading, Counter[Hashable]]] = {}

        def read(value: str, runs: range) -> Iterator[Reading]:
            had, ways = so_far.get(value, (sampled(0, 0, 0), Counter()))
            with closing(self._counts(workers, plan_for(value), runs)) as batches:
                for (tally,) in (batch.tallies for batch in batches):
                    hits, whole = self._goal.counted_in(tally)
                    ways += _ways(tally)
                    mark = frozenset(ways.items())
                    had = sampled(had.hits + hits, had.counted + whole, had.runs + tally.runs, mark)
                    so_far[value] = had, ways
                    if any(one.endings[UNFINISHED] for one in (tally, *tally.fights)):
                        self._unfinished.add((tuple(where.values()), side, value))
                    report("simulating", self._searches.spent if self._searches else 0, aim.budget)
                    if had.counted:
                        yield had
            if not had.counted:
                raise NoChance(f"nobody won any of {counted(had.runs, aim.noun)}")

        return Gauge(read, aim.budget, FIRST_RUNS, aim.noun)


def _ways(tally: Tally) -> Counter[Hashable]:
    """What tells one value's runs from another's."""
    counts: list[Mapping[Any, int]] = [tally.endings, tally.rounds, tally.falls, tally.uses]
    return Counter({key: number for one in counts for key, number in one.items()})


def _test_among(scenario: Scenario, readable: Sequence[Mapping[str, str]], of: Sequence[str]) -> str | None:
    """The only formula, if it is yes or no in every fight."""
    if len(of) != 1 or not all(readable):
        return None
    return of[0] if all(lowered(scene, of[0]).type == BOOLEAN for scene in scenario.scenes) else None


def nearest_simulated(scenario: Scenario, balance: Balance, target: Target) -> Solved | None:
    """The row of a table of simulations that comes nearest. None if the table was not finished."""
    if not balance.is_whole:
        return None
    last = balance.figures[-1]
    tests = [text for text, query in last.queries.items() if query.type == BOOLEAN]
    goal = goal_of(scenario, target, tests[0] if len(tests) == len(last.queries) == 1 else None)
    aim = Aim(list(balance.varied)[-1], goal.chance, goal.subject, last.noun, is_even=goal.is_even)
    cells = {
        cell.values: [
            sampled(*goal.counted_in(one.tally), one.runs, frozenset(_ways(one.tally).items()))
            for one in cell.figures
        ]
        for cell in balance.cells
    }
    return nearest_in_table(aim, balance.varied, balance.books, cells)
