"""The orders in which to go over a chain as it stands."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain as joined

from rulewright.simulate.exact.chain import ROUND, START, Chain
from rulewright.simulate.tally import Ending

_DONE = 1 << 62


class Layout:
    def __init__(self, chain: Chain) -> None:
        chain.shorten()
        self.chain = chain
        self.order: list[int] = []
        """All that can be come to. A node is before those that it leads to within a round, unless by a loop."""
        self.loops: set[int] = set()
        """Where a way leads back with no round begun."""
        self._sort()
        self.ranks = [0] * len(chain.kinds)
        for rank, node in enumerate(self.order):
            self.ranks[node] = rank
        self.forwards = [node for node in self.order if chain.kinds[node] <= ROUND]
        """Those that lead anywhere."""
        self.backwards = self.forwards[::-1]
        self.ends: dict[Ending, list[int]] = {}
        for node, ending in chain.endings.items():
            self.ends.setdefault(ending, []).append(node)
        self.ways_in = [0] * len(chain.kinds)
        for node, count in Counter(
            joined.from_iterable(chain.ways[node][0] for node in self.forwards)
        ).items():
            self.ways_in[node] = count
        self.size = sum(self.ways_in)
        chain.spend(10 * len(self.order) + 2 * self.size)

    def _sort(self) -> None:
        kinds, ways, order = self.chain.kinds, self.chain.ways, self.order
        is_seen, is_done, roots = bytearray(len(kinds)), bytearray(len(kinds)), [START]
        stack: list[tuple[int, Iterator[int]]] = [(-1, iter(roots))]
        while stack:
            for to in stack[-1][1]:
                if is_seen[to]:
                    if not is_done[to]:
                        self.loops.add(to)
                    continue
                is_seen[to] = True
                if kinds[to] < ROUND:
                    stack.append((to, iter(ways[to][0])))
                    break
                roots += ways[to][0]
                is_done[to] = True
                order.append(to)
            else:
                node, _ = stack.pop()
                if stack:
                    is_done[node] = True
                    order.append(node)
        order.reverse()

    @cached_property
    def groups(self) -> list[tuple[list[int], bool]]:
        """The nodes that lead anywhere, each group after all that it leads to, with whether it leads back into itself."""
        groups: list[tuple[list[int], bool]] = []
        for group in self._components():
            if len(group) > 1 or group[0] in self.chain.ways[group[0]][0]:
                groups.append((sorted(group, key=self.ranks.__getitem__, reverse=True), True))
            elif groups and not groups[-1][1]:
                groups[-1][0].extend(group)
            else:
                groups.append((group, False))
        self.chain.spend(12 * len(self.backwards) + self.size)
        return groups

    def _components(self) -> Iterator[list[int]]:
        """Tarjan's strongly connected components, with no recursion."""
        ways = self.chain.ways
        low = [0 if kind <= ROUND else _DONE for kind in self.chain.kinds]
        if low[START]:
            return
        low[START], open_nodes, stack = 1, [START], [(START, 1, iter(ways[START][0]))]
        while stack:
            node, number, further = stack[-1]
            for to in further:
                if not low[to]:
                    open_nodes.append(to)
                    low[to] = len(open_nodes)
                    stack.append((to, low[to], iter(ways[to][0])))
                    break
                if low[to] < low[node]:
                    low[node] = low[to]
            else:
                stack.pop()
                if low[node] < number:
                    low[stack[-1][0]] = min(low[stack[-1][0]], low[node])
                    continue
                group = open_nodes[number - 1 :]
                del open_nodes[number - 1 :]
                for member in group:
                    low[member] = _DONE
                yield group

    @cached_property
    def sources(self) -> dict[int, list[int]]:
        """For each node, those that lead to it."""
        sources: dict[int, list[int]] = {}
        for node in self.backwards:
            for to in self.chain.ways[node][0]:
                if to in sources:
                    sources[to].append(node)
                else:
                    sources[to] = [node]
        self.chain.spend(2 * self.size)
        return sources

    def leading_to(self, goals: Iterable[int], can_go: Callable[[int, int], bool]) -> set[int]:
        """The goals, and all from which one can be come to."""
        queue = list(goals)
        found = set(queue)
        for to in queue:
            for node in self.sources.get(to, ()):
                if node not in found and can_go(node, to):
                    found.add(node)
                    queue.append(node)
        self.chain.spend(5 * len(found) + self.size)
        return found
