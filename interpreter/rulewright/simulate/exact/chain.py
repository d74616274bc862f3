"""As much of a graph as has been followed, in the form that is quickest to go over again and again."""

from math import fsum
from typing import NamedTuple

from rulewright.base.errors import Fault
from rulewright.base.limits import Limits
from rulewright.base.progress import worked
from rulewright.play.exact.graph import Chance, Decided, Decision, Graph, Way
from rulewright.simulate.tally import DRAW, Ending, win

CHANCE, DECISION, ROUND, UNFOLLOWED, ENDED, FAULTY, CUT = range(7)
"""The kinds of node. Only those up to `ROUND`, at which a round begins, lead anywhere."""
TAILS, START = 0, 1
"""The one node of the kind `CUT`, to which go the chances that the graph leaves out; and position 0."""

Ways = tuple[tuple[int, ...], tuple[float, ...]]
"""Nodes and their chances. A decision has a node for each option, and no chances."""

_NOWHERE: Ways = (), ()
_SURE = (1.0,)
_ROUNDING = 1e-15
_LONGEST_RUN = 50
# These count what the passes over the chain hold, too.
_BYTES_A_NODE, _BYTES_A_ROW, _BYTES_A_WAY, _BYTES_AN_OPTION = 300, 400, 24, 200


class Menu(NamedTuple):
    who: str
    subject: str
    options: tuple[tuple[str, str], ...]
    """The maneuver and the label of each."""
    usual: int


class Chain:
    """Positions that surely follow one another share a node. It is sound whenever it is interrupted."""

    def __init__(self, graph: Graph, limits: Limits, rounds_left: int, most_work: int) -> None:
        self.graph, self.limits, self.rounds_left, self.most_work = graph, limits, rounds_left, most_work
        self.kinds = bytearray([CUT, UNFOLLOWED])
        self.ways = [_NOWHERE, _NOWHERE]
        self.positions = [-1, 0]
        self.menus: dict[int, Menu] = {}
        self.endings: dict[int, Ending] = {}
        self.faults: dict[int, Fault] = {}
        self.followed = 0
        """Positions, of which a node may have several."""
        self.unfollowed = 1
        self.task = "following the fight's positions"
        self.is_reporting = True
        self._nodes = {0: START}
        self._rounds: dict[int, int] = {}
        self._links: dict[int, int] = {}
        self._chances: dict[tuple[float, ...], tuple[float, ...]] = {}
        self._menus: dict[Menu, Menu] = {}
        self._graph_work, self._bytes = graph.work, 0
        self.spent = 0

    def spend(self, work: int) -> None:
        self.spent += work
        if self.is_reporting:
            worked(self.task, work, min(self.spent, self.most_work), self.most_work)

    @property
    def is_full(self) -> bool:
        return self.graph.size + self._bytes + _BYTES_A_NODE * len(self.kinds) > self.limits.exact_memory

    def follow(self, node: int) -> None:
        try:
            step = self._step(node)
        except Fault as fault:
            self.faults[node] = fault.with_traceback(None)
            kind = FAULTY
        else:
            kind = self._keep(node, step)
        self.kinds[node] = kind
        self.unfollowed -= 1
        count = len(self.ways[node][0])
        self._bytes += _BYTES_A_ROW + _BYTES_A_WAY * count
        before, self._graph_work = self._graph_work, self.graph.work
        self.spend(self._graph_work - before + 30 + 6 * count)

    def _step(self, node: int) -> Chance | Decision | Decided:
        run = 0
        while True:
            step = self.graph.step(self.positions[node])
            self.followed += 1
            run += 1
            if not isinstance(step, Chance) or len(step.ways) != 1 or run == _LONGEST_RUN:
                return step
            to, rounds, chance = step.ways[0]
            if rounds or chance != 1 or to in self._nodes:
                return step
            self._nodes[to], self.positions[node] = node, to

    def _keep(self, node: int, step: Chance | Decision | Decided) -> int:
        if isinstance(step, Decided):
            self.endings[node] = win(step.victors[0]) if len(step.victors) == 1 else DRAW
            return ENDED
        if isinstance(step, Decision):
            menu = Menu(step.who, step.subject, tuple(option[:2] for option in step.options), step.usual)
            if menu not in self._menus:
                self._bytes += _BYTES_AN_OPTION * len(menu.options)
            self.menus[node] = self._menus.setdefault(menu, menu)
            self.ways[node] = tuple([self._node(option.to) for option in step.options]), ()
            return DECISION
        ways = [(self._reached_by(way), way.chance) for way in step.ways if way.chance]
        if (missing := 1 - fsum([chance for _, chance in ways])) > _ROUNDING:
            ways.append((TAILS, missing))
        self._join(node, ways)
        return CHANCE

    def _join(self, node: int, ways: list[tuple[int, float]]) -> None:
        merged: dict[int, float] = {}
        for to, chance in ways:
            merged[to] = merged.get(to, 0.0) + chance
        chances = tuple(merged.values()) if len(merged) > 1 else _SURE
        if chances not in self._chances:
            self._bytes += 100 + 32 * len(chances)
        self.ways[node] = tuple(merged), self._chances.setdefault(chances, chances)
        if len(merged) == 1 and (only := self._past_links(next(iter(merged)))) != node:
            self._links[node] = only

    def _node(self, position: int) -> int:
        if (node := self._nodes.get(position)) is None:
            node = self._nodes[position] = self._add(UNFOLLOWED, _NOWHERE, position)
            self.unfollowed += 1
        return self._past_links(node)

    def _reached_by(self, way: Way) -> int:
        node = self._node(way.to)
        # More would make no difference.
        for _ in range(min(way.rounds, self.rounds_left + 1)):
            if node not in self._rounds:
                self._rounds[node] = self._add(ROUND, ((node,), _SURE), -1)
            node = self._rounds[node]
        return node

    def _add(self, kind: int, ways: Ways, position: int) -> int:
        self.ways.append(ways)
        self.positions.append(position)
        self.kinds.append(kind)
        return len(self.kinds) - 1

    def _past_links(self, node: int) -> int:
        links, last = self._links, node
        while last in links:
            last = links[last]
        while node != last:
            links[node], node = last, links[node]
        return last

    def shorten(self) -> None:
        """Makes every way pass over the nodes that have only one way out."""
        links = self._links.keys()
        for node, (nodes, chances) in enumerate(self.ways):
            if nodes and not links.isdisjoint(nodes):
                further = tuple(map(self._past_links, nodes))
                if self.kinds[node] == CHANCE:
                    self._join(node, list(zip(further, chances, strict=True)))
                else:
                    self.ways[node] = further, chances
        self.spend(2 * len(self.ways))

    def usually(self, node: int) -> Ways:
        """Where the policies go from a decision."""
        return (self.ways[node][0][self.menus[node].usual],), _SURE
