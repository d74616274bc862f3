"""Compiles a maneuver to one Python function, with its steps as locals and its effects as statements."""

import ast
from collections.abc import Callable
from functools import partial

from rulewright.play.frames import GIVE, SET
from rulewright.play.moves import Move, Moves, Watch
from rulewright.play.requirements import bare, only_actor
from rulewright.play.things import Event, Thing, holds_things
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
    Ending,
    Formula,
    Give,
    Listeners,
    Offer,
    Place,
    Set,
    WorkOut,
)  # fmt: skip
from rulewright.program.nodes import Apply, Call, Choose, Const, Node, Ref, Throw, Var, walk
from rulewright.program.rules import Rule
from rulewright.roll import code
from rulewright.roll.compiler import Function
from rulewright.roll.expressions import Expressions
from rulewright.roll.functions import build, is_small, take_inputs
from rulewright.values.types import INTEGER, Type

GIFTS, PAID = "gifts", "paid"
Statements = list[ast.stmt]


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


class Performance:
    """The code is written in stages. Each sets off other maneuvers, if it does, as the last thing that it does."""

    def __init__(self, compiled: Moves, move: Move, emit: Expressions) -> None:
        self._compiled = compiled
        self._move = move
        self._maneuver = move.maneuver
        self._emit = emit
        self._traced = emit.traced
        self._before, self._after = move.maneuver.listeners["before"], move.maneuver.listeners["after"]

    def compiled(self) -> Function:
        function: Function = build(self._emit, self._body)
        return function

    def _arguments(self) -> list[ast.expr]:
        return [code.name(self._emit.variables[given.slot]) for given in self._maneuver.rule.inputs.values()]

    def _input(self, name: str) -> ast.expr:
        return code.name(self._emit.variables[name])

    def _note(self, method: str, *arguments: ast.expr) -> Statements:
        """A call that only a log needs."""
        return [ast.Expr(code.on_run(method, *arguments))] if self._traced else []

    def _spend(self, name: str, amount: int, failure: str) -> Statements:
        return code.spend(name, ast.Constant(amount), code.on_run(failure))

    def _unless_barred(self, attempt: ast.expr) -> Statements:
        """`attempt` gives the payments, or the index of what bars the maneuver."""
        emit = self._emit
        note = self._note("barred", emit.constant(self._move), code.group(self._arguments()), code.name(PAID))
        return [
            code.assign(PAID, attempt),
            code.when(emit.is_a(int, code.name(PAID)), *note, ast.Return(None)),
        ]

    def _pay(self) -> Statements:
        """A single cost has just been found payable. Several may drain one field."""
        place, *others = self._maneuver.costs
        if others:
            return self._unless_barred(code.on_run("pay", self._emit.constant(self._move), code.name(PAID)))
        payer, amount = (code.item(code.name(PAID), at) for at in (0, 1))
        field = ast.Subscript(code.on_run("thing", payer), ast.Constant(place.position), ast.Store())
        return [ast.AugAssign(field, ast.Sub(), amount)]

    def _settle_defaults(self) -> Statements:
        """An input keeps the default that it was judged and priced with, whatever the costs and effects change."""
        rule = self._maneuver.rule
        return [
            ast.Expr(self._emit.slot(given.slot))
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

    def _body(self) -> Statements:
        return self._opening() + self._stages()

    def _opening(self) -> Statements:
        emit, maneuver = self._emit, self._maneuver
        body = take_inputs(emit)
        if maneuver.admit:
            verdict = code.call(emit.constant(self._move.admit), code.name("run"), *self._arguments())
            body += self._unless_barred(verdict)
        body += self._settle_defaults()
        if maneuver.costs:
            body += self._pay()
        paid = self._paid()
        if self._announced_costs():
            paid = code.name(rest := emit.temporary())
            body.append(code.assign(rest, code.on_run("put_off", emit.constant(self._move), code.name(PAID))))
        body += self._note("started", emit.constant(self._move), code.group(self._arguments()), paid)
        body += self._spend("depth", 1, "too_deep")
        body += self._spend("effects", len(maneuver.effects) or 1, "too_many_effects")
        for index, place in enumerate(maneuver.costs):
            body += self._compiled.on_change(place, code.item(code.name(PAID), 2 * index))
        if maneuver.has_actor:
            body += self._compiled.on_start(self._move, self._input(ACTOR))
        return [*body, *map(ast.Expr, emit.reaching(maneuver))]

    def _paid(self) -> ast.expr:
        return code.name(PAID) if self._maneuver.costs else code.group([])

    def _stages(self) -> Statements:
        return [
            *self._late_payments(),
            *self._lead_up(),
            *self._effects(),
            *self._aftermath(),
            *self._finish(),
        ]

    def _announced_costs(self) -> list[int]:
        return [
            at for at, place in enumerate(self._maneuver.costs) if place.path in self._compiled.watched_places
        ]

    def _late_payments(self) -> Statements:
        """A cost that something waits on is taken as an effect would take it."""

        def payment(at: int) -> Statements:
            place = self._maneuver.costs[at]
            payer, amount = (code.item(code.name(PAID), 2 * at + part) for part in (0, 1))
            return [
                self._change(
                    None, SET, place, payer, ast.BinOp(code.item(payer, place.position), ast.Sub(), amount)
                )
            ]

        return [line for at in self._announced_costs() for line in self._stage(partial(payment, at))]

    def _change(
        self, effect: Effect | None, how: str, place: Place, thing: ast.expr, value: ast.expr
    ) -> ast.stmt:
        constant, is_essential = self._emit.constant, bool(effect and effect.is_essential)
        made = code.on_run(
            "change", constant(how), constant(place.path), thing, value, constant(is_essential)
        )
        return self._stop_unless(made) if is_essential else ast.Expr(made)

    def _stop_unless(self, test: ast.expr) -> ast.stmt:
        return code.when(test, otherwise=self._finish())

    def _list_of(self, condition: Type) -> Place | None:
        """Where its holder keeps it, if something waits on that."""
        place = self._compiled.program.conditions[condition.name].kept_in
        return place if place.path in self._compiled.watched_places else None

    def _stage(self, write: Callable[[], Statements], *, is_loop: bool = False) -> Statements:
        """A stage that `is_loop` can take itself up again; any other is not gone back into."""
        return write()

    def _finish(self) -> Statements:
        """It gives nothing, unless a question is being asked of it."""
        rise = ast.AugAssign(
            ast.Attribute(code.name("run"), "depth", ast.Store()), ast.Add(), ast.Constant(1)
        )
        leave, result = [*self._note("finished"), rise], self._maneuver.rule.result
        if isinstance(result, Const):
            return [*leave, ast.Return(self._emit(result))]
        answer = self._emit.temporary()
        with self._emit.maybe():
            return [code.assign(answer, self._emit(result)), *leave, ast.Return(code.name(answer))]

    # What waits on the maneuver

    def _event(self, listeners: Listeners, variable: str) -> ast.stmt:
        emit = self._emit

        def reader(read: Node) -> ast.expr:
            with emit.repeatedly():
                function = ast.Lambda(ast.arguments([], [], None, [], [], None, []), emit(read))
            if not self._may_choose(read):
                return function
            return code.call(emit.constant(partial), code.of_run("on_behalf_of"), self._actor(), function)

        names: list[ast.expr | None] = [emit.constant(name) for name in listeners.reads]
        readers = list(map(reader, listeners.reads.values()))
        return code.assign(variable, code.call(emit.constant(Event), ast.Dict(names, readers)))

    def _expiries(self, listeners: Listeners, event: str, gifts: ast.expr) -> Statements:
        def expiry(ending: Ending) -> Statements:
            watch = self._emit.constant(Watch(self._compiled.certain, ending))
            moment = ast.Expr(code.on_run("moment", watch, code.name(event), gifts))
            return self._if_in_force(ending.condition, moment)

        stages = [self._stage(partial(expiry, ending), is_loop=True) for ending in listeners.endings]
        return [line for stage in stages for line in stage]

    def _if_in_force(self, condition: str, statement: ast.stmt) -> Statements:
        return [code.when(code.item(code.of_run("live"), self._emit.constant(condition)), statement)]

    def _triggers(self, listeners: Listeners, event: str) -> Statements:
        """Each with the one fighter whom it could admit, so that a big fight need not try it with them all."""
        tries = []
        for name in listeners.triggers:
            trigger = self._compiled.moves[name]
            slot = only_actor(trigger.maneuver, self._maneuver.rule, listeners)
            only = self._input(slot) if slot else ast.Constant(None)
            tries.append(code.group([self._emit.constant(trigger), only]))
        return [ast.Expr(code.on_run("react", code.group(tries), code.name(event)))]

    def _lead_up(self) -> Statements:
        emit, listeners = self._emit, self._before
        if not (listeners.triggers or listeners.endings):
            return []
        event = emit.temporary()
        body = [self._event(listeners, event), *self._expiries(listeners, event, code.of_run("gifts"))]
        if listeners.triggers:
            move, arguments = emit.constant(self._move), code.group(self._arguments())
            stopped = code.on_run("is_stopped", move, arguments, code.name(event), self._paid())
            test = ast.BoolOp(ast.And(), [code.attribute(code.name(event), "answered"), stopped])
            body += self._stage(
                lambda: [*self._triggers(listeners, event), code.when(test, *self._finish())], is_loop=True
            )
        return body

    def _aftermath(self) -> Statements:
        listeners = self._after
        if not (listeners.triggers or listeners.endings):
            return []
        event = self._emit.temporary()
        body = [self._event(listeners, event)]
        if listeners.triggers:
            body += self._stage(partial(self._triggers, listeners, event), is_loop=True)
        return body + self._expiries(listeners, event, code.name(GIFTS))

    # Effects

    def _effects(self) -> Statements:
        body = self._stage(lambda: [code.assign(GIFTS, code.of_run("gifts"))]) if self._after.endings else []
        return body + [line for effect in self._maneuver.effects for line in self._effect(effect)]

    def _actor(self) -> ast.expr:
        return self._input(ACTOR) if self._maneuver.has_actor else ast.Constant(None)

    def _formula(self, formula: Formula) -> ast.expr:
        emit = self._emit
        value = emit(formula.node)
        if self._traced:
            begin = code.on_run("begin", emit.constant(formula.node))
            value = code.on_run("worked", begin, value, emit.constant(formula))
        if self._may_choose(formula.node):
            value = code.last_of(code.on_run("acting", self._actor()), value)
        return value

    def _may_choose(self, root: Node) -> bool:
        rules = self._emit.rules
        return any(
            isinstance(node, Choose) or (isinstance(node, Call) and rules[node.rule].choice)
            for node in self._maneuver.rule.reach(root)
        )

    def _effect(self, effect: Effect) -> Statements:
        emit = self._emit
        if effect.each:
            variable, items = ast.Name(emit.local(effect.each[0]), ast.Store()), self._formula(effect.each[1])
            with emit.repeatedly():
                return [ast.For(variable, items, self._one_pass(effect), [], None)]
        if effect.repeat_while:
            with emit.repeatedly():
                return [ast.While(self._formula(effect.repeat_while), self._one_pass(effect), [])]
        return self._guarded(effect)

    def _one_pass(self, effect: Effect) -> Statements:
        return self._spend("effects", 1, "too_many_effects") + self._guarded(effect)

    def _guarded(self, effect: Effect) -> Statements:
        if effect.when is None:
            return self._action(effect, effect.action)
        test = self._formula(effect.when)
        note = self._note("testing", *self._item(effect)) if effect.each else []
        with self._emit.maybe():
            return [*note, code.when(test, *self._action(effect, effect.action))]

    def _item(self, effect: Effect) -> list[ast.expr]:
        return [code.name(self._emit.local(effect.each[0]))] if effect.each else []

    def _action(self, effect: Effect, action: Action) -> Statements:
        emit = self._emit

        def on_run(method: str, *arguments: ast.expr) -> ast.stmt:
            return ast.Expr(emit.placed(code.on_run(method, *arguments), effect.origin.span))

        item = self._item(effect)
        body = [*map(ast.Expr, emit.reaching(effect)), *self._note("doing", emit.constant(effect), *item)]
        match action:
            case Set():
                return body + self._set(effect, action)
            case Give():
                holder = code.assign(emit.local(THING), self._thing(action.holder))
                type, gift = action.condition.node.type, self._formula(action.condition)
                if place := self._list_of(type.innermost):
                    gifts = gift if type.of else code.group([gift])
                    return [
                        *body,
                        holder,
                        self._change(effect, GIVE, place, code.name(emit.local(THING)), gifts),
                    ]
                return [
                    *body,
                    holder,
                    on_run("give_all" if type.of else "give", gift, emit.constant(type.innermost.name)),
                ]
            case End():
                ended = self._formula(action.conditions)
                if place := self._list_of(action.conditions.node.type.item):
                    return [*body, self._change(effect, "ends", place, ast.Constant(None), ended)]
                return [*body, on_run("end_all", ended)]
            case WorkOut():
                return [*body, ast.Expr(self._formula(action.step))]
            case Do():
                return [*body, ast.Expr(emit.placed(self._perform(action), effect.origin.span))]
            case Offer():
                menu = self._compiled.menu(action.maneuvers, tuple(name for name, _ in action.filled))
                actor = self._thing(action.actor)
                filled = code.group(
                    code.group([emit.constant(name), self._formula(formula)])
                    for name, formula in action.filled
                )
                return [*body, on_run("offer", emit.constant(menu), actor, filled)]
        return [*body, on_run("cancel", self._input(EVENT))]

    def _thing(self, formula: Formula) -> ast.expr:
        """A record that must be part of the fight."""
        value, node = self._formula(formula), formula.node
        if isinstance(node, Ref) and node.slot in (ACTOR, FIGHT):
            return value
        first, record = self._emit.held(value)
        otherwise = self._emit.placed(code.on_run("thing", record), node.span)
        return ast.IfExp(self._emit.is_a(Thing, first), record, otherwise)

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
        perform = code.attribute(emit.constant(move), "perform")
        return code.last_of(*first, code.call(perform, code.name("run"), *arguments))

    def _stored(self, value: ast.expr, action: Set) -> ast.expr:
        emit, place, node = self._emit, action.place, action.value.node
        if _is_in_play(node, emit.rule) and (place.sheet, place.name) != (FIGHT, "fighters"):
            return value
        if place.type != INTEGER:
            return emit.placed(code.on_run("stored", value, emit.constant(place)), node.span)
        first, number = emit.held(value)
        otherwise = emit.placed(code.on_run("stored", number, emit.constant(place)), node.span)
        return ast.IfExp(is_small(first), number, otherwise)

    def _set(self, effect: Effect, action: Set) -> Statements:
        emit, place = self._emit, action.place
        thing, old, new = emit.local(THING), emit.local(OLD_VALUE), emit.temporary()
        position = ast.Constant(place.position)
        body = [code.assign(thing, self._thing(action.thing))]
        reads_old = any(isinstance(node, Var) and node.name == OLD_VALUE for node in walk(action.value.node))
        if reads_old or self._traced or (place.sheet, place.name) == (FIGHT, "round"):
            body.append(code.assign(old, code.item(code.name(thing), position)))
        value = self._formula(action.value)
        # Records become things, and numbers are kept in size.
        if holds_things(place.type) or place.type.kind in ("integer", "pool"):
            value = self._stored(value, action)
        if place.path in self._compiled.watched_places:
            return [*body, self._change(effect, SET, place, code.name(thing), value)]
        body += [
            code.assign(new, value),
            ast.Assign([ast.Subscript(code.name(thing), position, ast.Store())], code.name(new)),
        ]
        body += self._note("was_set", code.name(thing), emit.constant(place), code.name(old))
        body += self._compiled.on_change(place, code.name(thing))
        if (place.sheet, place.name) == (FIGHT, "round"):
            body.append(
                ast.Expr(emit.placed(code.on_run("round_begins", code.name(old)), effect.origin.span))
            )
        elif (place.sheet, place.name) == (FIGHT, "time") and self._compiled.program.conditions:
            body.append(ast.Expr(emit.placed(code.on_run("time_passed"), effect.origin.span)))
        return body
