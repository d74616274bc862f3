"""What a maneuver that has come to some stage may yet read of its own inputs and steps."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from rulewright.play.frames import slots_in_order
from rulewright.play.moves import FIRST_INPUT, Move, Moves
from rulewright.play.resuming import stages_of
from rulewright.program.fields import Fields, Wanted, fields_read
from rulewright.program.maneuvers import Maneuver, WorkOut, formulas_in
from rulewright.program.nodes import Node

_NOTHING: Fields = frozenset()
_GOES_ON = ("for", "while", "before", "after")
"""The kinds of stage that read more once something that they have started is over."""


def roots_by_stage(compiled: Moves, maneuver: Maneuver) -> list[list[Wanted]]:
    """Stage 0 has what may be read at any time."""
    rule, effects = maneuver.rule, {effect.name: effect for effect in maneuver.effects}
    found: list[list[Wanted]] = [[(rule.result, None)]]
    for kind, name in stages_of(compiled, maneuver):
        nodes: Iterable[Node] = ()
        if kind in ("before", "after"):
            nodes = maneuver.listeners["before" if kind == "before" else "after"].reads.values()
        elif kind == "list":
            nodes = formulas_in(effects[name].each)
        elif kind in ("effect", "for", "while"):
            nodes = formulas_in(effects[name]._replace(each=None))
        action = effects[name].action if kind in ("effect", "for", "while") else None
        unread = action.step.node if isinstance(action, WorkOut) and action.step.node.type.is_record else None
        found.append([(node, _NOTHING if node is unread else None) for node in nodes])
    return found


@dataclass(frozen=True, slots=True, eq=False)
class Stage:
    """A maneuver that has begun one of its stages. All that differ only in what will not be read are one object."""

    of: "Stages"
    number: int
    kept: dict[int, Fields]
    """By their place among a frame's values, with what may be read from each."""
    is_idle: bool
    """Whether it reads nothing more until its next stage."""


class Stages:
    def __init__(self, compiled: Moves, move: Move) -> None:
        self.move, maneuver = move, move.maneuver
        self._rule, self._roots = maneuver.rule, roots_by_stage(compiled, maneuver)
        self._named = [("mark", ""), *stages_of(compiled, maneuver)]
        self.kinds = [kind for kind, _ in self._named]
        self.slots = slots_in_order(maneuver)
        self._records = {
            key for key, one in self._rule.slots.items() if one.type.is_record and one.type.kind != "sheet"
        }
        lists = [effect.name for effect in maneuver.effects if effect.each]
        self._lists = {name: at for at, name in enumerate(lists, len(self.slots))}
        self.size = len(self.slots) + len(lists)
        self.first = min(FIRST_INPUT, len(self._rule.inputs))
        """So many values are always kept, since the runner reads them."""
        self.endings = {ending.condition for ending in maneuver.listeners["after"].endings}
        self.counts_from = self.kinds.index("gifts") if self.endings else len(self.kinds)
        """From this stage on, a condition that is given is too new for those endings."""
        self.judged_at = (
            self._named.index(("before", "triggers")) if maneuver.listeners["before"].triggers else 0
        )
        """Up to this stage, its requirements may be tried again, with its inputs and without its costs."""
        self.pays_until = max([self.judged_at, *(at for at, kind in enumerate(self.kinds) if kind == "cost")])
        self._stages: dict[object, Stage] = {}
        self._reads: dict[tuple[Stage, int], list[int]] = {}

    def at(self, number: int, is_set: tuple[bool, ...]) -> Stage:
        if (number, is_set) not in self._stages:
            kept = self._read(number, len(self.kinds) - 1, {at for at, one in enumerate(is_set) if one})
            stage = Stage(self, number, kept, self.kinds[number] not in _GOES_ON)
            self._stages[number, is_set] = self._stages.setdefault((number, frozenset(kept.items())), stage)
        return self._stages[number, is_set]

    def read_between(self, start: Stage, end: int) -> list[int]:
        if (start, end) not in self._reads:
            self._reads[start, end] = list(self._read(start.number, end, start.kept))
        return self._reads[start, end]

    def _read(self, start: int, end: int, is_set: Collection[int]) -> dict[int, Fields]:
        numbers = range(start + (self.kinds[start] not in _GOES_ON), end + 1)
        roots = [root for number in numbers for root in self._roots[number]]
        known = {key: at for at, key in enumerate(self.slots) if at in is_set}
        read = fields_read(self._rule, roots + self._roots[0] * (end == len(self.kinds) - 1), known)
        # A thing is kept as itself, and only a record has fields to leave out.
        found = {at: read[key] if key in self._records else None for key, at in known.items() if key in read}
        if self.judged_at in numbers and self.judged_at:
            found |= {at: None for at in range(len(self._rule.inputs)) if at in is_set}
        if self.kinds[start] == "for":
            found[self._lists[self._named[start][1]]] = None
        return {at: fields for at, fields in found.items() if at >= self.first}
