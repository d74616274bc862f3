"""What searches for a value have found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

_TOO_LITTLE_TO_SHOW = 1e-5

Verdict = Literal["nearest", "tied", "unsure", "out of reach", "no effect", "stopped"]


class Aim(NamedTuple):
    """What was asked."""

    name: str
    chance: Fraction
    subject: str
    """What it is the chance of: `hit`, `a win for crew`."""
    noun: str = ""
    """What one run is, if there are any."""
    budget: int = 0
    """The most runs for each search."""
    seed: int | None = None
    is_even: bool = False
    """Whether it is a fight that is to be even."""
    sign: str = "="
    """What stands between the name and a value."""


class Tried(NamedTuple):
    value: str
    """As it would be typed."""
    chance: Fraction | None
    """None where there is an `error`."""
    low: float | Fraction = 0
    high: float | Fraction = 1
    runs: int = 0
    error: str = ""

    @property
    def is_sure(self) -> bool:
        """As far as any figure shows."""
        return not self.runs and self.high - self.low < _TOO_LITTLE_TO_SHOW


@dataclass(frozen=True)
class Solution:
    aim: Aim
    verdict: Verdict
    best: Tried
    rivals: tuple[str, ...]
    """The other values that are as near, or that may be nearer."""
    tried: tuple[Tried, ...]
    """In their own order, or by chance if they have none."""
    runs: int
    notes: tuple[str, ...]
    where: Mapping[str, str] = field(default_factory=dict)
    """The value of each name that was varied."""
    book: str = ""
    """In a comparison, `before` or `after`."""
    leap: tuple[Tried, ...] = ()
    """Two values in a row, where the chance passes the target without coming near it."""

    @property
    def value(self) -> str | None:
        return None if self.verdict == "no effect" else self.best.value

    def around(self) -> list[Tried]:
        """The answer, the ends of each row of its rivals, and the values on either side of those."""
        near = [False, *(one is self.best or one.value in self.rivals for one in self.tried), False]
        return [
            one for at, one in enumerate(self.tried) if one is self.best or len(set(near[at : at + 3])) > 1
        ]


@dataclass(frozen=True)
class Solved:
    """A search for each book, and for each value of any other names that were varied."""

    title: str
    aim: Aim
    solutions: Sequence[Solution]
    varied: Mapping[str, Sequence[str]] = field(default_factory=dict)
    books: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    is_whole: bool = True
    readings: tuple[str, ...] = ()
    """The notes on how the question was read."""
