"""Tabletop combat rules kept as data. These names are the whole public API."""

from rulewright.api.book import Book
from rulewright.api.catalog import InputInfo, RuleInfo
from rulewright.api.examples import ExampleResult
from rulewright.api.functions import lint, load, loads
from rulewright.api.odds import Odds
from rulewright.api.roll import Roll
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import BookError, InputError, LimitError, RollError, RulewrightError
from rulewright.base.limits import Limits
from rulewright.odds.answers import Progress
from rulewright.roll.sources import Handful

__all__ = [
    "Book",
    "BookError",
    "Diagnostic",
    "ExampleResult",
    "Handful",
    "InputError",
    "InputInfo",
    "LimitError",
    "Limits",
    "Odds",
    "Progress",
    "Roll",
    "RollError",
    "RuleInfo",
    "RulewrightError",
    "lint",
    "load",
    "loads",
]
