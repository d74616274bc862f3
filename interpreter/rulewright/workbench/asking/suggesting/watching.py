"""Notes which fields of some things a book's compiled formulas read."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from rulewright.play.things import Thing

Spot = tuple[Thing, int]
"""A thing, and the position of a field."""


class _Watched(Thing):
    __slots__ = ()
    reads: dict[Spot, None]

    def __getitem__(self, position: Any) -> Any:
        if isinstance(position, int):
            _Watched.reads[self, position] = None
        return super().__getitem__(position)


@contextmanager
def watched(things: Collection[Thing]) -> Iterator[dict[Spot, None]]:
    _Watched.reads = {}
    for thing in things:
        thing.__class__ = _Watched
    try:
        yield _Watched.reads
    finally:
        for thing in things:
            thing.__class__ = Thing
