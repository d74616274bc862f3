"""How a fight ends under the book's policies."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import ROUND_DOWN, Context

from rulewright.base.errors import Fault
from rulewright.base.limits import Limits, over_limit
from rulewright.play.exact.graph import Graph
from rulewright.simulate.exact.chain import START, Chain
from rulewright.simulate.exact.following import Flow
from rulewright.simulate.exact.layout import Layout
from rulewright.simulate.exact.playing import POLICIES, Playing
from rulewright.simulate.exact.results import Settled, Shortfall
from rulewright.simulate.exact.sizing import is_hopeless

NEGLIGIBLE = 1e-10

_LEAST_TO_ADD_UP = 3_000_000
_STAGES = (
    *((part, NEGLIGIBLE) for part in (1 / 256, 1 / 64, 1 / 32, 1 / 8, 1 / 4)),
    (3 / 8, 1e-8),
    (7 / 8, 1e-7),
)
"""Up to each part of the work, how much may be left. A further digit is not worth a long wait, and the last part is
kept for adding up."""


class ExactFight:
    """It keeps what it has found, so that it can be stopped at any moment and still answer."""

    def __init__(self, graph: Graph, limits: Limits, rounds_left: int, first_round: int = 0) -> None:
        """At position 0, `rounds_left` more rounds may begin, and `fight.round` is `first_round`."""
        self._chain = Chain(graph, limits, max(rounds_left, 0), limits.exact_work)
        self._first_round = first_round
        self._settled: Settled | None = None

    def work(self) -> None:
        """Reports progress. Raises `Fault` if the book fails, with how likely that is in its message."""
        playing, shortfall = under_policies(self._chain, self._chain.most_work)
        self._settled = playing.settled(self._first_round, shortfall)

    @property
    def spent(self) -> float:
        """The share that has been done, of the most work allowed."""
        return min(self._chain.spent / max(self._chain.most_work, 1), 1.0)

    def settled(self) -> Settled:
        """At any time. It reports no progress."""
        if self._settled:
            return self._settled
        with unreported(self._chain):
            playing = Playing(Layout(self._chain), POLICIES, to_add_up(self._chain, 16))
        return playing.settled(self._first_round, "stopped")


@contextmanager
def unreported(chain: Chain) -> Iterator[None]:
    chain.is_reporting = False
    try:
        yield
    finally:
        chain.is_reporting = True


def to_add_up(chain: Chain, part: int) -> int:
    """What the work may come to in a pass that there is no answer without, given that part of the limit."""
    return chain.spent + max(chain.most_work // part, _LEAST_TO_ADD_UP)


def under_policies(chain: Chain, most_work: int) -> tuple[Playing, Shortfall]:
    flow = Flow(chain, [(START, 1.0, 0)], chain.usually)
    shortfall: Shortfall = ""
    for part, negligible in _STAGES:
        if flow.run(int(most_work * part), negligible):
            break
        if chain.is_full:
            shortfall = "memory"
            break
        if chain.faults:
            raise_faults(chain, Playing(Layout(chain), POLICIES, to_add_up(chain, 16)))
        if part == 1 / 4 and flow.left > 0.99 and is_hopeless(chain, most_work * 3 // 10, most_work):
            shortfall = "hopeless"
            break
    else:
        shortfall = "work"
    playing = Playing(Layout(chain), POLICIES, max(most_work, to_add_up(chain, 3)))
    raise_faults(chain, playing)
    return playing, shortfall


def raise_faults(chain: Chain, playing: Playing, how: str = "") -> None:
    """Raises the likeliest that was come to, if any. `how` says what play that takes."""
    faults = [(fault, playing.stranded(node)) for node, fault in chain.faults.items()]
    faults.append((over_limit(chain.limits, "effects", "this round never seems to end"), playing.endless))
    chances: dict[object, float] = defaultdict(float)
    for fault, chance in faults:
        chances[fault.code, fault.span] += chance
    fault, chance = max(faults, key=lambda one: (one[1] > 0, chances[one[0].code, one[0].span], one[1]))
    if chance:
        share = _at_least(chances[fault.code, fault.span])
        message = f"{fault.message}; {how}at least {share} of fights come to where this can happen"
        raise Fault(fault.code, message, fault.hint, fault.span).mended_by(fault.remedy)


def _at_least(chance: float) -> str:
    percent = Context(prec=2, rounding=ROUND_DOWN).create_decimal(f"{100 * chance:.9e}")
    return f"{percent.normalize():f}%"
