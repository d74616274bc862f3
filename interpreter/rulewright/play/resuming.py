"""Compiles a maneuver so that it can be suspended, and taken up again from its frame.

Every step is a parameter, and each stage is skipped if the frame is past it:

    def rule(run, INPUTS, STEPS, LISTS, stage, gifts, paid):
        if stage is UNSET:
            OPENING
        try:
            if stage < 1:
                stage = 1
                ...
        except Suspended as stop:
            stop.frames.append(Performing(...))
            raise
"""

import ast
from collections.abc import Callable
from functools import partial

from rulewright.play.frames import Performing, Suspended, slots_in_order
from rulewright.play.moves import Moves
from rulewright.play.performing import GIFTS, PAID, Performance, Statements
from rulewright.program.maneuvers import Effect, Maneuver
from rulewright.roll import code
from rulewright.roll.compiler import Function
from rulewright.roll.functions import build

_STAGE = "stage"


class ResumablePerformance(Performance):
    def compiled(self) -> Function:
        emit, maneuver = self._emit, self._maneuver
        # A step may have been worked out before the maneuver was suspended, so each use of one has to look.
        emit.shared |= set(maneuver.rule.slots)
        self._slots = [emit.variables[key] for key in slots_in_order(maneuver)]
        loops = [effect.name for effect in maneuver.effects if effect.each]
        self._lists = {name: f"items{number}" for number, name in enumerate(loops)}
        more = [*self._slots[len(maneuver.rule.inputs) :], *self._lists.values(), _STAGE, GIFTS, PAID]
        function: Function = build(emit, self._body, more)
        return function

    def _body(self) -> Statements:
        emit, self._stages_so_far = self._emit, 0
        with emit.maybe():
            opening = [*self._opening(), code.assign([_STAGE, GIFTS], ast.Constant(0))]
        again = self._note("resumed", emit.constant(self._move), code.group(map(code.name, self._slots)))
        again += self._spend("depth", 1, "too_deep")
        values = code.group(map(code.name, [*self._slots, *self._lists.values()]))
        maneuver = emit.constant(self._maneuver.rule.id)
        parts = [maneuver, code.name(_STAGE), code.name(GIFTS), self._paid(), values]
        add = code.attribute(code.attribute(code.name("stop"), "frames"), "append")
        keep = ast.Expr(code.call(add, code.call(emit.constant(Performing), *parts)))
        handler = ast.ExceptHandler(emit.constant(Suspended), "stop", [keep, ast.Raise()])
        begin = code.when(code.is_unset(_STAGE), *opening, otherwise=again)
        stages = self._stages()
        assert self._stages_so_far == len(stages_of(self._compiled, self._maneuver))
        return [begin, ast.Try(stages, [handler], [], [])]

    def _stage(self, write: Callable[[], Statements], *, is_loop: bool = False) -> Statements:
        self._stages_so_far += 1
        number = self._stages_so_far
        with self._emit.maybe():
            return [code.when(_before(number + is_loop), code.assign(_STAGE, ast.Constant(number)), *write())]

    def _if_in_force(self, condition: str, statement: ast.stmt) -> Statements:
        """The last one may be gone, with its `then` still running."""
        return [statement]

    def _late_payments(self) -> Statements:
        return self._going_on(super()._late_payments()) if self._announced_costs() else []

    def _effects(self) -> Statements:
        return self._going_on(super()._effects())

    def _going_on(self, stages: Statements) -> Statements:
        """Whatever one of these had started is finished first."""
        may_stop = self._compiled.watched_places and any(
            effect.is_essential for effect in self._maneuver.effects
        )
        finish = self._stop_unless(code.on_run("go_on")) if may_stop else ast.Expr(code.on_run("go_on"))
        return [code.when(_before(self._stages_so_far + 1), finish), *stages]

    def _effect(self, effect: Effect) -> Statements:
        if effect.repeat_while and not effect.each:
            test = partial(self._formula, effect.repeat_while)
            return self._stage(partial(self._loop, effect, test, []), is_loop=True)
        body = self._stage(lambda: [ast.Expr(self._mark())])
        if not effect.each:
            return body + self._stage(partial(self._guarded, effect))
        (variable, listing), items = effect.each, self._lists[effect.name]
        take = [
            code.assign(self._emit.local(variable), code.item(code.name(items), 0)),
            code.assign(items, code.item(code.name(items), ast.Slice(ast.Constant(1)))),
        ]
        body += self._stage(lambda: [code.assign(items, self._formula(listing))])
        return body + self._stage(partial(self._loop, effect, partial(code.name, items), take), is_loop=True)

    def _mark(self) -> ast.expr:
        return code.on_run("between")

    def _loop(self, effect: Effect, test: Callable[[], ast.expr], first: Statements) -> Statements:
        with self._emit.repeatedly():
            goes_on = code.last_of(self._mark(), test())
            return [ast.While(goes_on, first + self._one_pass(effect), [])]


def stages_of(compiled: Moves, maneuver: Maneuver) -> list[tuple[str, str]]:
    """The kind and the name of each, from stage 1. Another book's form of the maneuver names them alike."""
    before, after = maneuver.listeners["before"], maneuver.listeners["after"]
    stages = [("cost", cost.path) for cost in maneuver.costs if cost.path in compiled.watched_places]
    stages += [("before", f"{one.condition}.{one.name}") for one in before.endings]
    stages += [("before", "triggers")] * bool(before.triggers) + [("gifts", "")] * bool(after.endings)
    for effect in maneuver.effects:
        kinds = (
            ("mark", "list", "for")
            if effect.each
            else ("while",)
            if effect.repeat_while
            else ("mark", "effect")
        )
        stages += [(kind, effect.name) for kind in kinds]
    stages += [("after", "triggers")] * bool(after.triggers)
    return stages + [("after", f"{one.condition}.{one.name}") for one in after.endings]


def _before(stage: int) -> ast.expr:
    return code.compare(code.name(_STAGE), ast.Lt(), ast.Constant(stage))
