"""Tabletop combat rules kept as data. These names are the whole public API."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from rulewright.api.book import Book
from rulewright.api.catalog import InputInfo, RuleInfo
from rulewright.api.examples import ExampleResult
from rulewright.api.functions import lint, load, loads
from rulewright.api.roll import Roll
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import BookError, InputError, LimitError, RollError, RulewrightError, SaveError
from rulewright.base.limits import Limits
from rulewright.roll.sources import Handful

# These are imported when first used, so that a plain roll does not wait for them.
_LATER = {
    "Encounter": "api.fights.encounter",
    "Fight": "api.fights.fight",
    "FightEvent": "report.fight_log",
    "Option": "api.fights.questions",
    "Question": "api.fights.questions",
    "Sheet": "api.fights.questions",
    "Simulation": "api.fights.simulation",
    "changes": "api.changes",
    "Changes": "report.changes_report",
    "compare": "api.comparing",
    "Comparison": "api.comparing",
    "Odds": "api.odds",
    "Progress": "odds.answers",
    "vary": "api.varying",
    "OddsTable": "api.varying",
}

if TYPE_CHECKING:
    from rulewright.api.changes import changes
    from rulewright.api.comparing import Comparison, compare
    from rulewright.api.fights.encounter import Encounter
    from rulewright.api.fights.fight import Fight
    from rulewright.api.fights.questions import Option, Question, Sheet
    from rulewright.api.fights.simulation import Simulation
    from rulewright.api.odds import Odds
    from rulewright.api.varying import OddsTable, vary
    from rulewright.odds.answers import Progress
    from rulewright.report.changes_report import Changes
    from rulewright.report.fight_log import FightEvent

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
    "Changes",
    "Comparison",
    "Diagnostic",
    "Encounter",
    "ExampleResult",
    "Fight",
    "FightEvent",
    "Handful",
    "InputError",
    "InputInfo",
    "LimitError",
    "Limits",
    "Odds",
    "OddsTable",
    "Option",
    "Progress",
    "Question",
    "Roll",
    "RollError",
    "RuleInfo",
    "RulewrightError",
    "SaveError",
    "Sheet",
    "Simulation",
    "changes",
    "compare",
    "lint",
    "load",
    "loads",
    "vary",
]
