"""Works a fight out exactly. Now and then a report of progress carries what is settled, which a stop then keeps."""

import time
from typing import Any

from rulewright.base.progress import Progress, watching
from rulewright.report.exact.balance import ExactBalance
from rulewright.report.exact.tables import hints_in, panels_of, subtitle_of
from rulewright.report.panels import Panel
from rulewright.study.exact.balancing import ExactStudy, check_is_one_fight
from rulewright.study.exact.solving import side_called
from rulewright.workbench.calls import blaming
from rulewright.workbench.encounters.scenarios import Subject, mark_of, scenario_of
from rulewright.workbench.encounters.simulating import baselines_of
from rulewright.workbench.state import Workbench
from rulewright.workbench.wording import without_flags

_SECONDS_BETWEEN_RESULTS = 0.5
_WORK_FOR_EACH_LOOK = 5
"""Adding up what is settled takes time too, so the work gets this many times as long."""


def exact(
    bench: Workbench,
    subject: Subject,
    best: str | None = None,
    compare: bool = False,
    vary: str | None = None,
    over: str = "",
) -> dict[str, Any]:
    scenario = scenario_of(bench, subject)
    with blaming("then"):
        check_is_one_fight(scenario)
    with blaming("best"):
        side = side_called(scenario.scenes[0], best) if best else None
    against = baselines_of(bench, scenario, subject) if compare else []
    if vary:
        with blaming("vary"):
            scenario.knob(vary)
    with blaming("over"):
        study = ExactStudy(scenario, side, against=against, varied={vary: over} if vary else None)
    about = {"mark": mark_of(bench, subject, scenario)}
    due = time.monotonic() + _SECONDS_BETWEEN_RESULTS

    def tell(_: Progress) -> None:
        nonlocal due
        so_far = None
        if (now := time.monotonic()) > due and (balance := study.balance()):
            so_far = _results(balance) | about
            due = time.monotonic() + max(
                _SECONDS_BETWEEN_RESULTS, _WORK_FOR_EACH_LOOK * (time.monotonic() - now)
            )
        bench.report(str(study), round(100 * (study.done + study.spent)), 100 * study.fights, so_far)

    with watching(tell):
        study.work()
    balance = study.balance()
    assert balance
    return _results(balance) | about


def _results(balance: ExactBalance) -> dict[str, Any]:
    """In words, since how many digits a figure may show depends on its bound."""
    return {
        "is_exact": True,
        "is_whole": balance.is_whole,
        "is_settled": balance.is_settled,
        "how": subtitle_of(balance),
        "books": balance.books,
        "is_varied": bool(balance.varied),
        "summary": balance.summary() if balance.is_whole else "",
        "shortfall": balance.shortfall(),
        "notes": [without_flags(note) for note in balance.caveats()],
        "hints": hints_in(balance),
        "panels": list(map(_panel, panels_of(balance))),
    }


def _panel(panel: Panel) -> dict[str, Any]:
    plot = panel.plot
    return {
        "title": plot.title,
        "rows": panel.rows,
        "labels": panel.labels,
        "footer": panel.footer,
        "across": [plot.axis, plot.labels] if plot.lines else None,
        "are_chances": plot.chances,
        "series": [
            {"name": one.name, "values": list(map(float, one.drawn().values())), "is_before": one.before}
            for one in plot.series
        ],
    }
