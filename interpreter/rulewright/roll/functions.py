"""Compiles one rule to one Python function, which takes a `Run` and then the rule's inputs."""

import ast
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from rulewright.program import operations as ops
from rulewright.program.nodes import Const, Ref, Switch, walk
from rulewright.program.rules import Repeat, Rule
from rulewright.roll import code
from rulewright.roll.expressions import Expressions
from rulewright.values.types import INTEGER

SURELY_SMALL = 2**30 - 1


def build(emit: Expressions, write_body: Callable[[], list[ast.stmt]], more: Sequence[str] = ()) -> Any:
    """Writes the body again until it is known which slots need inner functions, and compiles it.

    It takes the rule's inputs, and then any `more` variables.
    """
    rule = emit.rule
    if emit.traced:
        # Traced code is often run just once, so it is written at the first attempt, even if a little slower.
        emit.shared |= _read_twice(rule)
    for attempt in range(5):
        if attempt == 3:
            emit.shared |= set(rule.slots)
        shared = set(emit.shared)
        emit.reset()
        body = write_body()
        functions = emit.inner_functions()
        # A loop has to know them all beforehand, to clear them between passes.
        if emit.shared == shared or not (rule.repeat or emit.shared & emit.inlined):
            break
    parameters = [emit.variables[given.slot] for given in rule.inputs.values()] + list(more)
    unset = [emit.variables[key] for key in rule.slots if _needs_clearing(emit, key, bool(functions))]
    unset = [variable for variable in unset if variable not in parameters]
    body = [*([code.assign(unset, code.name("UNSET"))] if unset else []), *functions, *body]
    module = ast.Module([code.define("rule", ["run", *parameters], body, len(parameters))], [])
    exec(compile(code.located(module), "<rulebook>", "exec"), emit.namespace)
    return emit.namespace["rule"]


def _read_twice(rule: Rule) -> set[str]:
    roots = [*rule.roots(), *(slot.body for slot in rule.slots.values() if slot.body)]
    reads = Counter(node.slot for root in roots for node in walk(root) if isinstance(node, Ref))
    return {key for key, count in reads.items() if count > 1}


def _needs_clearing(emit: Expressions, key: str, has_functions: bool) -> bool:
    lasting = emit.rule.slots[key].lasting
    return key in emit.called or lasting or (has_functions and key in emit.inlined)


def take_inputs(emit: Expressions) -> list[ast.stmt]:
    inputs = emit.rule.inputs.values()
    variables = [emit.variables[given.slot] for given in inputs]
    body: list[ast.stmt] = []
    if emit.traced:
        body.append(ast.Expr(code.on_run("enter", emit.constant(emit.rule), *map(code.name, variables))))
    checks = [(given, emit.temporary()) for given in inputs if given.check]
    # One bound may work out another input's default, so which were given is noted first.
    body += [
        code.assign(absent, code.is_unset(emit.variables[given.slot]))
        for given, absent in checks
        if not given.required
    ]
    for given, variable in zip(inputs, variables, strict=True):
        default = emit.rule.slots[given.slot].body
        if isinstance(default, Const) and not emit.traced:
            body.append(code.when(code.is_unset(variable), code.assign(variable, emit(default))))
            emit.known.add(given.slot)
    for given, absent in checks:
        assert given.check
        with emit.maybe():
            emit.known.add(given.slot)
            check = ast.Expr(emit(given.check))
        body.append(check if given.required else code.when(code.name(absent), otherwise=[check]))
    return body


def is_small(number: ast.expr) -> ast.expr:
    """Then it need not be held against the limit on digits."""
    low, high = ast.Constant(-SURELY_SMALL), ast.Constant(SURELY_SMALL)
    return ast.Compare(low, [ast.Lt(), ast.Lt()], [number, high])


def rule_body(emit: Expressions) -> list[ast.stmt]:
    rule, opening = emit.rule, take_inputs(emit)
    if isinstance(rule.result, Switch):
        cost = 8 + max((len(list(walk(slot.body))) for slot in rule.slots.values() if slot.body), default=0)
    else:
        cost = emit.cost(rule.reach(*rule.roots()))
    if rule.repeat:
        body = [_loop(emit, rule.repeat, cost)]
    else:
        stop = code.on_run("exhausted", emit.constant("this takes too many operations to work out"))
        body = code.spend("work", ast.Constant(cost), stop)
    result = emit(rule.result)
    leave = ast.Return(code.on_run("leave", result) if emit.traced else result)
    return [*opening, *map(ast.Expr, emit.reaching(rule)), *body, leave]


def _loop(emit: Expressions, repeat: Repeat, cost: int) -> ast.stmt:
    stop = code.on_run("exhausted", emit.constant("this loop has not stopped"))
    body = code.spend("work", ast.Constant(cost), emit.placed(stop, repeat.test.span))
    body.append(code.when(emit(repeat.test), otherwise=[ast.Break()]))
    with emit.maybe():
        fresh = [emit.temporary() for _ in repeat.updates]
        for update, variable in zip(repeat.updates, fresh, strict=True):
            body.append(code.assign(variable, emit(update.value)))
            new, type, span = code.name(variable), update.value.type, update.value.span
            if type == INTEGER:
                check = emit.placed(code.call(emit.constant(ops.sized), emit.meter, new), span)
                body.append(code.when(is_small(new), otherwise=[ast.Expr(check)]))
            elif type.kind in ("pool", "list") or type.is_record:
                body.append(ast.Expr(emit.called_with(ops.weighed, [new], span)))
        for update, variable in zip(repeat.updates, fresh, strict=True):
            body.append(code.assign(emit.variables[update.slot], code.name(variable)))
            if update.modified:
                modified = emit.variables[update.modified]
                store = code.assign(modified, code.name(variable))
                body.append(code.when(code.is_unset(modified), otherwise=[store]))
    slots = emit.rule.slots
    if stale := [emit.variables[key] for key in slots if key in emit.shared and not slots[key].lasting]:
        body.append(code.assign(stale, code.name("UNSET")))
    if emit.traced:
        body.append(ast.Expr(code.on_run("next_pass", *map(code.name, fresh))))
    return ast.While(ast.Constant(True), body, [])
