"""Notes which fields of some things a book's compiled formulas read."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from rulewright.play.things import Thing

Spot = tuple[Thing, int]
"""A thing, and the position of a field."""


_READS: ContextVar[dict[Spot, None]] = ContextVar("reads")


class _Watched(Thing):
    __slots__ = ()

    def __getitem__(self, position: Any) -> Any:
        if isinstance(position, int):
            _READS.get()[self, position] = None
        return super().__getitem__(position)


@contextmanager
def watched(things: Collection[Thing]) -> Iterator[dict[Spot, None]]:
    reads: dict[Spot, None] = {}
    _READS.set(reads)
    for thing in things:
        thing.__class__ = _Watched
    try:
        yield reads
    finally:
        for thing in things:
            thing.__class__ = Thing
