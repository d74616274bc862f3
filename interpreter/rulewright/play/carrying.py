"""Carries fighters out of one fight and into another, whose books may differ.

What is carried is plain data: each thing's fields by name, with words and dice by name too, and references to
other things by number, so that two fields which held one thing still do.
"""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any

from rulewright.base.errors import Fault
from rulewright.check.records import FIGHTER
from rulewright.play.state import State
from rulewright.play.storing import pool_data, pool_from
from rulewright.play.things import Thing
from rulewright.program import operations as ops
from rulewright.program.nodes import Ref
from rulewright.program.rules import Rule, rule_id
from rulewright.roll.trace import UNSET
from rulewright.values.dice import Pool, Roll
from rulewright.values.types import Type

Carried = dict[str, Any]
"""`things`, in which the fight comes first; `fighters`, their numbers; `same_place`; and any `notes`."""

SEAT = ("side_number", "number_in_side")
_NEVER_CARRIED = ("round", "fighters", "order", "waiting")


def pack(state: State, fighters: Sequence[Thing], *, same_place: bool) -> Carried:
    """In the `same_place`, fighters keep their positions, and the fight its lists, such as a map."""
    program = state.compiled.program
    numbers = {thing: number for number, thing in enumerate([state.fight, *fighters])}
    waiting = list(numbers)

    def packed(value: Any, type: Type) -> Any:
        if value is None:
            return None
        if type.kind == "sheet":
            thing = state.adopt(value, type.name)
            if thing not in numbers:
                numbers[thing] = len(numbers)
                waiting.append(thing)
            return numbers[thing]
        if type.kind == "list":
            # Those who stay behind drop out of lists, but a condition still knows its source.
            return [packed(item, type.item) for item in value if type.item != FIGHTER or item in fighters]
        if type.is_record:
            fields = program.records[type].items()
            return {name: packed(value[field.position], field.type) for name, field in fields}
        if isinstance(value, Pool):
            return pool_data(value)
        if isinstance(value, Roll):
            return [list(value.faces), value.flat, dict(value.symbols)]
        if type.kind == "ladder":
            return program.ladders[type.name][value]
        return str(value) if type.kind == "number" else value

    things = []
    for thing in waiting:
        fields = {
            name: [str(type), packed(thing[position], type)]
            for name, position, type in state.compiled.stored(thing.sheet)
            if thing is not state.fight or _travels(state, name, type, same_place)
        }
        is_in_force = thing in state.live.get(thing.sheet, ())
        clock = {"given_at": str(thing.given_at), "moments": thing.moments} if is_in_force else None
        things.append({"sheet": thing.sheet, "name": thing.name, "fields": fields, "clock": clock})
    return {"things": things, "fighters": list(range(1, len(fighters) + 1)), "same_place": same_place}


def _travels(state: State, name: str, type: Type, same_place: bool) -> bool:
    return name not in _NEVER_CARRIED and (same_place or type.kind != "list" or name in state.live)


class _Unreadable(Exception):
    pass


