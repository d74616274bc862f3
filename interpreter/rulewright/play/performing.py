"""Compiles a maneuver to one Python function, with its steps as locals and its effects as statements."""

import ast
from functools import partial
from typing import TYPE_CHECKING

from rulewright.play.requirements import bare, only_actor
from rulewright.play.things import Event, Thing
from rulewright.program import operations as ops
from rulewright.program.maneuvers import (
    ACTOR,
    EVENT,
    FIGHT,
    OLD_VALUE,
    THING,
    Action,
    Do,
    Effect,
    End,
    Formula,
    Give,
    Listeners,
    Offer,
    Set,
    WorkOut,
)  # fmt: skip
from rulewright.program.nodes import Apply, Call, Choose, Const, Node, Ref, Throw, Var
from rulewright.program.rules import Program, Rule
from rulewright.roll import code
from rulewright.roll.compiler import Function
from rulewright.roll.expressions import Expressions
from rulewright.roll.functions import SURELY_SMALL, build
from rulewright.values.types import INTEGER

if TYPE_CHECKING:
    from rulewright.play.compiled import CompiledBook, Move

_FIGHT_HOOKS = {"time": "time_passed", "round": "round_begins"}


def compile_maneuver(compiled: "CompiledBook", move: "Move", program: Program) -> Function:
    emit = compiled.expressions(
        move.maneuver.rule, program, partial(compiled.link, program), compiled.rolling.traced
    )
    function: Function = build(emit, _Performance(compiled, move, emit).body)
    return function


def _do(expression: ast.expr) -> ast.stmt:
    return ast.Expr(expression)


def _is_in_play(node: Node, rule: Rule) -> bool:
    """Whether its records are surely things already: it is what is left of a field, or a field of the fight."""
    node = bare(node)
    if isinstance(node, Ref) and (slot := rule.slots[node.slot]).role != "input" and slot.body:
        node = bare(slot.body)
    if not (isinstance(node, Apply) and node.type.kind == "list"):
        return False
    first = bare(node.arguments[0]) if node.arguments else None
    if node.operation is ops.without:
        return isinstance(first, Var) and first.name == OLD_VALUE
    return node.operation is ops.field and isinstance(first, Ref) and first.slot == FIGHT


def _counter(name: str, change: int) -> ast.stmt:
    return ast.AugAssign(ast.Attribute(code.name("run"), name, ast.Store()), ast.Add(), ast.Constant(change))


