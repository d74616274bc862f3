"""Goes through all that may still be played, from the start or from any frames."""

from collections.abc import Sequence
from typing import Any

from rulewright.play.exact.forgetting.facts import (
    ANY,
    STRANGER,
    UNREAD,
    WHOLE,
    Field,
    View,
    members,
)
from rulewright.play.exact.forgetting.maneuvers import Performer
from rulewright.play.exact.forgetting.summaries import Summary
from rulewright.play.frames import Frame, Performing
from rulewright.play.moves import FIRST_INPUT
from rulewright.play.resuming import stages_of
from rulewright.program.maneuvers import (
    ACTOR,
    FIGHT,
    WHOLE_FIGHT,
)

Stack = tuple[Any, ...]
"""For each frame, innermost first: a maneuver's id, its stage and its actor's name; or else the frame's class."""


class Future(Performer):
    """A cell that is `supposed` is taken to look like its value at any glance, but not to equal it."""

    def read(self, record: Any, field: Field, view: View = WHOLE) -> Any:
        cells, glance = self.facts.cells_of(record, field), self.facts.glances.get(field, UNREAD)
        if cells not in self.supposed:
            return super().read(record, field, view)
        if view.joined(glance) != glance:
            super().read(record, field, view)
            return ANY
        self.then(Summary(sorts=cells, peeks=cells))
        return self.supposed[cells]

    def rest_of(self, stack: Stack) -> None:
        """With no frames, the fight is either yet to start or over."""
        frames, self._early_writes = [], -1
        for at, frame in enumerate(stack):
            if isinstance(frame, tuple):
                maneuver = self._compiled.by_id[frame[0]].maneuver
                actor = self.facts.cast.get(frame[2], STRANGER) if frame[2] else ANY
                given = {FIGHT: self.facts.fight, **({ACTOR: actor} if maneuver.has_actor else {})}
                scope = self.enter(maneuver.rule, given, is_blind=True)
                kind, name = stages_of(self._compiled, maneuver)[frame[1] - 1]
                if kind in maneuver.listeners:
                    # The triggers that are running read its steps only when they need them.
                    self._event(maneuver.listeners[kind], scope)
                frames.append((maneuver, scope, kind, name, at > 0 and isinstance(stack[at - 1], tuple)))
        for maneuver, scope, kind, name, is_in_do in frames:
            names = [effect.name for effect in maneuver.effects]
            ends = {"cost": -1, "before": -1, "gifts": -1, "after": len(names)}
            start = ends[kind] if kind in ends else names.index(name)
            if kind in ("effect", "for", "while") and not is_in_do:
                with self.maybe():
                    self._act(maneuver.effects[start], scope, is_under_way=True)
            if kind in ("list", "for"):
                with self.maybe():
                    self._guarded(maneuver.effects[start], scope)
            self._stages(maneuver, scope, start + (kind in ("effect", "list", "for")))
        if not stack:
            with self.maybe():
                self.perform(self.program.maneuvers[WHOLE_FIGHT], {})
        for fighter in members(self.read(self.facts.fight, self._fighters)):
            self._is_out(fighter)
        self.writes &= self._early_writes | self.peeks
        # The runner may look at these at any time.
        for field in (self._fighters, self.facts.field("fighter", "side")):
            self.reads |= self.apart(self.read, ANY, field).reads


def stack_of(frames: Sequence[Frame]) -> Stack:
    at = FIRST_INPUT - 1
    return tuple(
        [
            (one.maneuver, one.stage, len(one.values) > at and getattr(one.values[at], "name", None))
            if isinstance(one, Performing)
            else one.__class__
            for one in frames
        ]
    )