class Unpacking:
    """`notes` says what the new books had no place for."""

    def __init__(self, state: State, carried: Carried, sides: Sequence[str], given: Collection[str]) -> None:
        """`given` names the fields of the fight that its encounter sets, which are not carried over."""
        self._state = state
        self._compiled = state.compiled
        self._carried = carried
        self._things: dict[int, Thing] = {0: state.fight}
        self._sides = list(sides)
        self._given = given
        self._in_force: list[tuple[Thing, Mapping[str, Any]]] = []
        self.notes: dict[str, None] = dict.fromkeys(carried.get("notes", ()))

    def unpack(self) -> None:
        state, packed = self._state, self._carried["things"]
        names = {packed[number]["name"] for number in self._carried["fighters"]}
        at = self._compiled.fields["fight"]["fighters"]
        replaced = [one for one in state.fighters if one.name in names or self._carried["same_place"]]
        for live in state.live.values():
            live[:] = [condition for condition in live if state.field(condition, "holder") not in replaced]
        state.fight[at] = tuple(fighter for fighter in state.fighters if fighter not in replaced)
        for number in self._carried["fighters"]:
            self._shell(number)
        for number in self._carried["fighters"]:
            self._build(number)
            state.fight[at] += (self._things[number],)
            state.cast[packed[number]["name"]] = self._things[number]
        by_side = sorted(state.fighters, key=lambda fighter: self._side_number(state.field(fighter, "side")))
        state.fight[at] = tuple(by_side)
        for name, value in self._fields(0).items():
            if name not in self._given:
                position = self._compiled.fields["fight"][name]
                state.fight[position] = state.fight[position] + value if name in state.live else value
        for condition, clock in self._in_force:
            condition.given_at, condition.moments = Fraction(clock["given_at"]), dict(clock["moments"])
            if "time" in self._given:
                time_then = Fraction(packed[0]["fields"]["time"][1])
                condition.given_at += state.field(state.fight, "time") - time_then
            state.put_in_force(condition)

    def _side_number(self, side: str) -> int:
        if side not in self._sides:
            self._sides.append(side)
        return self._sides.index(side) + 1

    def _shell(self, number: int) -> Thing:
        packed = self._carried["things"][number]
        thing = self._things[number] = Thing()
        thing.sheet, thing.name = packed["sheet"], packed["name"]
        return thing

    def _fields(self, number: int) -> dict[str, Any]:
        packed = self._carried["things"][number]
        types = {name: type for name, _, type in self._compiled.stored(packed["sheet"])}
        fields = {}
        for name, (written, value) in packed["fields"].items():
            try:
                type = types.get(name)
                if type is None or written not in (str(type), "integer" if type.kind == "number" else ""):
                    raise _Unreadable
                fields[name] = self._value(value, type)
            except _Unreadable:
                if value not in ([], None):
                    note = f"{packed['name']}.{name} is left behind: these books have no place for its value"
                    self.notes[note] = None
        return fields

    def _build(self, number: int) -> None:
        thing, state = self._things[number], self._state
        maker = self._compiled.program.rules[rule_id("sheet", thing.sheet)]
        fields = self._fields(number)
        if thing.sheet == FIGHTER.name and not self._carried["same_place"]:
            fields = {name: value for name, value in fields.items() if not places(maker, name)}
            allies = sum(state.field(other, "side") == fields["side"] for other in state.fighters)
            fields |= dict(zip(SEAT, (self._side_number(fields["side"]), allies + 1), strict=True))
        for name, given in maker.inputs.items():
            if given.required and name not in fields:
                message = f"'{thing.name}' cannot be carried over: it has no '{name}'"
                raise Fault("missing-input", message, "give that field a default")
        # Others that it refers to may not be built yet, so its sheet is shown none of them.
        later = {
            name: fields.pop(name)
            for name, _, type in self._compiled.holding[thing.sheet]
            if type.item == FIGHTER and name in fields
        }
        arguments = [fields.get(name, () if name in later else UNSET) for name in maker.inputs]
        thing.extend(self._compiled.rolling.function(maker)(state, *arguments))
        for name, position, type in self._compiled.holding[thing.sheet]:
            if name in later:
                thing[position] = later[name]
            elif name not in fields and thing[position]:
                thing[position] = state.adopted(thing[position], type)
        if clock := self._carried["things"][number]["clock"]:
            self._in_force.append((thing, clock))

    def _value(self, value: Any, type: Type) -> Any:
        program = self._compiled.program
        if value is None:
            return None
        if type.kind == "sheet":
            if value not in self._things:
                self._shell(value)
                self._build(value)
            return self._things[value]
        if type.kind == "list":
            return tuple(self._value(item, type.item) for item in value)
        if type.is_record:
            fields = program.records[type]
            if value.keys() != fields.keys():
                raise _Unreadable
            return tuple(self._value(value[name], field.type) for name, field in fields.items())
        if type.kind == "pool":
            try:
                return pool_from(value, program)
            except KeyError:
                raise _Unreadable from None
        if type.kind == "roll":
            return Roll(tuple(value[0]), value[1], tuple(sorted(value[2].items())))
        if type.kind == "ladder":
            if value not in program.ladders[type.name]:
                raise _Unreadable
            return program.ladders[type.name].index(value)
        return ops.sized(self._state, Fraction(value)) if type.kind == "number" else value


def places(maker: Rule, field: str) -> bool:
    """Whether a fighter's field says where they stand: its default rests on their seat."""
    default = maker.slots[maker.inputs[field].slot].body
    nodes = maker.reach(default) if default else ()
    return field in SEAT or any(isinstance(node, Ref) and node.slot in SEAT for node in nodes)
