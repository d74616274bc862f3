"""Sees that a maneuver's answer can no longer change, so that the rest of it need not be followed.

Someone is down, say, and nothing that may yet be done can raise them.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf
from typing import Any

from rulewright.check.chance import paid_from
from rulewright.play.exact.legs import Legs
from rulewright.play.exact.points import Point
from rulewright.play.exact.ranges import ANY, Range, Ranging, either, range_of
from rulewright.play.frames import Frame, Offered, Performing
from rulewright.play.moves import Move
from rulewright.play.runner import Arguments
from rulewright.play.things import Thing
from rulewright.program.maneuvers import OLD_VALUE, THING, Do, Maneuver, Offer, Set, formulas_in
from rulewright.program.nodes import Node
from rulewright.program.rules import Rule, reach_through_calls
from rulewright.roll.trace import UNSET

_WORK_A_LOOK = 2_000

Writes = dict[tuple[str, int], list[tuple[Rule, Node | None]]]
"""By sheet and position: each formula that the field may be set to, or None where it may become anything."""


class Settling:
    def __init__(self, legs: Legs, move: Move, arguments: Arguments, frames: Sequence[Frame]) -> None:
        """`frames` are finished before the maneuver is made."""
        self._legs, self._move, self._frames = legs, move, frames
        self._compiled, rule = legs.runner.compiled, move.maneuver.rule
        # A step may have been worked out already, from fields that have since changed.
        self._slots: dict[str, Any] = dict.fromkeys(rule.slots, ANY)
        for given, value in zip(rule.inputs.values(), arguments, strict=True):
            if value is not UNSET and not legs.world.refers(value):
                self._slots[given.slot] = value
        self._found: dict[int, dict[int, Point | None]] = {}
        self._futures: dict[tuple[Thing, int, Any], Any] = {}

    def settle(self, position: int) -> tuple[int, Point | None]:
        for mask, found in self._found.items():
            if position & mask in found:
                return mask, found[position & mask]
        legs, rule = self._legs, self._move.maneuver.rule
        legs.spend(_WORK_A_LOOK)
        legs.load(position)
        legs.world.cells.read = 0
        answer = Ranging(self._move.program, self._future).value(rule, rule.result, dict(self._slots))
        mask, end = legs.world.cells.read, None if isinstance(answer, Range) else legs.ending(answer)
        self._found.setdefault(mask, {})[position & mask] = end
        return mask, end

    def _if_fixed(self, record: Any, at: int) -> Any:
        return ANY if isinstance(record, Thing) and (record.sheet, at) in self._writes else record[at]

    def _future(self, record: Any, at: int) -> Any:
        """All that a field may come to, from what it is now."""
        if (fixed := self._if_fixed(record, at)) is not ANY or range_of(now := record[at]) is ANY:
            return fixed
        if (record, at, now) not in self._futures:
            before, values = None, now
            while values != before:
                before = values
                for rule, node in self._writes[record.sheet, at]:
                    ranging = Ranging(self._move.program, self._if_fixed)
                    known = {**ranging.inputs_of(rule), THING: record, OLD_VALUE: values}
                    values = _widened(
                        values, either(values, ranging.value(rule, node, known) if node else ANY)
                    )
            self._futures[record, at, now] = values
        return self._futures[record, at, now]

    @cached_property
    def _writes(self) -> Writes:
        program = self._move.program
        found: Writes = {}
        for maneuver in self._maneuvers():
            rule = maneuver.rule
            roots = [*formulas_in(maneuver.effects), rule.result]
            roots += [node for one in maneuver.listeners.values() for node in one.reads.values()]
            paid = filter(None, map(paid_from, reach_through_calls(program.rules, rule, *roots)))
            for place in (*maneuver.costs, *paid):
                found.setdefault((place.sheet, place.position), []).append((rule, None))
            for action in (effect.action for effect in maneuver.effects if isinstance(effect.action, Set)):
                found.setdefault((action.place.sheet, action.place.position), []).append(
                    (rule, action.value.node)
                )
        for condition in program.conditions.values():
            found[condition.kept_in.sheet, condition.kept_in.position] = []
        return found

    def _maneuvers(self) -> Iterator[Maneuver]:
        """All that may be run."""
        compiled, program = self._compiled, self._move.program
        with_policies = {move for own in self._legs.runner.policies.values() for move in own}

        def picked(names: Sequence[str]) -> list[Maneuver]:
            moves = [compiled.moves[name] for name in names]
            return [move.maneuver for move in moves if move.maneuver.policy or move in with_policies]

        def triggers(cause: Any) -> list[Maneuver]:
            return [program.maneuvers[name] for one in cause.listeners.values() for name in one.triggers]

        waiting = [self._move.maneuver, *(move.maneuver for move in compiled.follow_ups.values())]
        waiting += [one for field in program.watched.values() for one in triggers(field)]
        for frame in self._frames:
            if isinstance(frame, Performing):
                waiting.append(compiled.by_id[frame.maneuver].maneuver)
            elif isinstance(frame, Offered):
                waiting += picked(frame.maneuvers)
        seen = set()
        while waiting:
            if (maneuver := waiting.pop()) not in seen:
                seen.add(maneuver)
                yield maneuver
                waiting += triggers(maneuver)
                for action in (effect.action for effect in maneuver.effects):
                    if isinstance(action, Do):
                        waiting.append(program.maneuvers[action.maneuver])
                    elif isinstance(action, Offer):
                        waiting += picked(action.maneuvers)


def _widened(old: Any, new: Any) -> Any:
    """An end that has moved may move again."""
    if new == old:
        return old
    old = range_of(old)
    return Range(old.low if new.low == old.low else -inf, old.high if new.high == old.high else inf)
