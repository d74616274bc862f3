"""How long work tells its caller how it is getting on."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    """How far the odds have come."""

    step: str
    """What is being worked out, such as "step 'damage' of rule 'attack'"."""
    done: int
    limit: int
    """The most that `done` can come to. Exact odds are usually known long before."""


OnProgress = Callable[[Progress], object]
