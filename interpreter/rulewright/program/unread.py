"""Finds the numbers in pools that are thrown only for their symbols."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from rulewright.base.diagnostics import Findings
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Call, Const, Node, Ref, Var, walk
from rulewright.program.rules import Rule
from rulewright.values.dice import Pool
from rulewright.values.types import POOL, ROLL, Type

_Placed = tuple[Rule, Node]


def plain_part(node: Node) -> str | None:
    """What the node adds to a pool that shows no symbol."""
    if isinstance(node, Apply) and node.operation is ops.flat_pool:
        return "this number"
    if isinstance(node, Const) and isinstance(pool := node.value, Pool):
        plain = Pool(tuple(pair for pair in pool.dice if not pair[0].symbols), pool.flat)
        return f"the plain {plain}" if plain.dice or plain.flat else None
    return None


def warn_of_unread(rules: Mapping[str, Rule], nodes: Iterable[_Placed], findings: Findings) -> None:
    """`nodes` are all that may be worked out."""
    arguments: dict[tuple[str, str], list[_Placed]] = defaultdict(list)
    for_symbols, for_numbers = [], []
    for rule, node in nodes:
        if isinstance(node, Call) and node.rule in rules:
            for name, argument in node.arguments:
                arguments[node.rule, rules[node.rule].inputs[name].slot].append((rule, argument))
        elif isinstance(node, Apply) and not _holds_dice(node.type):
            read = [(rule, part) for part in node.arguments if part.type.innermost in (POOL, ROLL)]
            if node.operation is ops.count_symbol:
                for_symbols += read
            elif not _counts_symbol_dice(node):
                for_numbers += read
    numbers = set(_sources(rules, arguments, for_numbers))
    for node in _sources(rules, arguments, for_symbols):
        if node not in numbers and (part := plain_part(node)):
            message = f"{part} does nothing here: the pool is thrown only for its symbols"
            findings.warning(
                node.span,
                "misread",
                message,
                "add dice with symbols, or add to the step that counts a symbol",
            )


def _holds_dice(type: Type) -> bool:
    return type.innermost in (POOL, ROLL) or type.innermost.is_record


def _counts_symbol_dice(node: Apply) -> bool:
    kind = node.arguments[-1] if node.operation is ops.count_kind else None
    return isinstance(kind, Const) and bool(kind.value.symbols)


def _sources(
    rules: Mapping[str, Rule], arguments: Mapping[tuple[str, str], list[_Placed]], waiting: list[_Placed]
) -> Iterator[Node]:
    """Every node whose dice may reach those that are `waiting`."""
    seen: set[Node] = set()
    while waiting:
        rule, node = waiting.pop()
        if node in seen:
            continue
        seen.add(node)
        yield node
        if isinstance(node, Ref):
            body = rule.slots[node.slot].body
            updates = rule.repeat.updates if rule.repeat else ()
            waiting += [(rule, body)] if body else []
            waiting += [(rule, update.value) for update in updates if update.slot == node.slot]
            waiting += arguments.get((rule.id, node.slot), ())
        elif isinstance(node, Call):
            waiting += [(rules[node.rule], rules[node.rule].result)] if node.rule in rules else []
        elif isinstance(node, Var):
            # A loop variable is not followed to its own list, so any list of the rule will do.
            bodies = [*filter(None, (slot.body for slot in rule.slots.values())), rule.result]
            lists = [part for body in bodies for part in walk(body) if part.type.kind == "list"]
            waiting += [(rule, part) for part in lists if _holds_dice(part.type)]
        else:
            waiting += [(rule, part) for part in node.parts() if _holds_dice(part.type)]
