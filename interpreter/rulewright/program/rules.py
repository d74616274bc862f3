"""Lowered rules.

Everything that can be called is a `Rule`: a book's rule, a constant, a roster entry, a table, a sheet (which
makes a record), a derived field, and the formula that a caller asks for.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rulewright.program.nodes import Call, Node, Origin, Ref
from rulewright.values.types import Type

RuleKind = Literal[
    "rule", "constant", "roster", "table", "sheet", "derived", "query", "maneuver", "condition"
]


def rule_id(kind: RuleKind, name: str) -> str:
    """The key of a rule in `Program.rules`."""
    return f"{kind}:{name}"


@dataclass(slots=True, eq=False)
class Slot:
    """A value that one call works out at most once: an input, a step, or a part of a modified one."""

    type: Type
    role: Literal["input", "step", "previous", "part"]
    label: str
    """The name that a reader knows it by."""
    body: Node | None
    """For an input this is its default, if it has one."""
    origin: Origin
    text: str = ""
    """The formula that the marks in `body` point into."""
    lasting: bool = False
    """Kept from one pass of `repeat` to the next."""
    base: str | None = None
    """Where modifiers adjust it, the slot that holds its value before them."""
    adjustments: tuple["Adjustment", ...] = ()

    @property
    def is_blank(self) -> bool:
        """Whether it defaults to a blank sheet, which stands in for nobody and has nothing to tell."""
        return self.role == "input" and self.text == f"{self.type.name}()"


class Adjustment(NamedTuple):
    """What an explanation needs to know of a modifier, whose arithmetic is already in the slot's body."""

    modifier: str
    operation: str
    when: str | None
    operand: str
    """Like `when`, the name of a slot."""
    group: str | None
    origin: Origin


class Input(NamedTuple):
    slot: str
    """Receives the argument."""
    type: Type
    required: bool
    check: Node | None = None
    """Fails if the slot is out of bounds. Worked out as the call starts, if the input was given."""


class Update(NamedTuple):
    """A new value for an input. `modified` takes it too, but only if it has been worked out by then."""

    slot: str
    modified: str | None
    value: Node


class Repeat(NamedTuple):
    """While `test` holds: work out all the updates, store them, and forget the slots that are not lasting."""

    test: Node
    updates: tuple[Update, ...]


@dataclass(slots=True, eq=False)
class Rule:
    kind: RuleKind
    name: str
    origin: Origin
    inputs: dict[str, Input]
    slots: dict[str, Slot]
    result: Node
    repeat: Repeat | None = None
    chance: bool = False
    """Whether it can throw dice, itself or through the rules that it calls."""
    choice: bool = False
    """Likewise for `choose`, and for a modifier's costs."""
    counts_symbols: bool = False
    """Likewise."""
    depth: int = 1
    """The longest row of slots and rules that wait on one another."""
    shows: tuple[str, ...] = ()
    """Where it is a copy of a book's rule for a caller who reads these steps, or gives a sheet these totals."""

    @property
    def id(self) -> str:
        return "@".join([rule_id(self.kind, self.name), *self.shows])

    def roots(self) -> list[Node]:
        """What a call may work out, from which the slots are reached."""
        loop = [self.repeat.test, *(update.value for update in self.repeat.updates)] if self.repeat else []
        return [*(given.check for given in self.inputs.values() if given.check), *loop, self.result]

    def reach(self, *roots: Node) -> Iterator[Node]:
        """Every node that working out `roots` may come to within this rule."""
        return reach(self.slots, *roots)


def reach(slots: Mapping[str, Slot], *roots: Node, given: Iterable[str] = ()) -> Iterator[Node]:
    """The defaults of the `given` slots are not used."""
    waiting, seen = list(roots), set(given)
    while waiting:
        parts = [waiting.pop()]
        while parts:
            yield (node := parts.pop())
            if not isinstance(node, Ref):
                parts += node.parts()[::-1]
            elif node.slot not in seen:
                seen.add(node.slot)
                if body := slots[node.slot].body:
                    waiting.append(body)


def reach_through_calls(rules: Mapping[str, Rule], rule: Rule, *roots: Node) -> Iterator[Node]:
    """Every node that working out `roots` may come to, in the rules that it calls too."""
    waiting, called = [(rule, roots)], set()
    while waiting:
        rule, roots = waiting.pop()
        for node in rule.reach(*roots):
            yield node
            if isinstance(node, Call) and node.rule not in called:
                called.add(node.rule)
                waiting.append((rules[node.rule], tuple(rules[node.rule].roots())))
