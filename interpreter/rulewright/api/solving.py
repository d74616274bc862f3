"""Finding the value at which a chance comes nearest to a target."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from fractions import Fraction
from types import MappingProxyType
from typing import Any

from rulewright.api.book import Book, engine_of
from rulewright.api.days import Day
from rulewright.api.fights import Encounter, Fight, SimulationError, scene_of
from rulewright.ask.typed import Inputs, flattened
from rulewright.base.errors import CancelledError, InputError
from rulewright.base.progress import OnProgress, watching
from rulewright.report.solving.solution import Solved
from rulewright.report.solving.tables import solved_json
from rulewright.report.solving.words import summary
from rulewright.simulate.watching import WorkersLost
from rulewright.simulate.workers import Workers
from rulewright.study.requests import OddsRequest
from rulewright.study.scenarios import Scenario
from rulewright.study.solving.fights import BUDGET, FightSolver
from rulewright.study.solving.odds import OddsSolver
from rulewright.study.solving.searches import finished
from rulewright.study.solving.targets import target_of


class Solution:
    """What a search has found. Each value is a string, as it would be typed."""

    def __init__(self, solved: Solved | None) -> None:
        """Use `solve` or `solve_fight`."""
        assert solved
        self._solved = solved
        (found,) = solved.solutions
        self.value = found.value
        """None if the name made no difference."""
        self.chance = found.best.chance or Fraction(0)
        self.verdict: str = found.verdict
        """`nearest`, `tied`, `unsure`, `out of reach`, `no effect` or `stopped`."""
        self.rivals = found.rivals
        """The other values that are as near, or that could not be told apart from it."""
        self.tried = MappingProxyType({one.value: one.chance for one in found.tried})
        """The chance at each value that was looked at; None where the book fails."""
        self.runs = found.runs
        self.summary = summary(found)
        self.notes = (*found.notes, *solved.notes, *solved.readings)

    def __repr__(self) -> str:
        return f"<Solution: {self.summary}>"

    def to_json(self) -> dict[str, Any]:
        """What `--solve` prints with `--format json`, ready for `json.dumps`."""
        return solved_json(self._solved)


def solve(
    book: Book,
    what: str,
    name: str,
    chance: str | float | Fraction,
    inputs: Inputs | None = None,
    *,
    values: str | Sequence[Any] | None = None,
    constants: Inputs | None = None,
    of: str | None = None,
    given: str | None = None,
    sample: int | None = None,
    seed: int | None = None,
    progress: OnProgress | None = None,
) -> Solution:
    """The value of an input, a field or a constant at which the answer is yes with the nearest chance.

    It asks as `Book.odds` does, among `values`, or else outwards from the present one. `sample` is the most rolls in all.
    """
    _check(name, values)
    question = OddsRequest(
        what, flattened("input", inputs), flattened("constant", constants), of, given, sample, seed
    )
    with watching(progress):
        solver = OddsSolver(engine_of(book), None, question, name, values, target_of(chance))
        finished(solver.searches)
    return Solution(solver.solved())


def solve_fight(
    start: Encounter | Fight | Day,
    name: str,
    chance: str | float | Fraction = "even",
    *,
    values: str | Sequence[Any] | None = None,
    of: str | None = None,
    exact: bool = False,
    best: str | None = None,
    runs: int = BUDGET,
    seed: int | None = None,
    jobs: int = 1,
    executor: "Executor | None" = None,
    progress: Callable[[Solution], object] | None = None,
) -> Solution:
    """The head count, field or constant that makes a fight even, or comes nearest to a chance such as `"crew=65%"`.

    `runs` is the most that it may play in all; with `exact` or `best`, it plays none. The rest is as for `simulate`:
    `progress` is given the solution so far, and stops the search there by returning True.
    """
    _check(name, values)
    scenario = start._scenario if isinstance(start, Day) else Scenario((scene_of(start),))
    solver = FightSolver(scenario, name, values, target_of(chance), () if of is None else [of], best)
    is_stopped = False
    if not (progress is None or callable(progress)):
        raise InputError("progress is a function, which is given a Solution and may return True to stop")

    def tell(_: object) -> bool:
        nonlocal is_stopped
        if progress and (so_far := solver.solved()):
            is_stopped = progress(Solution(so_far)) is True
        return is_stopped

    try:
        with Workers(jobs, executor) as workers, watching(tell):
            finished(
                solver.exactly() if exact or best is not None else solver.by_playing(workers, runs, seed)
            )
    except CancelledError:
        if not is_stopped:
            raise
    except WorkersLost as lost:
        error = SimulationError(str(lost))
        error.so_far = (so_far := solver.solved()) and Solution(so_far)
        raise error from lost.__cause__
    return Solution(solver.solved())


def _check(name: object, values: object) -> None:
    if not isinstance(name, str):
        raise InputError("the name to solve for is a string; any values to try go in 'values'")
    if not isinstance(values, Sequence | None):
        raise InputError("'values' is a list, a range, or a string such as '1..9'")
