"""Readies a maneuver that is made on its own, among the fighters that its inputs name."""

from collections.abc import Iterator
from typing import Any

from rulewright.check.fights.trials import TrialFight
from rulewright.play.moves import Move
from rulewright.play.runner import Runner
from rulewright.play.things import Thing, holds_things
from rulewright.program.maneuvers import EVENT, FIGHT
from rulewright.roll.trace import UNSET
from rulewright.values.types import Type


def set_up_for(runner: Runner, move: Move, setup: TrialFight) -> list[Any]:
    """Sets the fight up, and gives the maneuver's arguments."""
    runner.set_up()
    make = runner.compiled.link(setup.encounter.program, setup.arguments)
    made = zip(setup.names, make(runner, runner.fight, None, *runner.fighters), strict=True)
    inputs = move.maneuver.rule.inputs
    named = {name: _in_play(runner, value, inputs[name].type) for name, value in made}
    named = {FIGHT: runner.fight, EVENT: None, **named}
    return [named.get(name, UNSET) for name in move.positions]


def _in_play(runner: Runner, value: Any, type: Type) -> Any:
    """A record that is given stands for its like in a fighter's hands. Failing that, it joins the fight."""
    if not holds_things(type) or isinstance(value, Thing):
        return value
    if type.of:
        return tuple(_in_play(runner, item, type.item) for item in value)
    held = (thing for fighter in runner.fighters for thing in _held(runner, fighter))
    alike = (thing for thing in held if thing.sheet == type.name and as_record(runner, thing) == tuple(value))
    own = next(alike, None)
    return runner.adopt(value, type.name) if own is None else own


def _held(runner: Runner, holder: Thing) -> Iterator[Thing]:
    for _, position, _ in runner.compiled.holding[holder.sheet]:
        value = holder[position]
        yield from (
            one for one in (value if isinstance(value, tuple) else (value,)) if isinstance(one, Thing)
        )


def as_record(runner: Runner, value: Any) -> Any:
    """Gear as plain values. A fighter or a condition may lead back to its holder, and so stays a thing."""
    if isinstance(value, Thing) and (value.sheet == "fighter" or value.sheet in runner.live):
        return value
    if isinstance(value, Thing) or type(value) is tuple:
        return tuple(as_record(runner, part) for part in value)
    return value
