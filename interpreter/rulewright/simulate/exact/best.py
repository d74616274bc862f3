"""How one side can best play a fight."""

from rulewright.base.limits import Limits
from rulewright.play.exact.graph import Graph
from rulewright.simulate.exact.results import BestPlay


class BestFight:
    """It keeps what it has found, so that it can be stopped at any moment and still answer."""

    def __init__(
        self, graph: Graph, side: str, limits: Limits, rounds_left: int, first_round: int = 0
    ) -> None:
        """The graph's decisions are those of `side`. The rest is as for `ExactFight`."""
        raise NotImplementedError

    def work(self) -> None:
        """Reports progress. Raises `Fault` if the book fails."""
        raise NotImplementedError

    def best_play(self) -> BestPlay:
        """At any time. It reports no progress."""
        raise NotImplementedError
