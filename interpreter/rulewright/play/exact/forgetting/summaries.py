"""What a stretch of play may read and write, and how one stretch follows on another."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from typing import Any, NamedTuple

from rulewright.play.exact.forgetting.facts import ANY


class Summary(NamedTuple):
    """Of a stretch of play."""

    value: Any = ANY
    reads: int = 0
    """The cells that it may read before it has overwritten them."""
    sorts: int = 0
    """Likewise, but only to put a list in order, or for a glance at a cell that is supposed."""
    peeks: int = 0
    """Those that it may look at in these two ways, overwritten or not."""
    writes: int = 0
    overwrites: int = 0
    """Those that it is sure to."""
    least: Any = None
    """The least that the round is afterwards. None if it has nothing to do with the round."""


class Notes:
    """The summary so far."""

    def __init__(self) -> None:
        self.reads = self.sorts = self.peeks = self.writes = self.overwrites = 0
        self.least: Any = -inf
        self.minds_round = False

    def apart(self, work: Callable[..., Any], *arguments: Any) -> Summary:
        so_far = (
            self.reads,
            self.sorts,
            self.peeks,
            self.writes,
            self.overwrites,
            self.least,
            self.minds_round,
        )
        self.reads = self.sorts = self.peeks = self.writes = self.overwrites = 0
        self.minds_round = False
        value = work(*arguments)
        least = self.least if self.minds_round else None
        found = Summary(value, self.reads, self.sorts, self.peeks, self.writes, self.overwrites, least)
        self.reads, self.sorts, self.peeks, self.writes, self.overwrites, self.least, self.minds_round = (
            so_far
        )
        return found

    def then(self, next: Summary) -> Any:
        self.reads |= next.reads & ~self.overwrites
        self.sorts |= next.sorts & ~self.overwrites
        self.peeks |= next.peeks
        self.writes |= next.writes
        self.overwrites |= next.overwrites
        if next.least is not None:
            self.least, self.minds_round = max(self.least, next.least), True
        return next.value

    @contextmanager
    def maybe(self, *, unless: bool = False) -> Iterator[None]:
        sure = self.overwrites, self.least
        yield
        if not unless:
            self.overwrites, self.least = sure
