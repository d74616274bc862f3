"""The graph of a fight that is under way, which may stand between two positions with some of its dice thrown."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations_with_replacement, islice, product
from math import factorial, prod
from typing import Any

from rulewright.play.exact.fights import FightGraph
from rulewright.play.exact.graph import Chance, Decision, Option, Step, Way
from rulewright.play.position import Position
from rulewright.play.stepping import Choosing, Throwing
from rulewright.roll.sources import AGAIN
from rulewright.study.midfight.forks import Fork, Script
from rulewright.study.midfight.standing import Standing

_MOST_WAYS = 50_000
"""Of one handful. The rest go into the bound."""
_WORK_A_WAY, _WORK_A_PLAY, _BYTES_A_WAY = 10, 2_000, 250


def _ways_to_fall(throwing: Throwing) -> Iterator[tuple[list[int], float]]:
    """No formula can tell the order of like dice, except in which of them explodes into what."""
    sides, count = Counter(throwing.handful.faces), throwing.handful.count
    whole = sides.total() ** count
    if throwing.subject.endswith(AGAIN):
        for faces in product(sides, repeat=count):
            yield list(faces), prod(map(sides.__getitem__, faces)) / whole
        return
    for faces in combinations_with_replacement(sides, count):
        orders = factorial(count) // prod(map(factorial, Counter(faces).values()))
        yield list(faces), orders * prod(map(sides.__getitem__, faces)) / whole


class LeadInGraph:
    """Its even positions are scripts of faces and answers, and its odd ones those of the fight that they lead to."""

    def __init__(
        self,
        standing: Standing,
        side: str | None,
        rounds_left: int,
        graph_from: Callable[[Position], FightGraph],
    ) -> None:
        self._standing, self._side, self._rounds_left = standing, side, rounds_left
        self._graph_from = graph_from
        self._fight: FightGraph | None = None
        self._scripts: dict[tuple[Any, ...], int] = {(): 0}
        self._numbered: list[tuple[Any, ...]] = [()]
        self._work = 0

    @property
    def work(self) -> int:
        return self._work + (self._fight.work if self._fight else 0)

    @property
    def size(self) -> int:
        return len(self._numbered) * _BYTES_A_WAY + (self._fight.size if self._fight else 0)

    def step(self, position: int) -> Step:
        number, is_in_the_fight = divmod(position, 2)
        if not is_in_the_fight:
            return self._after(self._numbered[number])
        assert self._fight
        step = self._fight.step(number)
        if isinstance(step, Chance):
            return step._replace(ways=[way._replace(to=2 * way.to + 1) for way in step.ways])
        if isinstance(step, Decision):
            return step._replace(options=[one._replace(to=2 * one.to + 1) for one in step.options])
        return step

    def state_at(self, position: int) -> Mapping[str, Mapping[str, str]]:
        return self._fight.state_at(position // 2) if self._fight and position % 2 else {}

    def _number(self, script: tuple[Any, ...]) -> int:
        if script not in self._scripts:
            self._scripts[script] = 2 * len(self._numbered)
            self._numbered.append(script)
        return self._scripts[script]

    def _after(self, script: tuple[Any, ...]) -> Step:
        self._work += _WORK_A_PLAY
        try:
            reached = self._standing.position_by(Script(script, self._side))
        except Fork as fork:
            return self._fork(script, fork.question)
        self._fight = self._fight or self._graph_from(reached)
        rounds = max(self._rounds_left - reached.rounds_left, 0)
        return Chance([Way(2 * self._fight.number_of(reached) + 1, rounds, 1.0)])

    def _fork(self, script: tuple[Any, ...], asked: Choosing | Throwing) -> Step:
        if isinstance(asked, Choosing):
            options = [Option("", label, self._number((*script, label))) for label in asked.choices]
            return Decision(asked.who, asked.subject, options, list(asked.choices).index(asked.default))
        falls = islice(_ways_to_fall(asked), _MOST_WAYS)
        ways = [Way(self._number((*script, tuple(faces))), 0, chance) for faces, chance in falls]
        self._work += _WORK_A_WAY * len(ways)
        return Chance(ways)
