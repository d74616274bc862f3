"""Finds the value that makes a fight even. Now and then a report of progress carries the results, which a stop keeps."""

import time
from typing import Any

from rulewright.base.progress import Progress, watching
from rulewright.simulate.workers import Workers
from rulewright.study.scenarios import Scenario
from rulewright.study.simulating import checked_runs
from rulewright.study.solving.endings import goal_of
from rulewright.study.solving.fights import BUDGET, FightSolver
from rulewright.study.solving.searches import finished
from rulewright.study.solving.targets import name_and_values, target_of
from rulewright.study.variants import Variants
from rulewright.workbench.asking.solving import solved_json
from rulewright.workbench.calls import blaming
from rulewright.workbench.encounters.scenarios import Subject, mark_of, scenario_of
from rulewright.workbench.encounters.simulating import baselines_of
from rulewright.workbench.state import Workbench

_SECONDS_BETWEEN_RESULTS = 0.5


def solve(
    bench: Workbench,
    subject: Subject,
    solve: str,
    chance: str = "",
    runs: int = BUDGET,
    exact: bool = False,
    best: str | None = None,
    compare: bool = False,
    of: str | None = None,
    vary: str | None = None,
    over: str = "",
) -> dict[str, Any]:
    """`solve` is a name, or `NAME=VALUES`."""
    scenario, varied = scenario_of(bench, subject), {vary: over} if vary else None
    against = baselines_of(bench, scenario, subject) if compare else []
    side = _checked_for_exact(scenario, best) if exact else None
    with blaming("chance"):
        target = target_of(chance or "even")
        goal_of(scenario, target)
    with blaming("runs"):
        checked_runs(runs)
    with blaming("vary"):
        if vary:
            scenario.knob(vary)
    with blaming("over"):
        Variants(scenario, against, varied=varied)
    with blaming("solve"):
        name, values = name_and_values(solve)
        solver = FightSolver(
            scenario, name, values, target, [of] if of else [], side, against=against, varied=varied
        )
    about, due = {"mark": mark_of(bench, subject, scenario)}, time.monotonic() + _SECONDS_BETWEEN_RESULTS
    with Workers(bench.jobs) as workers, blaming("solve"):
        searches = solver.exactly() if exact else solver.by_playing(workers, runs)

        def tell(progress: Progress) -> None:
            nonlocal due
            so_far = solver.solved() if time.monotonic() > due else None
            due = time.monotonic() + _SECONDS_BETWEEN_RESULTS if so_far else due
            each = searches.aim.budget or 1
            done = (searches.number - 1) * each + searches.spent
            bench.report(str(searches), done, searches.total * each, so_far and solved_json(so_far) | about)

        with watching(tell):
            finished(searches)
    solved = solver.solved()
    assert solved
    return solved_json(solved) | about


def _checked_for_exact(scenario: Scenario, best: str | None) -> str | None:
    from rulewright.study.exact.balancing import check_is_one_fight
    from rulewright.study.exact.solving import side_called

    with blaming("then"):
        check_is_one_fight(scenario)
    with blaming("best"):
        return side_called(scenario.scenes[0], best) if best else None
