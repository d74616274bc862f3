"""What is known of a program's rules before any is compiled: what each reads, and how it is best called."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from rulewright.play.requirements import requirements
from rulewright.program import operations as ops
from rulewright.program import totals
from rulewright.program.maneuvers import ACTOR, FIGHT, Maneuver
from rulewright.program.nodes import Apply, Call, Const, Each, If, Node, Ref
from rulewright.program.rules import Rule
from rulewright.program.whole import Program
from rulewright.values.types import BOOLEAN, Type

Field = tuple[str, int]
"""A sheet's name, and a position in its records."""

OUT: Field = ("fighter", -1)
"""Stands for `fighter.out`, which is read far more often than it changes."""

_LARGEST_INLINED = 32
_WORTH_REMEMBERING = 24
_LARGEST_SEARCHED = 400
"""All are counts of nodes."""

# These fail only at a limit, so an error need not say which rule they were written in.
_SAFE: set[Any] = {
    ops.add, ops.subtract, ops.negate, ops.absolute, ops.multiply, ops.add_numbers, ops.smaller, ops.larger,
    ops.equal, ops.unequal, ops.less, ops.at_most, ops.more, ops.at_least, ops.invert, ops.floor, ops.ceil,
    ops.field, ops.length, ops.gather, ops.contains, ops.without, ops.weighed, ops.from_event, ops.shift,
    ops.count_kind, ops.last,
}  # fmt: skip
_DIVISIONS: set[Any] = {ops.floor_divide, ops.modulo, ops.divide}


class Summary(NamedTuple):
    """Of a rule, with all that it calls."""

    reads: dict[Field, Type]
    size: int
    """Its nodes, counted only until it is clear that they are many. A loop counts as many."""


