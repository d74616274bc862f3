"""Makes one list from another, a run of like members at a time, where each member may throw dice of its own."""

from collections import Counter
from collections.abc import Sequence
from math import lcm
from typing import Any

from rulewright.odds.terms import Term, const
from rulewright.odds.whole.forms import VOID, Form, Unsuited, high_of
from rulewright.odds.whole.frames import Frame, Frames, Script
from rulewright.odds.whole.lists import Run, Runs
from rulewright.odds.work import Weights

_MOST_MEMBERS = 400
_MOST_FALLS = 4_000

Way = tuple[tuple[Any, Any, Any], Any]
"""Whether a member passes the test, what it is sorted by and what it becomes; and its fault."""
_Die = tuple[tuple[tuple[Way, int], ...], int]
"""Each way with its weight, and their total."""
_LEFT_OUT = False, None, None


def _has_several(die: _Die) -> bool:
    return sum([way[0] is not _LEFT_OUT for way, _ in die[0]]) > 1


class Comprehension:
    def __init__(self, running: Frames, term: Term, frame: Frame) -> None:
        self._running, self._frame = running, frame
        (self._bit, self._sorts), self._body = term.data, term.parts[1:]

    def of(self, source: Runs) -> Runs:
        running, runs, is_shuffled = self._running, source.runs, source.is_shuffled
        is_fresh = any(part.fresh for part in self._body)
        if is_fresh and runs and not any(part.free & self._bit for part in self._body):
            runs, is_shuffled = [(None, source.size)], False
        ways: list[tuple[Way, Any]] = []
        shuffled: dict[_Die, Any] = {}
        for member, times in runs:
            if not is_fresh or times == 1:
                ways.append((self._way(member), times))
            elif running.one_by_one or running.script:
                if high_of(times) > _MOST_MEMBERS:
                    raise Unsuited
                there = [running.add(running.test(times, at, None)) for at in range(1, high_of(times) + 1)]
                ways += [(self._way(member), one) for one in there if one != 0]
            elif _has_several(die := self._as_die(member)):
                # The order is lost in any case, so members that throw alike are thrown together.
                shuffled[die] = running.add(shuffled.get(die, 0), times)
            else:
                ways += self._thrown(*die, times)
        for die, times in shuffled.items():
            ways += self._thrown(*die, times)
        made = []
        for ((passes, key, value), code), times in ways:
            if code != 0:
                running.risk(code, running.test(times, 1, None))
            if (count := running.choice(passes, times, 0)) != 0:
                made.append((key, value, count))
        are_all_kept = all(way[0][0] is True for way, _ in ways)
        size = source.size if are_all_kept else running.add(*[count for _, _, count in made])
        runs = self._in_order(made) if self._sorts else [one[1:] for one in made]
        return Runs(runs, size, is_shuffled or bool(shuffled))

    @classmethod
    def of_rolls(cls, running: Frames, rolls: Sequence[Term], frame: Frame) -> Runs:
        """For a list that is written out roll by roll. Those that are alike are thrown together."""
        always = const(True, rolls[0].span)
        each = [
            cls(running, Term("each", (0, False), (always, always, always, roll), roll.span), frame)
            for roll in rolls
        ]
        dice = Counter([one._as_die(None) for one in each])
        runs = []
        for die, times in dice.items():
            for ((_, _, value), code), count in each[0]._thrown(*die, times):
                if code != 0:
                    raise Unsuited  # It has gone over a limit.
                runs.append((value, count))
        return Runs(runs, len(rolls), is_shuffled=True)

    def _way(self, member: Any) -> Way:
        found, code = self._running.guarded(self._worked_out, member)
        return _LEFT_OUT if found is VOID else found, code

    def _worked_out(self, member: Any) -> tuple[Any, Any, Any]:
        running, frame, (test, order, item) = self._running, self._frame, self._body
        frame.variables[self._bit] = member
        passes = running.truth(running.value(test, frame))
        key, value = running.only_if(passes, order, frame), running.only_if(passes, item, frame)
        return _LEFT_OUT if key is VOID or value is VOID else (passes, key, value)

    def _as_die(self, member: Any) -> _Die:
        """Each copy of a member throws the same dice, so the ways that they fall are the faces of one larger die."""
        script = self._running.script = Script()
        falls: list[tuple[Way, int, int]] = []
        while not falls or script.advance():
            falls.append((self._way(member), script.weight, script.total))
            if len(falls) > _MOST_FALLS:
                raise Unsuited
        self._running.script = None
        total = lcm(*[total for _, _, total in falls])
        weights: Weights = {}
        for way, weight, own_total in falls:
            weights[way] = weights.get(way, 0) + weight * (total // own_total)
        return tuple(weights.items()), total

    def _thrown(self, ways: tuple[tuple[Way, int], ...], total: int, times: Any) -> list[tuple[Way, Any]]:
        faces, weights = [way[0][2] for way, _ in ways], [weight for _, weight in ways]
        counts, _ = self._running.counts_of(faces, weights, total, times)
        return [(way, count) for (way, _), count in zip(ways, counts, strict=True)]

    def _in_order(self, made: list[tuple[Any, Any, Any]]) -> list[Run]:
        running = self._running
        keys = [running.single(key) for key, _, _ in made]
        if Form not in map(type, keys):
            return [made[at][1:] for at in sorted(range(len(made)), key=keys.__getitem__)]
        runs = []
        for case in sorted({case for key in keys for case in running.few_cases(key) if case is not VOID}):
            for key, (_, value, count) in zip(keys, made, strict=True):
                runs.append((value, running.choice(running.same(key, case, as_lists=False), count, 0)))
            running.pay()
        return runs