class _Performance:
    def __init__(self, compiled: "CompiledBook", move: "Move", emit: Expressions) -> None:
        self._compiled = compiled
        self._move = move
        self._maneuver = move.maneuver
        self._emit = emit
        self._traced = emit.traced
        self._before, self._after = move.maneuver.listeners["before"], move.maneuver.listeners["after"]

    def _arguments(self) -> list[ast.expr]:
        return [code.name(self._emit.variables[given.slot]) for given in self._maneuver.rule.inputs.values()]

    def _input(self, name: str) -> ast.expr:
        return code.name(self._emit.variables[name])

    def _note(self, method: str, *arguments: ast.expr) -> list[ast.stmt]:
        """A call that only a log needs."""
        return [_do(code.on_run(method, *arguments))] if self._traced else []

    def _spend(self, name: str, amount: int, failure: str) -> list[ast.stmt]:
        used_up = code.compare(code.attribute(code.name("run"), name), ast.Lt(), ast.Constant(0))
        return [_counter(name, -amount), code.when(used_up, _do(code.on_run(failure)))]

    def _unless_barred(self, payments: str, attempt: ast.expr) -> list[ast.stmt]:
        """`attempt` gives the payments, or the index of what bars the maneuver."""
        emit = self._emit
        kind = code.attribute(code.name(payments), "__class__")
        note = self._note(
            "barred", emit.constant(self._move), code.group(self._arguments()), code.name(payments)
        )
        is_barred = code.compare(kind, ast.Is(), emit.constant(int))
        return [code.assign(payments, attempt), code.when(is_barred, *note, ast.Return(None))]

    def _pay(self, payments: str) -> list[ast.stmt]:
        """A single cost has just been found payable. Several may drain one field."""
        place, *others = self._maneuver.costs
        if others:
            return self._unless_barred(
                payments, code.on_run("pay", self._emit.constant(self._move), code.name(payments))
            )
        payer, amount = (code.item(code.name(payments), ast.Constant(at)) for at in (0, 1))
        field = ast.Subscript(code.on_run("thing", payer), ast.Constant(place.position), ast.Store())
        return [ast.AugAssign(field, ast.Sub(), amount)]

    def _settle_defaults(self) -> list[ast.stmt]:
        """An input keeps the default that it was judged and priced with, whatever the costs and effects change."""
        rule = self._maneuver.rule
        return [
            _do(self._emit.slot(given.slot))
            for given in rule.inputs.values()
            if (default := rule.slots[given.slot].body)
            and not isinstance(default, Const)
            and not any(map(self._is_uncertain, rule.reach(default)))
        ]

    def _is_uncertain(self, node: Node) -> bool:
        if isinstance(node, Call):
            called = self._emit.rules[node.rule]
            return called.chance or called.choice
        return isinstance(node, Throw | Choose)

    def body(self) -> list[ast.stmt]:
        emit, maneuver = self._emit, self._maneuver
        move = emit.constant(self._move)
        body: list[ast.stmt] = []
        payments = emit.temporary()
        if maneuver.admit:
            admit = code.call(emit.constant(self._move.admit), code.name("run"), *self._arguments())
            body += self._unless_barred(payments, admit)
        body += self._settle_defaults()
        if maneuver.costs:
            body += self._pay(payments)
        body += self._note(
            "started",
            move,
            code.group(self._arguments()),
            code.name(payments) if maneuver.costs else code.group([]),
        )
        body += self._spend("depth", 1, "too_deep") + self._spend(
            "effects", len(maneuver.effects) or 1, "too_many_effects"
        )
        for index, place in enumerate(maneuver.costs):
            body += self._compiled.on_change(place, code.item(code.name(payments), ast.Constant(2 * index)))
        if maneuver.has_actor:
            body += self._compiled.on_start(self._move, self._input(ACTOR))
        body += [*map(_do, emit.reaching(maneuver)), *self._lead_up(payments)]
        gifts = emit.temporary()
        if self._after.endings:
            body.append(code.assign(gifts, code.attribute(code.name("run"), "gifts")))
        for effect in maneuver.effects:
            body += self._effect(effect)
        return body + self._aftermath(gifts) + self._finish()

    def _finish(self) -> list[ast.stmt]:
        """It gives nothing, unless a question is being asked of it."""
        leave, result = [*self._note("finished"), _counter("depth", 1)], self._maneuver.rule.result
        if isinstance(result, Const):
            return [*leave, ast.Return(self._emit(result))]
        answer = self._emit.temporary()
        with self._emit.maybe():
            return [code.assign(answer, self._emit(result)), *leave, ast.Return(code.name(answer))]

    # What waits on the maneuver

    def _event(self, listeners: Listeners, variable: str) -> ast.stmt:
        emit = self._emit
        with emit.repeatedly():
            readers = []
            for read in listeners.reads.values():
                with emit.maybe():
                    readers.append(ast.Lambda(ast.arguments([], [], None, [], [], None, []), emit(read)))
        names: list[ast.expr | None] = [emit.constant(name) for name in listeners.reads]
        return code.assign(variable, code.call(emit.constant(Event), ast.Dict(names, list(readers))))

    def _expiry(self, listeners: Listeners, event: str, gifts: ast.expr) -> list[ast.stmt]:
        emit = self._emit
        return [
            code.when(
                code.item(code.attribute(code.name("run"), "live"), emit.constant(ending.condition)),
                _do(
                    code.on_run(
                        "moment", emit.constant(self._compiled.watch(ending)), code.name(event), gifts
                    )
                ),
            )
            for ending in listeners.endings
        ]

    def _triggers(self, listeners: Listeners, event: str) -> ast.expr:
        """Each with the one fighter whom it could admit, so that a big fight need not try it with them all."""
        tries = []
        for name in listeners.triggers:
            trigger = self._compiled.moves[name]
            slot = only_actor(trigger.maneuver, self._maneuver.rule, listeners)
            tries.append(
                code.group([self._emit.constant(trigger), self._input(slot) if slot else ast.Constant(None)])
            )
        return code.on_run("react", code.group(tries), code.name(event))

    def _lead_up(self, payments: str) -> list[ast.stmt]:
        emit, listeners = self._emit, self._before
        if not (listeners.triggers or listeners.endings):
            return []
        event = emit.temporary()
        body = [
            self._event(listeners, event),
            *self._expiry(listeners, event, code.attribute(code.name("run"), "gifts")),
        ]
        if listeners.triggers:
            paid = code.name(payments) if self._maneuver.costs else code.group([])
            stopped = code.on_run(
                "is_stopped", emit.constant(self._move), code.group(self._arguments()), code.name(event), paid
            )
            body.append(
                code.when(ast.BoolOp(ast.And(), [self._triggers(listeners, event), stopped]), *self._finish())
            )
        return body

    def _aftermath(self, gifts: str) -> list[ast.stmt]:
        listeners = self._after
        if not (listeners.triggers or listeners.endings):
            return []
        event = self._emit.temporary()
        triggers = [_do(self._triggers(listeners, event))] if listeners.triggers else []
        return [self._event(listeners, event), *triggers, *self._expiry(listeners, event, code.name(gifts))]

    # Effects

    def _formula(self, formula: Formula) -> ast.expr:
        emit = self._emit
        value = emit(formula.node)
        if self._traced:
            value = code.on_run(
                "worked", code.on_run("begin", emit.constant(formula.node)), value, emit.constant(formula)
            )
        if self._may_choose(formula.node):
            actor = self._input(ACTOR) if self._maneuver.has_actor else ast.Constant(None)
            value = code.last_of(code.on_run("acting", actor), value)
        return value

    def _may_choose(self, root: Node) -> bool:
        rules = self._emit.rules
        return any(
            isinstance(node, Choose) or (isinstance(node, Call) and rules[node.rule].choice)
            for node in self._maneuver.rule.reach(root)
        )

    def _effect(self, effect: Effect) -> list[ast.stmt]:
        emit = self._emit
        if not (effect.each or effect.repeat_while):
            return self._guarded(effect)
        items = self._formula(effect.each[1]) if effect.each else None
        with emit.repeatedly():
            test = self._formula(effect.repeat_while) if effect.repeat_while else None
            body = [*self._spend("effects", 1, "too_many_effects"), *self._guarded(effect)]
        if effect.each and items:
            return [ast.For(ast.Name(emit.local(effect.each[0]), ast.Store()), items, body, [], None)]
        assert test
        return [ast.While(test, body, [])]

    def _guarded(self, effect: Effect) -> list[ast.stmt]:
        if effect.when is None:
            return self._action(effect, effect.action)
        test = self._formula(effect.when)
        with self._emit.maybe():
            return [code.when(test, *self._action(effect, effect.action))]

    def _action(self, effect: Effect, action: Action) -> list[ast.stmt]:
        emit = self._emit

        def on_run(method: str, *arguments: ast.expr) -> ast.stmt:
            return _do(emit.placed(code.on_run(method, *arguments), effect.origin.span))

        body = [*map(_do, emit.reaching(effect)), *self._note("doing", emit.constant(effect))]
        match action:
            case Set():
                return body + self._set(effect, action)
            case Give():
                holder = code.assign(emit.local(THING), self._thing(action.holder))
                return [
                    *body,
                    holder,
                    on_run(
                        "give",
                        self._formula(action.condition),
                        emit.constant(action.condition.node.type.name),
                    ),
                ]
            case End():
                return [*body, on_run("end_all", self._formula(action.conditions))]
            case WorkOut():
                return [*body, _do(self._formula(action.step))]
            case Do():
                return [*body, _do(emit.placed(self._perform(action), effect.origin.span))]
            case Offer():
                moves = [self._compiled.moves[name] for name in action.maneuvers]
                actor = self._thing(action.actor)
                filled = code.group(
                    code.group([emit.constant(name), self._formula(formula)])
                    for name, formula in action.filled
                )
                offer = self._compiled.offering(
                    emit, moves, [name for name, _ in action.filled], [actor, filled]
                )
                return [*body, _do(emit.placed(offer, effect.origin.span))]
        return [*body, on_run("cancel", self._input(EVENT))]

    def _thing(self, formula: Formula) -> ast.expr:
        """A record that must be part of the fight."""
        value, node = self._formula(formula), formula.node
        if isinstance(node, Ref) and node.slot in (ACTOR, FIGHT):
            return value
        held = self._emit.temporary()
        return ast.IfExp(
            self._is_a(Thing, code.keep(held, value)),
            code.name(held),
            self._emit.placed(code.on_run("thing", code.name(held)), node.span),
        )

    def _is_a(self, kind: type, value: ast.expr) -> ast.expr:
        return code.compare(code.attribute(value, "__class__"), ast.Is(), self._emit.constant(kind))

    def _perform(self, action: Do) -> ast.expr:
        emit, move = self._emit, self._compiled.moves[action.maneuver]
        values = {
            name: self._thing(formula) if name == ACTOR else self._formula(formula)
            for name, formula in action.arguments
        }
        first = []
        if list(values) != sorted(values, key=move.positions.__getitem__):
            held = {name: emit.temporary() for name in values}
            first = [code.keep(held[name], value) for name, value in values.items()]
            values = {name: code.name(variable) for name, variable in held.items()}
        values |= {FIGHT: self._input(FIGHT), EVENT: ast.Constant(None)}
        arguments = [values.get(name, code.name("UNSET")) for name in move.positions]
        return code.last_of(
            *first, code.call(code.attribute(emit.constant(move), "perform"), code.name("run"), *arguments)
        )

    def _stored(self, value: ast.expr, action: Set) -> ast.expr:
        emit, place, node = self._emit, action.place, action.value.node
        if _is_in_play(node, emit.rule) and (place.sheet, place.name) != (FIGHT, "fighters"):
            return value
        if place.type != INTEGER:
            return emit.placed(code.on_run("stored", value, emit.constant(place)), node.span)
        held = emit.temporary()
        bounds = [code.keep(held, value), ast.Constant(SURELY_SMALL)]
        return ast.IfExp(
            ast.Compare(ast.Constant(-SURELY_SMALL), [ast.Lt(), ast.Lt()], bounds),
            code.name(held),
            emit.placed(code.on_run("stored", code.name(held), emit.constant(place)), node.span),
        )

    def _set(self, effect: Effect, action: Set) -> list[ast.stmt]:
        emit, place = self._emit, action.place
        thing, old, new = emit.local(THING), emit.local(OLD_VALUE), emit.temporary()
        position = ast.Constant(place.position)
        body = [
            code.assign(thing, self._thing(action.thing)),
            code.assign(old, code.item(code.name(thing), position)),
        ]
        value = self._formula(action.value)
        if self._compiled.needs_storing(place):
            value = self._stored(value, action)
        body += [
            code.assign(new, value),
            ast.Assign([ast.Subscript(code.name(thing), position, ast.Store())], code.name(new)),
        ]
        body += self._note("was_set", code.name(thing), emit.constant(place), code.name(old))
        body += self._compiled.on_change(place, code.name(thing))
        if (
            place.sheet == FIGHT
            and place.name in _FIGHT_HOOKS
            and (place.name != "time" or self._compiled.program.conditions)
        ):
            body.append(
                _do(emit.placed(code.on_run(_FIGHT_HOOKS[place.name], code.name(old)), effect.origin.span))
            )
        return body