class Survey:
    def __init__(self, program: Program, *, remembers: bool = True) -> None:
        self._remembers = remembers
        self._summaries: dict[str, Summary] = {}
        self._inlined: dict[tuple[Rule, frozenset[str]], int | None] = {}
        field = program.records[Type("sheet", "fighter")]["out"]
        self.out = program.rules[field.rule] if field.rule else None
        """The rule of `fighter.out`, unless that is stored."""
        self.vital = {} if field.position is None else {("fighter", field.position): field.type}
        """The fields on which being out depends."""
        self.is_own_affair = True
        """Whether a change to one fighter cannot put another out."""
        self.memos: dict[Rule | Node, int] = {}
        """The rules, and parts of offers, whose results are kept until a field that they read changes, each with a number."""
        self.readers: dict[Field, list[int]] = {}
        """The numbers of those that read each field."""
        self.performed = {maneuver.rule for maneuver in program.maneuvers.values()}
        """These share steps with their offers, but keep them while the state changes, so they recall no part."""
        for rule in sorted(program.rules.values(), key=lambda rule: rule.depth):
            if rule.kind not in ("maneuver", "condition"):
                summary = self._summarise(rule.reach(*rule.roots()), loops=bool(rule.repeat))
                self._summaries[rule.id] = summary
                if rule is self.out:
                    self._watch_out(rule, summary)
                elif self._is_worth_remembering(program, rule, summary):
                    self._remember(rule, summary)
        for maneuver in program.maneuvers.values() if remembers else ():
            for rule, root in _formulas_of_offer(maneuver):
                for node in _same_for_every_option(rule, root):
                    self._remember(node, self._summarise(rule.reach(node)))

    def _remember(self, what: Rule | Node, summary: Summary) -> None:
        if self._remembers and what not in self.memos:
            for read in summary.reads:
                self.readers.setdefault(read, []).append(len(self.memos))
            self.memos[what] = len(self.memos)

    def _watch_out(self, rule: Rule, summary: Summary) -> None:
        """A fighter's own fields matter to those who read `out` only when they change it."""
        self.vital = summary.reads
        self.is_own_affair = not any(type.innermost.name == "fighter" for type in self.vital.values())
        others = {
            field: type
            for field, type in self.vital.items()
            if field[0] != "fighter" or not self.is_own_affair
        }
        self._summaries[rule.id] = Summary({OUT: BOOLEAN, **others}, 1)

    def _summarise(self, nodes: Iterable[Node], *, loops: bool = False) -> Summary:
        reads: dict[Field, Type] = {}
        size = _WORTH_REMEMBERING if loops else 0
        for node in nodes:
            size += _WORTH_REMEMBERING if isinstance(node, Each) else 1
            if isinstance(node, Call):
                reads |= self._summaries[node.rule].reads
                size += self._summaries[node.rule].size
            elif isinstance(node, Apply) and node.operation is ops.field:
                record, position = node.arguments
                if record.type.kind == "sheet" and isinstance(position, Const):
                    reads[record.type.name, position.value] = node.type
        return Summary(reads, min(size, _WORTH_REMEMBERING))

    def _is_worth_remembering(self, program: Program, rule: Rule, summary: Summary) -> bool:
        return (
            rule.kind in ("rule", "derived")
            and not (rule.chance or rule.choice)
            and summary.size >= _WORTH_REMEMBERING
            and self.inlined_size(program, rule, rule.inputs) is None
        )

    def inlined_size(self, program: Program, rule: Rule, given: Collection[str]) -> int | None:
        """The nodes that a call with these inputs would add if it were written out; None if it should not be."""
        key = rule, frozenset(given)
        if key not in self._inlined:
            self._inlined[key] = self._measure(program, rule, given)
        return self._inlined[key]

    def _measure(self, program: Program, rule: Rule, given: Collection[str]) -> int | None:
        if rule.repeat or rule.depth > _LARGEST_INLINED or any(rule.inputs[name].check for name in given):
            return None
        bound = {rule.inputs[name].slot for name in given}
        size = 0
        waiting: list[Node] = [rule.result]
        while waiting and size <= _LARGEST_INLINED:
            node = waiting.pop()
            size += 1
            if isinstance(node, Ref) and node.slot not in bound:
                # A step is worked out afresh at each use, which is the same where there is no chance.
                if (body := rule.slots[node.slot].body) is None:
                    return None
                waiting.append(body)
            elif isinstance(node, Call) and program.rules[node.rule] is self.out:
                size += 2
            elif isinstance(node, Call):
                callee = program.rules[node.rule]
                inner = self.inlined_size(program, callee, [name for name, _ in node.arguments])
                if inner is None and callee.kind != "derived":
                    return None
                size += inner or _LARGEST_INLINED // 4
            elif isinstance(node, Apply) and node.operation is totals.offset:
                waiting.append(node.arguments[0])
                continue
            elif not (isinstance(node, Const | Ref | If) or (isinstance(node, Apply) and _is_safe(node))):
                return None
            waiting += node.parts()
        return size if size <= _LARGEST_INLINED else None


def _formulas_of_offer(maneuver: Maneuver) -> Iterator[tuple[Rule, Node]]:
    """Those that are worked out again and again while a fighter picks among its options."""
    if maneuver.options:
        yield from ((rule, rule.result) for rule in (*maneuver.options.values(), maneuver.policy) if rule)
        if admit := maneuver.admit:
            yield from ((admit, test) for test in requirements(admit))


def _same_for_every_option(rule: Rule, root: Node) -> Iterator[Node]:
    """The largest parts that go through a list, and read no input but the fight and the actor."""
    if len(list(islice(rule.reach(root), _LARGEST_SEARCHED))) == _LARGEST_SEARCHED:
        return
    others = {given.slot for name, given in rule.inputs.items() if name not in (FIGHT, ACTOR)}
    waiting, seen = [root], set()
    while waiting:
        node = waiting.pop()
        parts = list(rule.reach(node))
        if node in seen or not any(map(_goes_through_a_list, parts)):
            continue
        seen.add(node)
        if isinstance(node, Ref):
            waiting += filter(None, [rule.slots[node.slot].body])
        elif not any(isinstance(part, Ref) and part.slot in others for part in parts):
            yield node
        else:
            # The rest of a list's formula may read its loop variable.
            waiting += [node.source] if isinstance(node, Each) else node.parts()


def _goes_through_a_list(node: Node) -> bool:
    return isinstance(node, Each) or (isinstance(node, Apply) and node.operation is ops.without)


def _is_safe(node: Apply) -> bool:
    if node.operation in _DIVISIONS:
        return isinstance(divisor := node.arguments[1], Const) and bool(divisor.value)
    return node.operation in _SAFE
