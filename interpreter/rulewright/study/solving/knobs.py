"""The values to try for a name in a fight, and the one that it has now."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rulewright.ask.typed import formula_text
from rulewright.base.errors import Fault, RulewrightError
from rulewright.check.fights.encounters import identifier
from rulewright.fight.variants import Knob, stem_of
from rulewright.program.rules import rule_id
from rulewright.study.ranges import values_in
from rulewright.study.scenarios import Scenario, Scene
from rulewright.study.solving.scales import Scale, given_scale, heads_scale, open_scale
from rulewright.values.types import Type


def scale_in(scenario: Scenario, name: str, values: str | Sequence[Any] | None) -> Scale:
    book, knob = scenario.knob(name)
    if isinstance(values, str):
        return given_scale(values, values_in(book, name, values, knob.type))
    if values is not None:
        return given_scale(values, [formula_text(name, value) for value in values])
    scene = next(one for one in scenario.scenes if one.knows(name))
    if knob.kind == "count":
        return heads_scale(_heads(scene, knob), book.limits.fighters)
    if knob.kind == "rounds":
        return heads_scale(scene.encounter.lowered.rounds, 8 * scene.encounter.lowered.rounds)
    now = None
    # What cannot be read here is reported by the first fight.
    with suppress(RulewrightError, Fault, LookupError):
        now = _present(scene, name, knob)
    return open_scale(book, name, knob.type, now)


def _members(scene: Scene, knob: Knob) -> list[str]:
    keys = {(side, identifier(key)) for side, key in knob.who}
    return [one for one, side in scene.cast.items() if (side, one) in keys or (side, stem_of(one)) in keys]


def _heads(scene: Scene, knob: Knob) -> int:
    now = scene.standing.now if scene.standing else None
    members = _members(scene, knob)
    return sum(not (now and one in now.cast and now.compiled.is_out(now, now.cast[one])) for one in members)


def _present(scene: Scene, name: str, knob: Knob) -> Any:
    """As a formula holds it. Of a group's field, it is the first one's."""
    engine = scene.encounter.engine
    program = engine.book.program
    if knob.kind == "constant":
        return engine.fast.function(program.rules[rule_id("constant", name)])(engine.fast.quiet_run())
    runner = scene.standing.now if scene.standing else scene.encounter.as_written()[0]
    value: Any = runner.fight if knob.kind == "fight" else runner.cast[_members(scene, knob)[0]]
    type = Type("sheet", "fight" if knob.kind == "fight" else "fighter")
    compiled = runner.compiled
    for part in knob.field.split("."):
        type, position, rule = compiled.program.records[type][part]
        value = (
            compiled.certain.function(compiled.program.rules[rule])(runner, value)
            if rule
            else value[position]
        )
    return value
