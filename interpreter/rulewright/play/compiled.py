"""A book's maneuvers and conditions, compiled as a fight first needs each."""

import ast
from collections.abc import Callable
from functools import cached_property
from typing import Any

from rulewright.base.errors import Fault
from rulewright.play.performing import compile_maneuver
from rulewright.program.maneuvers import Ending, Maneuver, Place
from rulewright.program.rules import Program, Rule, rule_id
from rulewright.roll import code
from rulewright.roll.compiler import Compiler, Function, placing_faults
from rulewright.roll.expressions import Expressions
from rulewright.roll.trace import UNSET
from rulewright.values.types import Type

FIRST_INPUT = 3
"""A move's arguments are the fight, the event, the actor, and then its own inputs."""


class Move:
    """A maneuver that is ready to run. Its functions all take the `Runner` and then its arguments."""

    # Python reads a slot fastest, and these are read for every maneuver that is made.
    __slots__ = ("__dict__", "blanks", "is_quiet", "perform")

    def __init__(self, compiled: "CompiledBook", maneuver: Maneuver, program: Program | None = None) -> None:
        self._compiled = compiled
        self._program = program or compiled.program
        self.maneuver = maneuver
        self.name = maneuver.name
        self.is_quiet = maneuver.quiet
        self.perform: Function = self._compile_and_perform
        self.positions = {name: position for position, name in enumerate(maneuver.rule.inputs)}
        self.blanks = (UNSET,) * (len(self.positions) - FIRST_INPUT)

    def _function(self, rule: Rule | None) -> Function | None:
        return self._compiled.certain.function(rule) if rule else None

    def _compile_and_perform(self, *arguments: Any) -> Any:
        self.perform = compile_maneuver(self._compiled, self, self._program)
        return self.perform(*arguments)

    @cached_property
    def admit(self) -> Function | None:
        return self._function(self.maneuver.admit)

    @cached_property
    def policy(self) -> Function | None:
        return self._function(self.maneuver.policy)

    @cached_property
    def most(self) -> Function | None:
        return self._function(self.maneuver.most)

    @cached_property
    def options(self) -> tuple[tuple[int, Function], ...]:
        """The position of each input that has a `from`, and the function that lists it."""
        certain = self._compiled.certain
        return tuple(
            (self.positions[name], certain.function(rule)) for name, rule in self.maneuver.options.items()
        )


class Watch:
    """An entry of a condition's `until`, ready to run."""

    def __init__(self, certain: Compiler, ending: Ending) -> None:
        self.condition, self.name = ending.condition, ending.name
        self.when = certain.function(ending.when) if ending.when else None
        self.times = certain.function(ending.times) if ending.times else None


class CompiledBook:
    def __init__(self, certain: Compiler, rolling: Compiler) -> None:
        """`certain` compiles what holds no chance, and `rolling` the rest, with a trace or without."""
        self.program = program = certain.program
        self.certain = certain
        self.rolling = rolling
        self.expressions = rolling.expressions
        self.moves = {name: Move(self, maneuver) for name, maneuver in program.maneuvers.items()}
        self.aftermaths = {
            name: Move(self, condition.then)
            for name, condition in program.conditions.items()
            if condition.then
        }
        self.fields = {
            type.name: {name: field.position for name, field in fields.items() if field.position is not None}
            for type, fields in program.records.items()
            if type.kind == "sheet"
        }
        """The position of each stored field, by sheet."""

    def link(self, program: Program, rule: Rule) -> Any:
        """What a maneuver's code calls for a rule, which may be one that a scene has added to the book's."""
        return (
            self.rolling.link(rule)
            if self.program.rules.get(rule.id) is rule
            else self.rolling.function(rule, program)
        )

    def offering(
        self, emit: Expressions, moves: list[Move], filled: list[str], arguments: list[ast.expr]
    ) -> ast.expr:
        """The call that makes an offer. `arguments` are the actor and what is `filled` in."""
        return code.on_run("offer", emit.constant(moves), *arguments)

    def on_start(self, move: Move, actor: ast.expr) -> list[ast.stmt]:
        """Code for a maneuver to run once it has been paid for."""
        return []

    def on_change(self, place: Place, thing: ast.expr) -> list[ast.stmt]:
        """Code to run when an effect or a cost has changed a field."""
        return []

    def watch(self, ending: Ending) -> Watch:
        return Watch(self.certain, ending)

    def needs_storing(self, place: Place) -> bool:
        """Whether a value must pass through `Runner.stored`: records become things, and numbers are kept in size."""
        return holds_things(place.type) or place.type.kind in ("integer", "pool")

    def stored(self, sheet: str) -> list[tuple[str, int, Type]]:
        fields = self.program.records[Type("sheet", sheet)]
        return [(name, position, fields[name].type) for name, position in self.fields[sheet].items()]

    @cached_property
    def holding(self) -> dict[str, list[tuple[str, int, Type]]]:
        """For each sheet, the fields that hold other things."""
        return {
            sheet: [field for field in self.stored(sheet) if holds_things(field[2])] for sheet in self.fields
        }

    @cached_property
    def plain_fields(self) -> dict[str, int]:
        """The position of each field of a fighter that holds no other things."""
        return {name: position for name, position, type in self.stored("fighter") if not holds_things(type)}

    def name_of(self, record: Any, sheet: str) -> str:
        position = self.fields[sheet].get("name")
        own = record[position] if position is not None else None
        return own if own and isinstance(own, str) else self.roster_names.get((sheet, tuple(record)), sheet)

    @cached_property
    def is_out(self) -> Callable[[Any, Any], bool]:
        position = self.fields["fighter"].get("out")
        if position is not None:
            return lambda run, fighter: bool(fighter[position])
        return self.certain.function(self.program.rules[rule_id("derived", "fighter.out")])

    @cached_property
    def roster_names(self) -> dict[tuple[str, Any], str]:
        """So that a record which is a roster entry, unchanged, can go by that name."""
        names: dict[tuple[str, Any], str] = {}
        for rule in self.program.rules.values():
            if rule.kind == "roster" and not (rule.chance or rule.choice):
                try:
                    with placing_faults(self.program.limits):
                        record = self.certain.function(rule)(self.certain.quiet_run())
                except Fault:
                    continue
                names.setdefault((rule.result.type.name, record), rule.name)
        return names


def holds_things(type: Type) -> bool:
    while type.of:
        type = type.of
    return type.kind == "sheet"
