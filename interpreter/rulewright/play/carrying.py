"""Carries fighters out of one fight and into another, whose books may differ.

What is carried is plain data: each thing's fields by name, with words and dice by name too, and references to
other things by number, so that two fields which held one thing still do.

A fighter may be *laid over* their namesake in the new fight. Then they keep only what their own fight changed, and
take the rest from the namesake, who has any advance that was written since. So does their gear, piece by piece.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any

from rulewright.base.errors import Fault
from rulewright.check.records import FIGHTER
from rulewright.play.sheets import SEAT
from rulewright.play.state import State
from rulewright.play.storing import pool_data, pool_from
from rulewright.play.things import Thing
from rulewright.program import operations as ops
from rulewright.program.rules import rule_id
from rulewright.program.totals import Offsets, offsets_of, totals_of
from rulewright.roll.trace import UNSET
from rulewright.values.dice import Pool, Roll
from rulewright.values.types import NUMBER, Type
from rulewright.values.words import fighter_words, name_words

Carried = dict[str, Any]
"""`things`, in which the fight comes first; `fighters`, their numbers; `same_place`; any `notes`; and the names of those
who are `joining`, where all others of the new encounter give way."""
Field = tuple[str, str]
"""A sheet, and one of its fields."""

_NEVER_CARRIED = ("round", "fighters", "order", "waiting")


def belongings(state: State, fighter: Thing) -> dict[str, Thing]:
    """The fighter and their gear, by labels that mean the same pieces in another fight."""
    found, waiting = {"": fighter}, [fighter]
    seen: Counter[str] = Counter()
    for owner in waiting:
        for _, position, type in state.compiled.holding[owner.sheet]:
            is_gear = type.innermost != FIGHTER and type.innermost.name not in state.live
            held = owner[position] if type.of else [owner[position]]
            for thing in held if is_gear else ():
                if isinstance(thing, Thing) and thing not in waiting:
                    seen[kind := f"{thing.sheet} {thing.name}"] += 1
                    found[f"{kind} {seen[kind]}"] = thing
                    waiting.append(thing)
    return found


def pack(
    state: State,
    fighters: Sequence[Thing],
    *,
    same_place: bool,
    unchanged: Mapping[Thing, Collection[str]] | None = None,
    fleeting: Collection[Field] = (),
) -> Carried:
    """In the `same_place`, fighters keep their positions, and the fight its lists, such as a map.

    Those who are in `unchanged` are to be laid over their namesakes. With `fleeting` they all are, and they leave
    those fields behind, with the fight's own.
    """
    program = state.compiled.program
    laid_over = [one for one in fighters if fleeting or one in (unchanged or ())]
    likes = {thing: [one.name, label] for one in laid_over for label, thing in belongings(state, one).items()}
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

    things: list[dict[str, Any]] = []
    for thing in waiting:
        fields = {
            name: [str(type), packed(thing[position], type)]
            for name, position, type in state.compiled.stored(thing.sheet)
            if (thing.sheet, name) not in fleeting
            and (thing is not state.fight or (not fleeting and _travels(state, name, type, same_place)))
        }
        clock = None
        if thing in state.live.get(thing.sheet, ()):
            clock = {"given_at": str(thing.given_at), "moments": thing.moments}
        if clock and fleeting:
            # The next fight has a clock of its own.
            clock, fields["lasts"][1] = {"moments": {}}, packed(state.time_left(thing), NUMBER)
        things.append({"sheet": thing.sheet, "name": thing.name, "fields": fields, "clock": clock})
        if offsets := offsets_of(thing):
            types = program.records[Type("sheet", thing.sheet)]
            things[-1]["offsets"] = {name: packed(by, types[name].type) for name, by in offsets}
        if thing in likes:
            things[-1] |= {"like": likes[thing], "unchanged": sorted((unchanged or {}).get(thing, ()))}
    return {"things": things, "fighters": list(range(1, len(fighters) + 1)), "same_place": same_place}


def change_sides(carried: Carried, old: str, new: str) -> None:
    for side in (carried["things"][number]["fields"]["side"] for number in carried["fighters"]):
        side[1] = new if side[1] == old else side[1]


def change_names(carried: Carried, names: Mapping[str, str]) -> None:
    """Of fighters who are to be laid over others."""
    for thing in carried["things"]:
        if like := thing.get("like"):
            like[0] = names[like[0]]
    for thing in (carried["things"][number] for number in carried["fighters"]):
        thing["name"] = names[thing["name"]]


def _travels(state: State, name: str, type: Type, same_place: bool) -> bool:
    return name not in _NEVER_CARRIED and (same_place or type.kind != "list" or name in state.live)


def _whose(owner: str, field: str) -> str:
    return f"{fighter_words(owner)}'s {name_words(field)}"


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
        self._namesakes: dict[int, Thing] = {}
        """The things of the new fight that carried ones are laid over."""
        self._sides = list(sides)
        self._given = given
        self._in_force: list[tuple[Thing, Mapping[str, Any]]] = []
        self.is_whole = True
        self.notes: dict[str, None] = dict.fromkeys(carried.get("notes", ()))

    def unpack(self) -> None:
        state, packed = self._state, self._carried["things"]
        names = {packed[number]["name"] for number in self._carried["fighters"]}
        is_same_place, joining = self._carried["same_place"], self._carried.get("joining", ())
        at = self._compiled.fields["fight"]["fighters"]
        replaced = [
            one for one in state.fighters if one.name in names or (is_same_place and one.name not in joining)
        ]
        gear = {one.name: belongings(state, one) for one in replaced}
        for number, thing in enumerate(packed):
            owner, label = thing.get("like", ("", ""))
            if (namesake := gear.get(owner, {}).get(label)) is not None:
                self._namesakes[number] = namesake
        state.fight[at] = tuple(fighter for fighter in state.fighters if fighter not in replaced)
        for number in self._carried["fighters"]:
            self._shell(number)
        for number in self._namesakes:
            self._thing(number)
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
        self._put_in_force([one for one in replaced if one not in state.fighters])
        state.was_restored([*self._things.values()])

    def _put_in_force(self, gone: Sequence[Thing]) -> None:
        state, now = self._state, self._state.field(self._state.fight, "time")
        for name, live in state.live.items():
            holders = [state.field(condition, "holder") for condition in live]
            live[:] = [
                condition
                for condition, holder in zip(live, holders, strict=True)
                if holder not in gone and condition in state.field(holder, name)
            ]
            for condition in live:
                condition.given_at = now
        for condition, clock in self._in_force:
            condition.given_at, condition.moments = (
                Fraction(clock.get("given_at", now)),
                dict(clock["moments"]),
            )
            if "time" in self._given and "given_at" in clock:
                condition.given_at += now - Fraction(self._carried["things"][0]["fields"]["time"][1])
            state.put_in_force(condition)

    def _side_number(self, side: str) -> int:
        if side not in self._sides:
            self._sides.append(side)
        return self._sides.index(side) + 1

    def _shell(self, number: int) -> None:
        packed = self._carried["things"][number]
        thing = self._things[number] = self._namesakes.get(number, Thing())
        thing.sheet, thing.name = packed["sheet"], packed["name"]

    def _thing(self, number: int) -> Thing:
        if number not in self._things:
            self._shell(number)
            self._build(number)
        return self._things[number]

    def _fields(self, number: int) -> dict[str, Any]:
        packed = self._carried["things"][number]
        types = {name: type for name, _, type in self._compiled.stored(packed["sheet"])}
        unchanged = packed["unchanged"] if number in self._namesakes else ()
        fields = {}
        for name, (written, value) in (pair for pair in packed["fields"].items() if pair[0] not in unchanged):
            try:
                type = types.get(name)
                if type is None or written not in (str(type), "integer" if type.kind == "number" else ""):
                    raise _Unreadable
                fields[name] = self._value(value, type)
            except _Unreadable:
                if value not in ([], None):
                    note = f"{_whose(packed['name'], name)} is left behind: these books have no place for its value."
                    self.notes[note], self.is_whole = None, False
        return fields

    def _build(self, number: int) -> None:
        thing, state = self._things[number], self._state
        maker = self._compiled.program.rules[rule_id("sheet", thing.sheet)]
        fields, is_laid_over = self._fields(number), number in self._namesakes
        if thing.sheet == FIGHTER.name and not self._carried["same_place"]:
            fields = {name: value for name, value in fields.items() if not self._compiled.is_place(name)}
            if not is_laid_over:
                allies = sum(state.field(other, "side") == fields["side"] for other in state.fighters)
                fields |= dict(zip(SEAT, (self._side_number(fields["side"]), allies + 1), strict=True))
        offsets = offsets_of(thing) if is_laid_over else self._offsets(number)
        if is_laid_over:
            fields = {name: thing[at] for name, at in self._compiled.fields[thing.sheet].items()} | fields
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
        thing[:] = self._compiled.remaker(thing.sheet)(state, *arguments, offsets)
        for name, position in self._compiled.fields[thing.sheet].items():
            if fields.get(name, thing[position]) != thing[position]:
                self.notes[f"{_whose(thing.name, name)} has been brought within its bounds."] = None
        for name, position, type in self._compiled.holding[thing.sheet]:
            if name in later:
                thing[position] = later[name]
            elif name not in fields and thing[position]:
                thing[position] = state.adopted(thing[position], type)
        if clock := self._carried["things"][number]["clock"]:
            self._in_force.append((thing, clock))

    def _offsets(self, number: int) -> Offsets:
        packed = self._carried["things"][number]
        types = totals_of(self._compiled.program.rules[rule_id("sheet", packed["sheet"])])
        offsets = packed.get("offsets", {}).items()
        return Offsets((name, self._value(by, types[name])) for name, by in offsets if name in types)

    def _value(self, value: Any, type: Type) -> Any:
        program = self._compiled.program
        if value is None:
            return None
        if type.kind == "sheet":
            if self._carried["things"][value]["sheet"] not in self._compiled.fields:
                raise _Unreadable
            return self._thing(value)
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
