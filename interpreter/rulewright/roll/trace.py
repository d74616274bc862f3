"""Records how a roll went, for `report.explainer` to tell."""

from dataclasses import dataclass, field
from typing import Any

from rulewright.base.limits import Limits
from rulewright.program.nodes import Node, Row
from rulewright.program.rules import Rule, Slot
from rulewright.roll.runs import Run
from rulewright.roll.sources import RandomDice, Source
from rulewright.values.dice import Die, Pool, Roll, Thrown, roll_of

_MOST_EVENTS = 40_000

UNSET: Any = type("Unset", (), {"__reduce__": lambda self: "UNSET", "__module__": __name__})()
"""A slot that has not been worked out."""


@dataclass(slots=True, eq=False)
class Traced:
    """A slot or a marked node, and what it gave."""

    what: Slot | Node
    value: Any = UNSET
    within: list["Traced"] = field(default_factory=list)
    calls: list["Visit"] = field(default_factory=list)
    thrown: Thrown | None = None
    took: bool | None = None
    """Which way a branch went."""


@dataclass(slots=True, eq=False)
class Visit:
    """One call of a rule."""

    rule: Rule
    given: dict[str, Any]
    """The arguments, by slot."""
    root: Traced
    """What happened outside any slot."""
    passes: list[list[Traced]] = field(default_factory=lambda: [[]])
    """The slots of each pass of `repeat`, in the order they were finished."""
    updates: list[tuple[tuple[Any, ...], int]] = field(default_factory=list)
    """After each pass but the last: the new inputs, and how many of the root's events had happened."""
    row: Row | None = None
    column: str = ""
    """Where a second key picked one."""


class PoolSource:
    """A source that takes all of a pool at once, and may look at what it is thrown for."""

    def throw(self, die: Die, count: int, name: str, limits: Limits) -> Thrown:
        return []

    def throw_pool(self, tracer: "Tracer", pool: Pool, name: str) -> Thrown:
        raise NotImplementedError


class Tracer(Run):
    """Serves code that was compiled with a trace, and takes its faces from any source."""

    __slots__ = ("_room", "interrupted", "open_events", "open_visits", "source", "top")

    def __init__(self, limits: Limits, source: Source) -> None:
        self.limits = limits
        self.work = limits.steps
        self.source = source
        self.restart()

    def restart(self) -> None:
        self.top: list[Visit] = []
        """The calls that no other call made."""
        self.open_events: list[Traced] = []
        self.open_visits: list[Visit] = []
        """The calls that have not returned, outermost first."""
        self.interrupted = 0
        """How many of those have nothing to do with what is being worked out, since the GM has stepped in."""
        self._room = _MOST_EVENTS

    @property
    def truncated(self) -> bool:
        """A very long roll is followed to its end, but only its beginning is kept."""
        return self._room < 0

    def enter(self, rule: Rule, *arguments: Any) -> None:
        slots = (given.slot for given in rule.inputs.values())
        given = {slot: value for slot, value in zip(slots, arguments, strict=True) if value is not UNSET}
        visit = Visit(rule, given, Traced(rule.result))
        if self._has_room():
            (self.open_events[-1].calls if self.open_events else self.top).append(visit)
        self.open_visits.append(visit)
        self.open_events.append(visit.root)

    def leave(self, value: Any) -> Any:
        self.open_visits.pop()
        self.open_events.pop().value = value
        return value

    def begin(self, what: Slot | Node) -> None:
        self.open_events.append(Traced(what))

    def end(self, _begun: None, value: Any) -> Any:
        event = self.open_events.pop()
        event.value = value
        if self._has_room():
            is_slot = isinstance(event.what, Slot)
            (self.open_visits[-1].passes[-1] if is_slot else self.open_events[-1].within).append(event)
        return value

    def take(self, value: Any) -> Traced:
        """Like `end`, for an event that the caller keeps."""
        event = self.open_events.pop()
        event.value = value
        return event

    def make_room(self) -> None:
        self._room = _MOST_EVENTS

    def took(self, test: bool) -> bool:
        self.open_events[-1].took = test
        return test

    def found(self, row: Row) -> None:
        visit = self.open_visits[-1]
        visit.row, visit.column = (visit.row, row.label) if visit.row else (row, "")

    def next_pass(self, *updates: Any) -> None:
        if self._has_room():
            visit = self.open_visits[-1]
            visit.passes.append([])
            visit.updates.append((updates, len(visit.root.within)))

    def _has_room(self) -> bool:
        self._room -= 1
        return self._room >= 0

    def throw(self, pool: Pool) -> Roll:
        name = "" if isinstance(self.source, RandomDice) else self._purpose()
        # This holds even a `PoolSource` to the limits.
        thrown = self.thrown(pool, self.source, name)
        if isinstance(self.source, PoolSource) and any(count > 0 for _, count in pool.dice):
            thrown = self.source.throw_pool(self, pool, name)
        self.open_events[-1].thrown = thrown
        self._room -= len(thrown) // 8
        return roll_of(thrown, pool.flat)

    def _purpose(self) -> str:
        return ", ".join(slot.label for _, slot in self.in_hand() if slot)

    def in_hand(self) -> list[tuple[Visit, Slot | None]]:
        """Each call with the step that it is working on, outermost first."""
        found: list[tuple[Visit, Slot | None]] = []
        visits = {visit.root: visit for visit in self.open_visits}
        for event in self.open_events:
            if event in visits:
                found.append((visits[event], None))
            elif found and isinstance(event.what, Slot) and event.what.label != "result":
                found[-1] = found[-1][0], event.what
        return found[self.interrupted :]
