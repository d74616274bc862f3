"""The graph of a fight that is under way, which may stand between two positions with some of its dice thrown."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import islice
from typing import Any

from rulewright.play.exact.fights import FightGraph
from rulewright.play.exact.graph import Chance, Decision, Option, Step, Way
from rulewright.play.exact.showing import Secrets
from rulewright.play.position import Position
from rulewright.play.stepping import Choosing
from rulewright.roll.sources import AGAIN
from rulewright.study.exact.pasts import shown_by, ways_to_fall
from rulewright.study.midfight.forks import Fork, Script
from rulewright.study.midfight.standing import Standing

_MOST_WAYS = 50_000
"""Of one handful. The rest go into the bound."""
_WORK_A_WAY, _WORK_A_PLAY, _BYTES_A_WAY = 10, 2_000, 250


class LeadInGraph:
    """Its even positions are scripts of faces and answers, and its odd ones those of the fight that they lead to.

    A script starts with which of the fight's pasts it goes on from.
    """

    def __init__(
        self,
        pasts: Sequence[tuple[Standing, float]],
        side: str | None,
        secrets: Secrets,
        rounds_left: int,
        graph_from: Callable[[Position], FightGraph],
    ) -> None:
        self._pasts, self._side, self._secrets, self._rounds_left = pasts, side, secrets, rounds_left
        self._views: dict[int, Hashable] = {}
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

    def is_open(self, position: int) -> bool:
        return bool(self._fight and position % 2 and self._fight.is_open(position // 2))

    def view_at(self, position: int) -> Hashable:
        return self._fight.view_at(position // 2) if self._fight and position % 2 else self._views[position]

    def _number(self, script: tuple[Any, ...]) -> int:
        if script not in self._scripts:
            self._scripts[script] = 2 * len(self._numbered)
            self._numbered.append(script)
        return self._scripts[script]

    def _after(self, script: tuple[Any, ...]) -> Step:
        if not script:
            return Chance([Way(self._number((at,)), 0, past[1]) for at, past in enumerate(self._pasts)])
        self._work += _WORK_A_PLAY
        try:
            reached = self._pasts[script[0]][0].position_by(Script(script[1:], self._side))
        except Fork as fork:
            return self._fork(script, fork)
        self._fight = self._fight or self._graph_from(reached)
        rounds = max(self._rounds_left - reached.rounds_left, 0)
        return Chance([Way(2 * self._fight.number_of(reached) + 1, rounds, 1.0)])

    def _fork(self, script: tuple[Any, ...], fork: Fork) -> Step:
        if isinstance(asked := fork.question, Choosing):
            self._views[self._scripts[script]] = shown_by(fork.runner, self._secrets)
            options = [Option("", label, self._number((*script, label))) for label in asked.choices]
            return Decision(asked.who, asked.subject, options, list(asked.choices).index(asked.default))
        # No formula can tell the order of like dice, except in which of them explodes into what.
        dice, in_order = asked.handful, asked.subject.endswith(AGAIN)
        falls = islice(ways_to_fall(dice.faces, dice.count, in_order=in_order), _MOST_WAYS)
        ways = [Way(self._number((*script, tuple(faces))), 0, chance) for faces, chance in falls]
        self._work += _WORK_A_WAY * len(ways)
        return Chance(ways)
