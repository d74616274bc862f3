"""What the page can ask for that may run a book. Each job takes the workbench, then the request's arguments."""

from collections.abc import Callable
from typing import Any

from rulewright.workbench import changing, editing, fighting, handbook, odds, outline, rolling, simulating
from rulewright.workbench.suggesting.jobs import suggest
from rulewright.workbench.suggesting.telling import telling

JOBS: dict[str, Callable[..., Any]] = {
    "outline": outline.outline,
    "suggest": suggest,
    "telling": telling,
    "roll": rolling.roll,
    "odds": odds.odds,
    "lint": editing.lint,
    "changes": editing.changes,
    "entry": editing.entry,
    "change": changing.change,
    "start-fight": fighting.start,
    "fight": fighting.look,
    "step": fighting.step,
    "places": fighting.places,
    "option-odds": fighting.option_odds,
    "restart-fight": fighting.restart,
    "handbook": handbook.handbook,
    "simulate": simulating.simulate,
    "replay": simulating.replay,
}
