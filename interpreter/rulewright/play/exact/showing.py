"""How a fight stands as far as its players are shown, for telling one position from another."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from rulewright.play.answers import label
from rulewright.play.exact.runner import LegRunner
from rulewright.play.frames import Changing, Frame, Performing, slots_in_order
from rulewright.play.resuming import stages_of
from rulewright.play.things import Thing
from rulewright.program.maneuvers import EVENT, FIGHT
from rulewright.program.nodes import Node
from rulewright.program.operations import TUPLES
from rulewright.program.rules import Slot
from rulewright.roll.trace import UNSET
from rulewright.values.types import Type

_PLAIN = ("integer", "number", "boolean", "ladder", "text")


class Secrets(NamedTuple):
    """What may hold a roll that players are not told."""

    fields: frozenset[str] = frozenset()
    """By name, and conditions among them."""
    steps: frozenset[tuple[str, str]] = frozenset()
    """And inputs, each after the name of its rule or maneuver."""
    untold: frozenset[tuple[str, str]] = frozenset()
    """Steps that the log leaves out, so that only a question in the same formula shows them."""
    formulas: frozenset[Node] = frozenset()
    maneuvers: frozenset[str] = frozenset()
    """Those that have any of these."""
    sources: tuple[str, ...] = ()
    """The names of what the rest follow from."""

    def shows(self, what: Node | tuple[str, Slot], *, is_in_hand: bool = True) -> bool:
        """A formula, or a step of the rule with that name."""
        if isinstance(what, Node):
            return what not in self.formulas
        key = what[0], step_name(what[1])
        return key not in self.steps and (is_in_hand or key not in self.untold)


NO_SECRETS = Secrets()


def step_name(slot: Slot) -> str:
    return slot.label.rpartition("previous.")[2]


def plain(value: Any) -> Any:
    """With names in place of things."""
    if isinstance(value, Thing):
        return value.name
    return tuple(map(plain, value)) if value.__class__ in TUPLES else value


class Sight(NamedTuple):
    runner: LegRunner
    secrets: Secrets
    forgotten: Collection[tuple[str, int]]
    in_full: bool
    """With what would be no use in advice to a reader, too."""

    def state_in_words(self, frames: Sequence[Frame]) -> dict[str, dict[str, str]]:
        """By fighter; then the fight itself, and each maneuver that is running, with its steps so far."""
        runner = self.runner
        state = {one.name: dict(self._fields_of(one)) for one in runner.cast.values()}
        state.setdefault(FIGHT, dict(self._fields_of(runner.fight)))
        is_veiled = False
        for depth, frame in enumerate(reversed(frames)):
            if isinstance(frame, Performing):
                maneuver = runner.compiled.by_id[frame.maneuver].maneuver
                # Which effect is running, and what that has started, may turn on a secret.
                is_veiled |= maneuver.name in self.secrets.maneuvers
                effect = [] if is_veiled else _effect(runner, frame)
                state[str(depth) if self.in_full else maneuver.name] = dict([*effect, *self._steps(frame)])
            elif self.in_full and isinstance(frame, Changing):
                is_secret = frame.place.partition(".")[2] in self.secrets.fields
                state[str(depth)] = {} if is_secret else {frame.place: repr(plain(frame.value))}
        return state

    def _steps(self, frame: Performing) -> Iterator[tuple[str, str]]:
        maneuver = self.runner.compiled.by_id[frame.maneuver].maneuver
        slots = map(maneuver.rule.slots.__getitem__, slots_in_order(maneuver))
        for slot, value in zip(slots, frame.values, strict=False):
            if slot.role in ("input", "step") and self.secrets.shows((maneuver.name, slot), is_in_hand=False):
                if not self.in_full:
                    yield from _parts(self.runner, slot.label, value, slot.type)
                elif value is not UNSET and slot.label != EVENT:
                    yield slot.label, repr(plain(value))

    def _fields_of(self, thing: Thing, *, is_held: bool = False) -> Iterator[tuple[str, str]]:
        """Those that play can change, and those of its gear."""
        runner = self.runner
        for name, at, type in runner.compiled.stored(thing.sheet):
            value = thing[at]
            if name in self.secrets.fields or (not is_held and (thing.name, at) in self.forgotten):
                continue
            if self.in_full:
                yield name, repr(plain(value))
            elif at in runner.compiled.varying[thing.sheet]:
                yield name, str(len(value)) if name in runner.live else label(runner, value, type)
            held = value if self.in_full and value.__class__ in TUPLES else [value]
            for number, one in enumerate(() if is_held else held):
                if isinstance(one, Thing) and one.sheet != "fighter":
                    path = f"{name}.{number}" if number else name
                    yield from ((f"{path}.{part}", text) for part, text in self._fields_of(one, is_held=True))
                    if hasattr(one, "moments"):
                        yield f"{path}.clock", repr((one.given_at, sorted(one.moments.items())))


def _effect(runner: LegRunner, frame: Performing) -> list[tuple[str, str]]:
    """The one that is running, or else the next."""
    stages = runner.compiled.stages(frame.maneuver)
    number = frame.stage + stages.at(frame.stage, tuple(value is not UNSET for value in frame.values)).is_idle
    named = stages_of(runner.compiled, stages.move.maneuver)[max(number - 1, 0) :]
    return [("effect", name) for kind, name in named if kind in ("effect", "list", "for", "while")][:1]


def _parts(runner: LegRunner, name: str, value: Any, type: Type) -> Iterator[tuple[str, str]]:
    if value is UNSET or value is None:
        return
    if type.kind in _PLAIN:
        yield name, label(runner, value, type)
    elif type.kind == "result":
        for part, field in runner.compiled.program.records[type].items():
            if field.position is not None:
                yield from _parts(runner, f"{name}.{part}", value[field.position], field.type)
