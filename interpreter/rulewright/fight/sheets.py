"""How everyone in a fight stands."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.base.errors import Fault
from rulewright.check.places import QUIET
from rulewright.play.carrying import SEAT, places
from rulewright.play.log import LoggedRunner
from rulewright.play.things import Thing
from rulewright.program.rules import rule_id
from rulewright.program.whole import RecordField
from rulewright.report.fight_log import condition_text
from rulewright.values.types import Type

STATUS = "status"


@dataclass(frozen=True, slots=True)
class Sheet:
    """A fighter, or the fight itself, as it stands."""

    name: str
    side: str
    out: bool
    fields: Mapping[str, Any]
    """Stored and derived. Another thing goes by its name, and its own fields follow as `weapon.ammo`."""
    conditions: tuple[str, ...]
    notable: tuple[str, ...]
    """The fields worth showing at a glance: positions, those tagged `status`, and those that have changed."""


def sheet_of(
    engine: Engine, runner: LoggedRunner, thing: Thing, at_start: Mapping[Thing, list[Any]]
) -> Sheet:
    """`at_start` has the fields of the things that the fight was set up with."""
    book, explainer = engine.book, engine.explainer()
    maker = book.program.rules[rule_id("sheet", thing.sheet)]
    fields: dict[str, Any] = {}
    notable: list[str] = []
    conditions: list[str] = []

    def add(owner: Thing, prefix: str) -> None:
        declared = book.model["sheets"][owner.sheet].entries() if owner.sheet in book.model["sheets"] else {}
        for name, shape in book.program.records[Type("sheet", owner.sheet)].items():
            path, at = prefix + name, shape.position
            if at is not None and name in runner.live and name not in declared:
                conditions.extend(prefix + _condition(engine, runner, one) for one in owner[at])
                continue
            if at is None:
                fields[path] = _derived(engine, shape, owner)
            else:
                fields[path] = explainer.value(owner[at], shape.type)
            tags = declared[name].tags if name in declared else []
            changed = at is not None and owner in at_start and owner[at] != at_start[owner][at]
            is_fighters_own = not prefix and thing.sheet == "fighter" and name in maker.inputs
            is_place = is_fighters_own and name not in SEAT and places(maker, name)
            if STATUS in tags or ((is_place or changed) and QUIET not in tags):
                notable.append(path)
            if at is not None and shape.type.kind == "sheet" and shape.type.name != "fighter" and not prefix:
                add(owner[at], f"{name}.")

    add(thing, "")
    if thing is runner.fight:
        notable = [name for name in notable if name not in ("fighters", "order", "waiting")]
        return Sheet(thing.name, "", False, fields, tuple(conditions), tuple(notable))
    return Sheet(thing.name, fields["side"], bool(fields["out"]), fields, tuple(conditions), tuple(notable))


def _derived(engine: Engine, shape: RecordField, thing: Thing) -> Any:
    """None where it cannot be worked out, such as the first of an empty list."""
    assert shape.rule
    try:
        value = engine.fast.function(engine.book.program.rules[shape.rule])(engine.fast.quiet_run(), thing)
    except Fault:
        return None
    return engine.explainer().value(value, shape.type)


def _condition(engine: Engine, runner: LoggedRunner, condition: Thing) -> str:
    record = list(condition)
    record[runner.compiled.fields[condition.sheet]["lasts"]] = runner.time_left(condition)
    return condition_text(runner, engine.explainer(), condition.sheet, record)
