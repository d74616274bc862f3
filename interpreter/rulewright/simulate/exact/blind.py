"""A fight as one side knows it, where some of its rolls are not shown.

A position here is all those of the fight that the side cannot tell apart, each with how likely it is by what they
have been shown so far. They must take the same option in all, so no play of this graph can peek.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from math import fsum

from rulewright.base.errors import Fault
from rulewright.play.exact.graph import Chance, Decided, Decision, Step, WatchedGraph, Way

Doubt = dict[int, float]
"""The fight's positions, with their chances."""

_PLACES = 13
"""Chances that agree to so many are the same but for rounding."""
_LEAST, _MOST_WORK = 1e-16, 5_000_000
"""On the way to the next decision or round. What is left then goes into the bound."""
_WORK_A_WAY, _WORK_A_LOOK = 4, 600
_BYTES_A_WAY, _BYTES_A_VIEW = 200, 2_000


class BlindGraph:
    """Its even positions are the fight's own, where the side knows which it is in. Its odd ones are doubts."""

    def __init__(self, fight: WatchedGraph) -> None:
        self._fight = fight
        self._doubts: list[tuple[Doubt, bool]] = []
        """Each with whether it is at a decision."""
        self._numbers: dict[Hashable, int] = {}
        self._steps: dict[int, Step | None] = {}
        self._views: dict[Hashable, int] = {}
        self._seen: dict[int, int] = {}
        self._work = self._ways = 0
        self.has_guessed = False
        """Whether any decision so far was made in doubt."""

    @property
    def work(self) -> int:
        return self._fight.work + self._work

    @property
    def size(self) -> int:
        return self._fight.size + self._ways * _BYTES_A_WAY + len(self._views) * _BYTES_A_VIEW

    def state_at(self, position: int) -> Mapping[str, Mapping[str, str]]:
        number, is_in_doubt = divmod(position, 2)
        return self._fight.state_at(next(iter(self._doubts[number][0])) if is_in_doubt else number)

    def step(self, position: int) -> Step:
        number, is_in_doubt = divmod(position, 2)
        if is_in_doubt:
            doubt, is_asked = self._doubts[number]
            return self._decision(doubt) if is_asked else Chance(list(self._onward(doubt)))
        step = self._steps.get(number) or self._fight.step(number)
        if isinstance(step, Decision):
            return step._replace(options=[one._replace(to=2 * one.to) for one in step.options])
        if isinstance(step, Decided):
            return step
        if len(step.ways) == 1 or all(self._fight.is_open(way.to) for way in step.ways):
            return Chance([Way(2 * to, rounds, chance) for to, rounds, chance in step.ways])
        return Chance(list(self._onward({number: 1.0})))

    def _step(self, position: int) -> Step | None:
        """None if the book fails there, which it does again once that is followed by itself."""
        if position not in self._steps:
            step = None
            with suppress(Fault):
                step = self._fight.step(position)
            self._steps[position] = step
            self._ways += 1 + (len(step.ways) if isinstance(step, Chance) else 4)
        return self._steps[position]

    def _decision(self, doubt: Doubt) -> Decision:
        self.has_guessed = True
        asked = [step for step in map(self._step, doubt) if isinstance(step, Decision)]
        options = []
        for at, option in enumerate(asked[0].options):
            after: Doubt = defaultdict(float)
            for step, chance in zip(asked, doubt.values(), strict=True):
                after[step.options[at].to] += chance
            options.append(option._replace(to=self._number(after, is_asked=False)))
        return asked[0]._replace(options=options)

    def _number(self, doubt: Doubt, *, is_asked: bool) -> int:
        if len(doubt) == 1:
            return 2 * next(iter(doubt))
        whole = fsum(doubt.values())
        shares = {position: doubt[position] / whole for position in sorted(doubt)}
        key = is_asked, tuple(shares), tuple([round(share, _PLACES) for share in shares.values()])
        self._work += _WORK_A_WAY * len(doubt)
        if key not in self._numbers:
            self._numbers[key] = 2 * len(self._doubts) + 1
            self._doubts.append((shares, is_asked))
            self._ways += 2 + len(doubt)
        return self._numbers[key]

    def _view(self, position: int, asked: Decision) -> int:
        """The prompt suggests what the policies take, so that is seen too."""
        if position not in self._seen:
            menu = asked.who, asked.subject, asked.usual, *(option.label for option in asked.options)
            view = menu, self._fight.view_at(position)
            self._seen[position] = self._views.setdefault(view, len(self._views))
            self._work += _WORK_A_LOOK
        return self._seen[position]

    def _onward(self, doubt: Doubt) -> Iterator[Way]:
        """Until the side is next asked, or a round begins, or nothing is hidden any more."""
        is_open, until = self._fight.is_open, self.work + _MOST_WORK
        stopped: dict[tuple[int, int | None], Doubt] = defaultdict(lambda: defaultdict(float))
        """By the rounds that have begun, or else the view."""
        is_any_hidden = False
        while doubt and self.work < until:
            # While only some have anything to hide, the others wait: they may all be in the open soon.
            moving = {one for one in doubt if is_any_hidden or not is_open(one)} or set(doubt)
            further: Doubt = defaultdict(float, {one: doubt[one] for one in doubt.keys() - moving})
            for position in moving:
                step, chance = self._step(position), doubt[position]
                if isinstance(step, Decision):
                    stopped[0, self._view(position, step)][position] += chance
                    is_any_hidden |= not is_open(position)
                elif not isinstance(step, Chance):
                    yield Way(2 * position, 0, chance)
                elif chance > _LEAST:
                    for to, rounds, share in step.ways:
                        (stopped[rounds, None] if rounds else further)[to] += chance * share
                        is_any_hidden |= bool(rounds) and not is_open(to)
                    self._work += _WORK_A_WAY * len(step.ways)
            self._work += _WORK_A_WAY * len(doubt)
            doubt = further
            if not is_any_hidden and all(map(is_open, doubt)):
                yield from (Way(2 * position, 0, chance) for position, chance in doubt.items())
                break
        for (rounds, view), alike in stopped.items():
            if all(map(is_open, alike)):
                yield from (Way(2 * position, rounds, chance) for position, chance in alike.items())
            elif chance := fsum(alike.values()):
                yield Way(self._number(alike, is_asked=view is not None), rounds, chance)
