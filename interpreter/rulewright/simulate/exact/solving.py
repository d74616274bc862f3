"""How a fight ends under the book's policies."""

from rulewright.base.limits import Limits
from rulewright.play.exact.graph import Graph
from rulewright.simulate.exact.results import Settled


class ExactFight:
    """It keeps what it has found, so that it can be stopped at any moment and still answer."""

    def __init__(self, graph: Graph, limits: Limits, rounds_left: int, first_round: int = 0) -> None:
        """At position 0, `rounds_left` more rounds may begin, and `fight.round` is `first_round`."""
        raise NotImplementedError

    def work(self) -> None:
        """Reports progress. Raises `Fault` if the book fails, with how likely that is in its message."""
        raise NotImplementedError

    def settled(self) -> Settled:
        """At any time. It reports no progress."""
        raise NotImplementedError
