"""The book, line-up and runner that use the quick compiler."""

import ast
from collections.abc import Callable
from random import Random
from typing import Any

from rulewright.base.errors import Fault
from rulewright.check.fights.encounters import LoweredEncounter
from rulewright.play.compiled import CompiledBook
from rulewright.play.moves import Menu, Move
from rulewright.play.quick.expressions import QuickCompiler
from rulewright.play.quick.offers import compile_picker
from rulewright.play.quick.short_cuts import Memo
from rulewright.play.quick.survey import OUT, Field
from rulewright.play.runner import Lineup, Records, Runner
from rulewright.play.things import Thing
from rulewright.program.maneuvers import Place
from rulewright.program.rules import Rule
from rulewright.program.whole import Program
from rulewright.roll import code
from rulewright.roll.compiler import Function

_MOST_KEPT = 200
"""Results of one rule, from one round to the next."""


class _Pickers(dict[Menu, Function]):
    def __init__(self, compile: Callable[[Menu], Function]) -> None:
        self._compile = compile

    def __missing__(self, menu: Menu) -> Function:
        return self.setdefault(menu, self._compile(menu))


class QuickBook(CompiledBook):
    def __init__(self, program: Program, *, remembers: bool = True) -> None:
        self.compiler = QuickCompiler(program, remembers=remembers)
        super().__init__(self.compiler, self.compiler)
        self.survey = self.compiler.survey
        self.is_out = self.compiler.function(self.compiler.out)
        self.work_out_out = self.compiler.function(self.survey.out) if self.survey.out else self.is_out
        self.pickers = _Pickers(lambda menu: compile_picker(self.compiler, program, menu, {}))
        """For fighters who follow the book's policies."""

    def on_change(self, place: Place, thing: ast.expr) -> list[ast.stmt]:
        readers = self.survey.readers.get((place.sheet, place.position), ())
        calls = [code.call(code.attribute(code.item(code.of_run("memos"), at), "clear")) for at in readers]
        if (place.sheet, place.position) in self.survey.vital:
            calls.append(code.on_run("examine", thing))
        return list(map(ast.Expr, calls))


class QuickLineup(Lineup):
    compiled: QuickBook

    def __init__(self, compiled: QuickBook, encounter: LoweredEncounter) -> None:
        super().__init__(compiled, encounter)
        self.pickers = _Pickers(self._compile) if self.policies else compiled.pickers
        self._records: Records | None = None

    def records(self, run: Runner) -> Records:
        """They are made just once, if no dice go into them."""
        records = self._records or super().records(run)
        if self.is_fixed:
            self._records = records
        return records

    def _compile(self, menu: Menu) -> Function:
        """An offer that looks at whom it is made to, for an encounter that replaces some policies."""
        compiled, offered = self.compiled, {move.name for move in menu.moves}
        alike: dict[frozenset[tuple[str, Rule]], Function] = {frozenset(): compiled.pickers[menu]}
        by_name = {}
        for one in self.encounter.entrants:
            own = frozenset(policy for policy in one.policies.items() if policy[0] in offered)
            if own not in alike:
                alike[own] = compile_picker(compiled.compiler, self.encounter.program, menu, dict(own))
            by_name[one.name] = alike[own]
        usual = compiled.pickers[menu]
        return lambda run, menu, actor, *rest: by_name.get(actor.name, usual)(run, menu, actor, *rest)


class QuickRunner(Runner):
    # Compiled code reads these all the time, and Python reads a slot fastest.
    __slots__ = ("deed", "depth", "effects", "fight", "live", "memos", "pickers", "suspended")

    compiled: QuickBook

    def __init__(self, lineup: QuickLineup, rng: Random) -> None:
        Runner.__init__(self, lineup, rng)
        self.memos: list[Memo] = [{} for _ in lineup.compiled.survey.memos]

    def round_begins(self, before: int) -> None:
        """What is remembered is let go of now and then, so that it cannot pile up."""
        Runner.round_begins(self, before)
        for memo in filter(None, self.memos):
            if len(memo) > _MOST_KEPT:
                memo.clear()

    def adopt(self, record: Any, sheet: str, name: str = "") -> Thing:
        thing = Runner.adopt(self, record, sheet, name)
        if sheet == "fighter" and thing is not record:
            thing.out = None
            self.examine(thing)
        return thing

    def was_restored(self, things: list[Thing]) -> None:
        for memo in self.memos:
            memo.clear()
        for thing in things:
            thing.out = None
        self.examine(self.fight)

    def examine(self, changed: Thing) -> None:
        """Brings `out` up to date, when a field on which it depends has changed."""
        compiled = self.compiled
        is_alone = compiled.survey.is_own_affair and changed.sheet == "fighter"
        for fighter in (changed,) if is_alone else self.cast.values():
            try:
                out = compiled.work_out_out(self, fighter)
            except Fault:
                out = None  # The effects may be half done. Whoever reads it will meet the fault.
            if out is not fighter.out:
                fighter.out = out
                self._forget(OUT)
                self.out_changed(fighter)

    def out_changed(self, fighter: Thing) -> None:
        pass

    def field_changed(self, thing: Thing, position: int) -> None:
        self._forget(field := (thing.sheet, position))
        if field in self.compiled.survey.vital:
            self.examine(thing)

    def _forget(self, field: Field) -> None:
        for number in self.compiled.survey.readers.get(field, ()):
            self.memos[number].clear()

    def repay(self, move: Move, payments: tuple[Any, ...], sign: int) -> None:
        Runner.repay(self, move, payments, sign)
        for place, payer in zip(move.maneuver.costs, payments[::2], strict=False):
            self.field_changed(payer, place.position)
