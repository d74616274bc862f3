"""How a fight stands, in words, for telling one position from another."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from rulewright.play.answers import label
from rulewright.play.exact.runner import LegRunner
from rulewright.play.frames import Frame, Performing, slots_in_order
from rulewright.play.resuming import stages_of
from rulewright.play.things import Thing
from rulewright.program.maneuvers import FIGHT
from rulewright.roll.trace import UNSET
from rulewright.values.types import Type

_PLAIN = ("integer", "number", "boolean", "ladder", "text")


def state_in_words(
    runner: LegRunner, frames: Sequence[Frame], forgotten: Collection[tuple[str, int]]
) -> dict[str, dict[str, str]]:
    """By fighter; then the fight itself, and each maneuver that is running, with its steps so far."""
    state = {one.name: dict(_fields(runner, one, forgotten)) for one in runner.cast.values()}
    state.setdefault(FIGHT, dict(_fields(runner, runner.fight, ())))
    for frame in frames:
        if isinstance(frame, Performing):
            maneuver = runner.compiled.by_id[frame.maneuver].maneuver
            slots = map(maneuver.rule.slots.__getitem__, slots_in_order(maneuver))
            steps = [
                part
                for slot, value in zip(slots, frame.values, strict=False)
                if slot.role in ("input", "step")
                for part in _parts(runner, slot.label, value, slot.type)
            ]
            state.setdefault(maneuver.name, dict([*_effect(runner, frame), *steps]))
    return state


def _effect(runner: LegRunner, frame: Performing) -> list[tuple[str, str]]:
    """The one that is running, or else the next."""
    stages = runner.compiled.stages(frame.maneuver)
    number = frame.stage + stages.at(frame.stage, tuple(value is not UNSET for value in frame.values)).is_idle
    named = stages_of(runner.compiled, stages.move.maneuver)[max(number - 1, 0) :]
    return [("effect", name) for kind, name in named if kind in ("effect", "list", "for", "while")][:1]


def _fields(
    runner: LegRunner, thing: Thing, forgotten: Collection[tuple[str, int]], is_gear: bool = False
) -> Iterator[tuple[str, str]]:
    """Those that play can change, and those of its gear."""
    for name, at, type in runner.compiled.stored(thing.sheet):
        value = thing[at]
        if (thing.name, at) in forgotten:
            continue
        if at in runner.compiled.varying[thing.sheet]:
            yield name, str(len(value)) if name in runner.live else label(runner, value, type)
        if isinstance(value, Thing) and value.sheet != "fighter" and not is_gear:
            yield from ((f"{name}.{part}", text) for part, text in _fields(runner, value, (), is_gear=True))


def _parts(runner: LegRunner, name: str, value: Any, type: Type) -> Iterator[tuple[str, str]]:
    if value is UNSET or value is None:
        return
    if type.kind in _PLAIN:
        yield name, label(runner, value, type)
    elif type.kind == "result":
        for part, field in runner.compiled.program.records[type].items():
            if field.position is not None:
                yield from _parts(runner, f"{name}.{part}", value[field.position], field.type)
