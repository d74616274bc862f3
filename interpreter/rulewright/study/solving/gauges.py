"""What a search asks: the chance at one value, with an interval that more runs can perhaps narrow."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from typing import NamedTuple

from rulewright.base.errors import InputError, LimitError, RulewrightError

_OF_ONE_VALUE = ("out-of-bounds", "illegal-move", "impossible")


class Reading(NamedTuple):
    chance: Fraction
    ends: tuple[Fraction, Fraction] | None = None
    """Between which it surely lies. None for a sample."""
    counted: int = 0
    """The runs that the chance is a share of."""
    runs: int = 0
    mark: Hashable = None
    """Equal for two values whose runs went alike."""
    effort: int = 0
    """How many times its work was reported, which is the same on every machine."""

    @property
    def hits(self) -> int:
        return int(self.chance * self.counted)


def sampled(hits: int, counted: int, runs: int, mark: Hashable = None) -> Reading:
    return Reading(Fraction(hits, counted or 1), None, counted, runs, (hits, counted, mark))


def bounded(chance: Fraction, below: float = 0, above: float = 0) -> Reading:
    ends = max(chance - Fraction(below), Fraction(0)), min(chance + Fraction(above), Fraction(1))
    return Reading(chance, ends)


class Gauge(NamedTuple):
    read: Callable[[str, range], Iterator[Reading]]
    """Adds the runs with these numbers to those of a value, and gives its reading now and then on the way."""
    budget: int = 0
    """The most runs for one search; 0 if it takes none."""
    first: int = 0
    """The runs in a first look at a value."""
    noun: str = ""
    """What one run is."""
    is_quick: bool = False
    """Whether values that are unlikely to be the answer are worth a look."""
    is_deaf: bool = False
    """Whether its book has no such name, so that one value tells all."""


class NoChance(RulewrightError):
    """There is none to speak of at this value."""


def is_out_of_bounds(error: RulewrightError) -> bool:
    return any(one.code == "out-of-bounds" for one in error.diagnostics)


def is_a_wall(error: RulewrightError) -> bool:
    """Whether the values beyond this one would fail too."""
    return isinstance(error, LimitError | NoChance) or is_out_of_bounds(error)


def is_a_typo(error: RulewrightError) -> bool:
    return isinstance(error, InputError) and not any(one.code in _OF_ONE_VALUE for one in error.diagnostics)


def in_brief(error: RulewrightError) -> str:
    if not error.diagnostics:
        return " ".join(str(error).split())
    first = error.diagnostics[0]
    cause = first.message.partition(";")[0]
    return cause if first.file.startswith("<") else f"{cause} ({first.file}:{first.line})"
