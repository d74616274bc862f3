"""A fight as numbered positions, each of which is left by chance, by a decision, or not at all."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, Protocol

DECLINING = "-"
"""Stands for the maneuver of the option not to react."""


class Way(NamedTuple):
    to: int
    rounds: int
    """How many rounds begin on the way."""
    chance: float


class Chance(NamedTuple):
    ways: Sequence[Way]
    """They add up to less than 1 where the tail of a throw has been cut, or its odds were too big."""


class Option(NamedTuple):
    maneuver: str
    """Empty for passing, and for the answers to a `choose`."""
    label: str
    """As a player would answer."""
    to: int


class Decision(NamedTuple):
    """The side that plays its best has two options or more. No round begins on the way to any."""

    who: str
    subject: str
    """What a `choose` asks. Empty for an offer."""
    options: Sequence[Option]
    usual: int
    """The index of the one that the policies take."""


class Decided(NamedTuple):
    victors: tuple[str, ...]
    """The sides that are standing."""


Step = Chance | Decision | Decided


class Graph(Protocol):
    """It starts at position 0, and knows nothing of the limit of rounds."""

    @property
    def work(self) -> int:
        """What has been spent so far, in the units of `odds.costs`."""

    @property
    def size(self) -> int:
        """About how many bytes it holds."""

    def step(self, position: int) -> Step:
        """Worked out afresh at each call. Raises `Fault` if the book fails there."""

    def state_at(self, position: int) -> Mapping[str, Mapping[str, str]]:
        """In words: the fields that play can change, by whose they are; and by maneuver, the steps so far."""


class WatchedGraph(Graph, Protocol):
    """It knows what the side that decides is shown."""

    def is_open(self, position: int) -> bool:
        """Whether nothing there can be hidden from them."""

    def view_at(self, position: int) -> Hashable:
        """All that they are shown at a decision, but for its options."""
