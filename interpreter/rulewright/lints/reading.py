"""Which of a rule's inputs and steps are read, and by what."""

from rulewright.program.nodes import Call, Choose, Node, Ref, Throw, walk
from rulewright.program.rules import Rule
from rulewright.program.whole import Program


def slots_in(*roots: Node | None) -> set[str]:
    return {node.slot for root in roots if root for node in walk(root) if isinstance(node, Ref)}


class Reading:
    def __init__(self, rule: Rule, roots: list[Node], program: Program) -> None:
        self.rule = rule
        self._uses = {key: slots_in(slot.body) for key, slot in rule.slots.items()}
        bounds = [given.check for given in rule.inputs.values() if given.check]
        roots = [root for root in roots if root not in bounds]
        self.needed = self.behind(slots_in(*roots))
        """The slots that the result may need."""
        self._read = slots_in(*roots, *(part for check in bounds for part in check.parts()[1:]))
        self._read.update(*self._uses.values())
        self._uncertain: set[str] = set()
        for key, slot in rule.slots.items():
            if self._uses[key] & self._uncertain or (slot.body and _is_uncertain(slot.body, program)):
                self._uncertain.add(key)

    def behind(self, slots: set[str]) -> set[str]:
        """These slots, and all that they rest on."""
        found, waiting = set(slots), list(slots)
        while waiting:
            more = self._uses[waiting.pop()] - found
            found |= more
            waiting += more
        return found

    def is_read(self, name: str) -> bool:
        """By any formula of the rule, needed or not."""
        return name in self._read

    def has_chance(self, name: str) -> bool:
        """Whether it has odds worth asking for with `--of`."""
        return self.rule.kind == "rule" and (name in self._uncertain or self.rule.repeat is not None)


def _is_uncertain(root: Node, program: Program) -> bool:
    return any(
        isinstance(node, Throw | Choose) or (isinstance(node, Call) and program.rules[node.rule].chance)
        for node in walk(root)
    )
