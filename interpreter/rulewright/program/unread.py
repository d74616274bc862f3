"""Finds what does nothing in a pool: a number where only symbols are read, and a die that only holds a place."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from rulewright.base.diagnostics import Findings
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Call, Const, Node, Ref, Throw, Var, walk
from rulewright.program.rules import Rule
from rulewright.values.dice import Die, Pool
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


def blank_die(rules: Mapping[str, Rule], node: Node) -> Die | None:
    """One with nothing but 0 on its faces, in a pool that is written out or is a constant."""
    if isinstance(node, Call) and node.rule.startswith("constant:") and node.rule in rules:
        node = rules[node.rule].result
    for die, _ in node.value.dice if isinstance(node, Const) and isinstance(node.value, Pool) else ():
        if die.faces[0] == 0 and not any(die.faces):
            return die
    return None


def blanks_thrown(rules: Mapping[str, Rule], nodes: Sequence[_Placed]) -> Iterator[tuple[Node, Die]]:
    """Those that are thrown as they are: no formula on the way counts them, to put something in their place."""
    arguments = _arguments(rules, nodes)
    thrown = [(rule, node.pool) for rule, node in nodes if isinstance(node, Throw)]
    for source in _sources(rules, arguments, thrown, lambda type: type.innermost == POOL):
        if die := blank_die(rules, source):
            counted = [(rule, node.parts()[0]) for rule, node in nodes if _die_counted(node) == die]
            if source not in set(_sources(rules, arguments, counted, _holds_dice)):
                yield source, die


def _arguments(rules: Mapping[str, Rule], nodes: Iterable[_Placed]) -> dict[tuple[str, str], list[_Placed]]:
    """What is given for each rule's each input."""
    arguments: dict[tuple[str, str], list[_Placed]] = defaultdict(list)
    for rule, node in nodes:
        if isinstance(node, Call) and node.rule in rules:
            for name, argument in node.arguments:
                arguments[node.rule, rules[node.rule].inputs[name].slot].append((rule, argument))
    return arguments


def warn_of_unread(rules: Mapping[str, Rule], nodes: Iterable[_Placed], findings: Findings) -> None:
    """`nodes` are all that may be worked out."""
    nodes = list(nodes)
    arguments = _arguments(rules, nodes)
    for_symbols, for_numbers = [], []
    for rule, node in nodes:
        if isinstance(node, Apply) and not _holds_dice(node.type):
            read = [(rule, part) for part in node.arguments if part.type.innermost in (POOL, ROLL)]
            if node.operation is ops.count_symbol:
                for_symbols += read
            elif not ((die := _die_counted(node)) and die.symbols):
                for_numbers += read
    numbers = set(_sources(rules, arguments, for_numbers, _holds_dice))
    for node in _sources(rules, arguments, for_symbols, _holds_dice):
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


def _die_counted(node: Node) -> Die | None:
    kind = node.arguments[-1] if isinstance(node, Apply) and node.operation is ops.count_kind else None
    return kind.value if isinstance(kind, Const) else None


def _sources(
    rules: Mapping[str, Rule],
    arguments: Mapping[tuple[str, str], list[_Placed]],
    waiting: list[_Placed],
    is_followed: Callable[[Type], bool],
) -> Iterator[Node]:
    """Every node whose dice may reach those that are `waiting`, through values whose type `is_followed`."""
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
            waiting += [(rule, part) for part in lists if is_followed(part.type)]
        else:
            waiting += [(rule, part) for part in node.parts() if is_followed(part.type)]
