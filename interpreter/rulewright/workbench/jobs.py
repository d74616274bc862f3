"""What the page can ask for that may run a book. Each job takes the workbench, then the request's arguments."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

JOBS = {
    "odds": "asking.odds.odds",
    "solve": "asking.solving.solve",
    "outline": "asking.outline.outline",
    "roll": "asking.rolling.roll",
    "suggest": "asking.suggesting.jobs.suggest",
    "telling": "asking.suggesting.telling.telling",
    "preview-import": "characters.arrivals.preview",
    "import": "characters.arrivals.add",
    "new-party": "characters.parties.create",
    "party": "characters.parties.look",
    "change-party": "characters.parties.change",
    "save-member": "characters.parties.save_member",
    "copy-member": "characters.parties.copy_member",
    "remove-member": "characters.parties.remove_member",
    "rests": "characters.resting.rests",
    "rest": "characters.resting.rest",
    "sheets": "characters.rosters.describe",
    "try-record": "characters.rosters.try_out",
    "save-entry": "characters.rosters.save_entry",
    "remove-entry": "characters.rosters.remove_entry",
    "change": "editor.changing.change",
    "lint": "editor.editing.lint",
    "changes": "editor.editing.changes",
    "entry": "editor.editing.entry",
    "search": "editor.searching.search",
    "table": "editor.tables.jobs.table",
    "write-table": "editor.tables.jobs.write_table",
    "read-sheet": "editor.tables.jobs.read_sheet",
    "encounter": "encounters.building.open_encounter",
    "check-encounter": "encounters.building.check",
    "save-encounter": "encounters.building.save",
    "start-encounter": "encounters.building.start",
    "members": "encounters.keeping.members",
    "keep-preview": "encounters.keeping.preview",
    "keep": "encounters.keeping.keep",
    "keep-undo": "encounters.keeping.take_back",
    "keep-side": "encounters.keeping.make_party",
    "fight-outline": "encounters.scenarios.fight_outline",
    "study-mark": "encounters.scenarios.mark",
    "encounter-offers": "fights.setting_up.offers",
    "simulate": "encounters.simulating.simulate",
    "exact": "encounters.exactly.exact",
    "solve-fight": "encounters.solving.solve",
    "replay": "encounters.simulating.replay",
    "fight": "fights.fighting.look",
    "absent": "fights.fighting.absent",
    "step": "fights.fighting.step",
    "places": "fights.fighting.places",
    "option-odds": "fights.fighting.option_odds",
    "restart-fight": "fights.fighting.restart",
    "handbook": "handbook.handbook",
}
"""Each is imported when it is first asked for, so that a first roll waits for no other's code."""


def job_called(name: str) -> Callable[..., Any] | None:
    if name not in JOBS:
        return None
    module, function = JOBS[name].rsplit(".", 1)
    found: Callable[..., Any] = getattr(import_module(f"rulewright.workbench.{module}"), function)
    return found
