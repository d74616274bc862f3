"""A point in a fight's rules, and the legs that are known to lead from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulewright.play.exact.cells import Cell
from rulewright.play.exact.runner import Question
from rulewright.play.exact.stack import Shape
from rulewright.play.frames import Offered

NOT_OVER = object()


@dataclass(slots=True, eq=False)
class Point:
    """Where a fight stands in its rules. It is a position's first cell."""

    shape: Shape
    """Empty before it has begun, and once it is over."""
    referring: frozenset[Cell] | None
    """The fields and groups that refer to conditions; None if nothing does, not even a frame."""
    turnings: tuple[tuple[Any, ...], ...]
    """Where a question comes in the middle of a formula, the forks and answers since the last mark."""
    result: Any
    is_before_a_fork: bool = False
    is_blind: bool = False
    """Whether any of those forks is of dice that the question does not show."""
    legs: dict[int, dict[int, "Leg"]] = field(default_factory=dict)
    """By the mask of what they read, and then by what they found there."""

    @property
    def is_over(self) -> bool:
        return self.result is not NOT_OVER

    @property
    def is_at_an_offer(self) -> bool:
        return bool(self.shape) and isinstance(self.shape[-1], Offered)


class Change(NamedTuple):
    """It takes a position to `position & kept | put`."""

    kept: int
    put: int
    to: Point
    rounds: int
    laps: int
    """How many frames were folded away."""
    overwritten: int
    """The cells that it gives new values, whatever they held."""


@dataclass(slots=True, eq=False)
class Leg:
    read: int
    changes: Sequence[tuple[Change, int]]
    """Each with its weight, likeliest first; or with a question, one for each option."""
    total: int
    question: Question | None
    precision: int | None = None
    """If it was played roughly: each throw has lost outcomes that come to 2 to the minus this."""
