"""What the page can ask for that may run a book. Each job takes the workbench, then the request's arguments."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from rulewright.workbench import (
    changing,
    editing,
    encounters,
    fighting,
    handbook,
    keeping,
    odds,
    outline,
    rolling,
    scenarios,
    setting_up,
    simulating,
)
from rulewright.workbench.searching import search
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
    "search": search,
    "change": changing.change,
    "fight": fighting.look,
    "step": fighting.step,
    "places": fighting.places,
    "option-odds": fighting.option_odds,
    "restart-fight": fighting.restart,
    "handbook": handbook.handbook,
    "encounter": encounters.open_encounter,
    "encounter-offers": setting_up.offers,
    "check-encounter": encounters.check,
    "save-encounter": encounters.save,
    "start-encounter": encounters.start,
    "members": keeping.members,
    "keep-preview": keeping.preview,
    "keep": keeping.keep,
    "keep-undo": keeping.take_back,
    "keep-side": keeping.make_party,
    "fight-outline": scenarios.fight_outline,
    "study-mark": scenarios.mark,
    "simulate": simulating.simulate,
    "replay": simulating.replay,
}

_OF_CHARACTERS = {
    "new-party": "parties.create",
    "party": "parties.look",
    "change-party": "parties.change",
    "save-member": "parties.save_member",
    "copy-member": "parties.copy_member",
    "remove-member": "parties.remove_member",
    "rests": "resting.rests",
    "rest": "resting.rest",
    "sheets": "rosters.describe",
    "try-record": "rosters.try_out",
    "save-entry": "rosters.save_entry",
    "remove-entry": "rosters.remove_entry",
    "preview-import": "arrivals.preview",
    "import": "arrivals.add",
}
_LATE = {
    **{name: f"characters.{path}" for name, path in _OF_CHARACTERS.items()},
    "table": "tables.jobs.table",
    "write-table": "tables.jobs.write_table",
    "read-sheet": "tables.jobs.read_sheet",
}
"""These need the importer, which a first roll should not wait for."""


def job_called(name: str) -> Callable[..., Any] | None:
    if name not in _LATE:
        return JOBS.get(name)
    module, function = _LATE[name].rsplit(".", 1)
    found: Callable[..., Any] = getattr(import_module(f"rulewright.workbench.{module}"), function)
    return found
