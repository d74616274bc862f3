"""Tabletop combat rules kept as data. These names are the whole public API."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from rulewright.api.book import Book
from rulewright.api.functions import import_roster, lint, load, loads
from rulewright.ask.catalog import InputInfo, RuleInfo
from rulewright.ask.roll import Roll
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import (
    BookError,
    CancelledError,
    InputError,
    LimitError,
    RollError,
    RulewrightError,
    SaveError,
)
from rulewright.base.limits import Limits
from rulewright.base.progress import Progress, watching
from rulewright.roll.sources import Handful
from rulewright.verify.examples import ExampleResult

# These are imported when first used, so that a plain roll does not wait for them.
_LATER = {
    "Day": "api.days",
    "DaySimulation": "api.days",
    "Encounter": "api.fights",
    "ExactResult": "study.exact.results",
    "Fight": "api.fights",
    "FightEvent": "report.fight_events",
    "ImportedRoster": "importing.roster",
    "Option": "fight.questions",
    "Party": "api.parties",
    "PartyUpdate": "fight.party",
    "Question": "fight.questions",
    "Sheet": "fight.sheets",
    "Simulation": "api.fights",
    "SimulationError": "api.fights",
    "Solution": "api.solving",
    "solve": "api.solving",
    "solve_fight": "api.solving",
    "changes": "api.studies",
    "Changes": "report.changes_report",
    "compare": "api.studies",
    "Comparison": "study.comparing",
    "Odds": "ask.odds",
    "vary": "api.studies",
    "OddsTable": "study.varying",
}

if TYPE_CHECKING:
    from rulewright.api.days import Day, DaySimulation
    from rulewright.api.fights import Encounter, Fight, Simulation, SimulationError
    from rulewright.api.parties import Party
    from rulewright.api.solving import Solution, solve, solve_fight
    from rulewright.api.studies import changes, compare, vary
    from rulewright.ask.odds import Odds
    from rulewright.fight.party import PartyUpdate
    from rulewright.fight.questions import Option, Question
    from rulewright.fight.sheets import Sheet
    from rulewright.importing.roster import ImportedRoster
    from rulewright.report.changes_report import Changes
    from rulewright.report.fight_events import FightEvent
    from rulewright.study.comparing import Comparison
    from rulewright.study.exact.results import ExactResult
    from rulewright.study.varying import OddsTable

    __version__: str
else:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return _import_module("importlib.metadata").version("rulewright")
        if name not in _LATER:
            raise AttributeError(f"module 'rulewright' has no attribute '{name}'")
        return getattr(_import_module(f"rulewright.{_LATER[name]}"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Book",
    "BookError",
    "CancelledError",
    "Changes",
    "Comparison",
    "Day",
    "DaySimulation",
    "Diagnostic",
    "Encounter",
    "ExactResult",
    "ExampleResult",
    "Fight",
    "FightEvent",
    "Handful",
    "ImportedRoster",
    "InputError",
    "InputInfo",
    "LimitError",
    "Limits",
    "Odds",
    "OddsTable",
    "Option",
    "Party",
    "PartyUpdate",
    "Progress",
    "Question",
    "Roll",
    "RollError",
    "RuleInfo",
    "RulewrightError",
    "SaveError",
    "Sheet",
    "Simulation",
    "SimulationError",
    "Solution",
    "changes",
    "compare",
    "import_roster",
    "lint",
    "load",
    "loads",
    "solve",
    "solve_fight",
    "vary",
    "watching",
]
