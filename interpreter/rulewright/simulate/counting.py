"""A bout without a log, which counts the maneuvers that are made and notes who goes down."""

import ast
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from operator import mul
from random import Random
from typing import Any, NamedTuple

from rulewright.base.errors import Fault
from rulewright.play.bout import Bout, Lineup
from rulewright.play.reading import Field, fields_read
from rulewright.play.script import Move, Script
from rulewright.play.things import Thing
from rulewright.program.maneuvers import Place
from rulewright.program.rules import rule_id
from rulewright.roll import code
from rulewright.roll.compiler import Compiler
from rulewright.values.types import Type


class Fall(NamedTuple):
    round: int
    maneuver: str
    """What was being done: a maneuver, or a condition that ran out. Empty if it was nobody's doing."""
    by: str
    """Its actor."""


class CountingScript(Script):
    def __init__(self, fast: Compiler) -> None:
        super().__init__(fast, fast)
        self.counted = [
            move for move in self.moves.values() if move.maneuver.has_actor and not move.maneuver.quiet
        ]
        self._numbers = {move: number for number, move in enumerate(self.counted)}
        self.side_at = self.fields["fighter"]["side"]
        stored = self.fields["fighter"].get("out")
        read = (
            fields_read(self.program, self.program.rules[rule_id("derived", "fighter.out")])
            if stored is None
            else {("fighter", stored): Type("boolean")}
        )
        self.vital: set[Field] = set(read)
        """The fields on which being out depends."""
        self.is_own_affair = not any(map(_holds_fighters, read.values()))
        """Whether a change to one fighter cannot put another out."""

    def on_start(self, move: Move, actor: ast.expr) -> list[ast.stmt]:
        if move not in self._numbers:
            return []
        side = code.item(actor, ast.Constant(self.side_at))
        uses = code.item(code.attribute(code.name("run"), "uses"), side)
        count = ast.Subscript(uses, ast.Constant(self._numbers[move]), ast.Store())
        return [ast.AugAssign(count, ast.Add(), ast.Constant(1))]

    def on_change(self, place: Place, thing: ast.expr) -> list[ast.stmt]:
        is_vital = (place.sheet, place.position) in self.vital
        return [ast.Expr(code.on_run("examine", thing))] if is_vital else []


def _holds_fighters(type: Type) -> bool:
    return _holds_fighters(type.of) if type.of else type.name == "fighter"


Uses = defaultdict[str, list[int]]
"""For each side, a count for each of the script's `counted`."""


def no_uses(script: CountingScript) -> Uses:
    zeros: Callable[[], list[int]] = partial(mul, [0], len(script.counted))
    return defaultdict(zeros)


class CountingBout(Bout):
    script: CountingScript

    def __init__(self, lineup: Lineup, rng: Random, uses: Uses) -> None:
        Bout.__init__(self, lineup, rng)
        self.uses = uses
        self.falls: dict[Thing, Fall] = {}
        """For each fighter who has gone down in the fight, and not got up again."""

    def name_for(self, record: Any, sheet: str) -> str:
        return sheet if sheet in self.live else self.script.name_of(record, sheet)

    def examine(self, changed: Thing) -> None:
        """Called when a vital field of this thing has changed."""
        script, falls, work = self.script, self.falls, self.work
        for fighter in (changed,) if script.is_own_affair and changed.sheet == "fighter" else self.fighters:
            try:
                is_out = script.is_out(self, fighter)
            except Fault:
                continue  # The effects are half done, and the fight itself would not have looked.
            if is_out and fighter not in falls:
                move, actor = self.deed or (None, None)
                falls[fighter] = Fall(
                    self.field(self.fight, "round"),
                    move.name if move else "",
                    actor.name if actor is not None and actor.sheet == "fighter" else "",
                )
            elif falls and not is_out:
                falls.pop(fighter, None)
        self.work = work

    def holdings_changed(self, holder: Thing, position: int) -> None:
        if (holder.sheet, position) in self.script.vital:
            self.examine(holder)
