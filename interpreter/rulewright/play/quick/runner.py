"""The compiled, line-up and runner that use the quick compiler."""

import ast
from collections.abc import Callable
from random import Random
from typing import Any

from rulewright.base.errors import Fault
from rulewright.check.play.encounters import LoweredEncounter
from rulewright.play.compiled import CompiledBook, Move
from rulewright.play.quick.expressions import QuickCompiler
from rulewright.play.quick.offers import Site, compile_offer
from rulewright.play.quick.short_cuts import Memo
from rulewright.play.quick.survey import OUT, Field
from rulewright.play.runner import Lineup, Runner
from rulewright.play.things import Thing
from rulewright.program.maneuvers import Place
from rulewright.program.rules import Program, Rule
from rulewright.roll import code
from rulewright.roll.compiler import Function
from rulewright.roll.expressions import Expressions

_MOST_KEPT = 200
"""Results of one rule, from one round to the next."""


class _Offers(dict[Site, Function]):
    def __init__(self, compile: Callable[[Site], Function]) -> None:
        self._compile = compile

    def __missing__(self, site: Site) -> Function:
        return self.setdefault(site, self._compile(site))


class QuickBook(CompiledBook):
    def __init__(self, program: Program) -> None:
        self.compiler = QuickCompiler(program)
        super().__init__(self.compiler, self.compiler)
        self.survey = self.compiler.survey
        self.is_out = self.compiler.function(self.compiler.out)
        self.work_out_out = self.compiler.function(self.survey.out) if self.survey.out else self.is_out
        self.offers = _Offers(lambda site: compile_offer(self.compiler, program, site, {}))
        """For fighters who follow the book's policies."""

    def offering(
        self, emit: Expressions, moves: list[Move], filled: list[str], arguments: list[ast.expr]
    ) -> ast.expr:
        site = emit.constant(Site(tuple(moves), tuple(filled)))
        return code.call(
            code.item(code.attribute(code.name("run"), "offers"), site),
            code.name("run"),
            emit.constant(moves),
            *arguments,
        )

    def on_change(self, place: Place, thing: ast.expr) -> list[ast.stmt]:
        memos = [
            code.item(code.attribute(code.name("run"), "memos"), ast.Constant(number))
            for number in self.survey.readers.get((place.sheet, place.position), ())
        ]
        calls = [code.call(code.attribute(memo, "clear")) for memo in memos]
        if (place.sheet, place.position) in self.survey.vital:
            calls.append(code.on_run("examine", thing))
        return list(map(ast.Expr, calls))


class QuickLineup(Lineup):
    compiled: QuickBook

    def __init__(self, compiled: QuickBook, encounter: LoweredEncounter) -> None:
        super().__init__(compiled, encounter)
        self.offers = _Offers(self._compile) if self.policies else compiled.offers
        self.is_fixed = not any(
            rule.chance for rule in (encounter.fight, *(one.rule for one in encounter.entrants))
        )
        self.records: tuple[Any, list[tuple[str, Any]]] | None = None
        """The fight's and the fighters', once made, if no dice go into them."""

    def _compile(self, site: Site) -> Function:
        """An offer that looks at whom it is made to, for an encounter that replaces some policies."""
        compiled, offered = self.compiled, {move.name for move in site.moves}
        alike: dict[frozenset[tuple[str, Rule]], Function] = {frozenset(): compiled.offers[site]}
        by_name = {}
        for one in self.encounter.entrants:
            own = frozenset(policy for policy in one.policies.items() if policy[0] in offered)
            if own not in alike:
                alike[own] = compile_offer(compiled.compiler, self.encounter.program, site, dict(own))
            by_name[one.name] = alike[own]
        usual = compiled.offers[site]
        return lambda run, moves, actor, filled: by_name.get(actor.name, usual)(run, moves, actor, filled)


class QuickRunner(Runner):
    # Compiled code reads these all the time, and Python reads a slot fastest.
    __slots__ = ("deed", "depth", "effects", "fight", "live", "memos", "offers")

    compiled: QuickBook
    lineup: QuickLineup

    def __init__(self, lineup: QuickLineup, rng: Random) -> None:
        Runner.__init__(self, lineup, rng)
        self.offers = lineup.offers
        self.everyone: list[Thing] = []
        """All the fighters that there have been, whether or not the fight still lists them."""
        self.memos: list[Memo] = [{} for _ in lineup.compiled.survey.memos]

    def set_up(self) -> None:
        lineup = self.lineup
        records = lineup.records or (
            lineup.fight(self),
            [(name, make(self)) for name, make in lineup.fighters],
        )
        if lineup.is_fixed:
            lineup.records = records
        self.begin_with(*records)

    def round_begins(self, before: int) -> None:
        """What is remembered is let go of now and then, so that it cannot pile up."""
        Runner.round_begins(self, before)
        for memo in self.memos:
            if len(memo) > _MOST_KEPT:
                memo.clear()

    def adopt(self, record: Any, sheet: str, name: str = "") -> Thing:
        thing = Runner.adopt(self, record, sheet, name)
        if sheet == "fighter" and thing is not record:
            thing.out = None
            self.everyone.append(thing)
            self.examine(thing)
        return thing

    def examine(self, changed: Thing) -> None:
        """Brings `out` up to date, when a field on which it depends has changed."""
        compiled = self.compiled
        for fighter in (
            (changed,) if compiled.survey.is_own_affair and changed.sheet == "fighter" else self.everyone
        ):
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
