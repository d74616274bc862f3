"""Finds the rolls that a book keeps from its players, and follows them to all that they flow into."""

import re
from collections.abc import Iterable

from rulewright.book.model import Entry
from rulewright.check.places import QUIET
from rulewright.check.queries import Checked
from rulewright.handbook.secrets import GM, PLAYERS, is_the_gms
from rulewright.play.exact.showing import Secrets, step_name
from rulewright.program import operations as ops
from rulewright.program.maneuvers import Do, Effect, Give, Maneuver, Offer, Set, formulas_in
from rulewright.program.nodes import Apply, Call, Choose, Const, Node, Ref, Throw, walk
from rulewright.program.rules import Rule
from rulewright.program.whole import Program

_SAID_OF_AN_EFFECT = ("new", "value", "when", "thrown")


def rolled_in_secret(book: Checked, *, is_set_up_by_dice: bool) -> Secrets:
    """What is tagged `gm`; and dice whose place in the log is taken by a `say` that leaves them out."""
    finder = _Finder(book, is_set_up_by_dice)
    found = None
    while found != (found := (finder.found(), len(finder.rules))):
        finder.follow()
    return finder.found()


class _Finder:
    """What only reads a secret is one too. A step that throws dice of its own is told, as is a field that is not quiet."""

    def __init__(self, book: Checked, is_set_up_by_dice: bool) -> None:
        self._model, self._program = model, program = book
        self._fields = {name for name, entry in model["conditions"].items() if _is_the_gms(entry)}
        self._steps: set[tuple[str, str]] = set()
        self._untold: set[tuple[str, str]] = set()
        self._formulas: set[Node] = set()
        self._veiled: set[str] = set()
        self.rules: set[str] = set()
        """Those whose results are secret, by id."""
        actions = [one.action for maneuver in program.maneuvers.values() for one in maneuver.effects]
        changed = {action.place.name for action in actions if isinstance(action, Set)}
        for section in ("sheets", "conditions"):
            for owner in model[section].values():
                for name, entry in (owner.entries("fields") or owner.entries()).items():
                    if _is_the_gms(entry) and (
                        is_set_up_by_dice or section == "conditions" or name in changed
                    ):
                        self._fields.add(name)
        self._sources = set(self._fields)

    def found(self) -> Secrets:
        return Secrets(
            frozenset(self._fields),
            frozenset(self._steps),
            frozenset(self._untold - self._steps),
            frozenset(self._formulas),
            frozenset(self._veiled),
            tuple(sorted(self._sources)),
        )

    def follow(self) -> None:
        for rule in self._program.rules.values():
            if rule.kind not in ("maneuver", "condition") and (rule.chance or self._sources):
                section = f"{rule.kind}s"
                entry = self._model[section].get(rule.name) if section in ("rules", "tables") else None
                self._follow_steps(rule, entry)
                if self._hides_dice(rule.reach(*rule.roots()), rule.name, entry) or self._reads(
                    rule, *rule.roots()
                ):
                    self.rules.add(rule.id)
        for name, maneuver in self._program.maneuvers.items():
            entry = self._model["maneuvers"].get(name)
            self._follow_steps(maneuver.rule, entry)
            for effect in maneuver.effects:
                self._follow_effect(maneuver, effect, entry)
            self._follow_events(maneuver)
        self._veiled |= {name for name, _ in self._steps | self._untold} & self._program.maneuvers.keys()

    def _throws(self, nodes: Iterable[Node]) -> bool:
        rules = self._program.rules
        return any(
            isinstance(node, Throw)
            or (isinstance(node, Call) and rules[node.rule].chance and node.rule not in self.rules)
            for node in nodes
        )

    def _hides_dice(self, nodes: Iterable[Node], name: str, *entries: Entry | None) -> bool:
        if is_hidden := any(map(_is_the_gms, entries)) and self._throws(nodes):
            self._sources.add(name)
        return is_hidden

    def _reads(self, rule: Rule, *roots: Node) -> bool:
        return bool(self._sources) and any(
            self._is_secret(rule, node) for root in roots for node in walk(root)
        )

    def _is_secret(self, rule: Rule, node: Node) -> bool:
        if node.type.innermost.kind == "sheet" and node.type.innermost.name in self._fields:
            return True
        if isinstance(node, Ref):
            key = rule.name, step_name(rule.slots[node.slot])
            return key in self._steps or key in self._untold
        if isinstance(node, Call):
            return node.rule in self.rules
        if not (
            isinstance(node, Apply) and node.arguments[1:] and isinstance(at := node.arguments[1], Const)
        ):
            return False
        if node.operation is ops.from_event:
            return (rule.name, f"event.{at.value}") in self._steps
        owner = node.arguments[0].type
        return (
            node.operation is ops.field
            and owner.kind == "sheet"
            and any(
                name in self._fields and field.position == at.value
                for name, field in self._program.records[owner].items()
            )
        )

    def _follow_steps(self, rule: Rule, entry: Entry | None) -> None:
        for slot in rule.slots.values():
            if slot.body is None:
                continue
            name, nodes = step_name(slot), list(walk(slot.body))
            part = entry and (entry.entries("steps").get(name) or entry.entries("inputs").get(name))
            is_hidden = _is_the_gms(part)
            for change in slot.adjustments:
                modifier, operand = self._model["modifiers"].get(change.modifier), rule.slots[change.operand]
                if operand.body and self._hides_dice(walk(operand.body), change.modifier, modifier):
                    self._steps |= {(rule.name, name), (rule.name, step_name(operand))}
            if self._hides_dice(nodes, name if is_hidden else rule.name, entry, part) or (
                self._reads(rule, slot.body) and (is_hidden or not self._throws(nodes))
            ):
                self._steps.add((rule.name, name))
            elif entry and part and self._is_untold(rule, entry, part, name) and self._throws(nodes):
                self._untold.add((rule.name, name))
                self._sources.add(name)
        for node in rule.reach(*rule.roots()) if rule.choice and self._sources else ():
            self._follow_call(rule, node)

    def _is_untold(self, rule: Rule, entry: Entry, step: Entry, name: str) -> bool:
        """Only one that can wait on a player outlasts the prompt that gives its steps so far."""
        maneuver = self._program.maneuvers.get(rule.name) if rule.kind == "maneuver" else None
        if maneuver is None:
            return False
        kinds = {type(one.action) for one in maneuver.effects}
        may_wait = may_choose(self._program, maneuver) or (QUIET in step.tags and kinds & {Offer, Do})
        readers = [
            one.label
            for one in rule.slots.values()
            if one.body
            and any(isinstance(x, Ref) and rule.slots[x.slot].label == name for x in rule.reach(one.body))
        ]
        speakers = [entry, step, *entry.entries("effects").values()]
        return bool(may_wait and (entry.text("say") or step.text("say"))) and _is_left_out(
            speakers, [name, *readers]
        )

    def _follow_call(self, rule: Rule, node: Node) -> None:
        if isinstance(node, Call) and (called := self._program.rules[node.rule]).choice:
            self._steps.update((called.name, name) for name, one in node.arguments if self._reads(rule, one))

    def _follow_events(self, maneuver: Maneuver) -> None:
        for listeners in maneuver.listeners.values():
            for name, read in listeners.reads.items():
                if self._reads(maneuver.rule, read):
                    self._steps.update((trigger, f"event.{name}") for trigger in listeners.triggers)

    def _follow_effect(self, maneuver: Maneuver, effect: Effect, entry: Entry | None) -> None:
        rule, action, own = maneuver.rule, effect.action, entry and entry.entries("effects").get(effect.name)
        source = effect.name if _is_the_gms(own) else rule.name
        for formula in formulas_in(effect):
            if self._hides_dice(walk(formula), source, entry, own) or self._reads(rule, formula):
                self._formulas.add(formula)
                self._veiled.add(rule.name)
            for node in rule.reach(formula) if self._sources else ():
                self._follow_call(rule, node)
        if isinstance(action, Do):
            # Which of two is done would tell as much as the test between them.
            tests = [one.when.node for one in maneuver.effects if one.when and isinstance(one.action, Do)]
            is_picked = bool(effect.when and effect.when.node in self._formulas and tests[1:])
            self._steps.update(
                (action.maneuver, name)
                for name, one in action.arguments
                if one.node in self._formulas or (is_picked and isinstance(one.node, Const))
            )
        elif isinstance(action, Offer):
            names = [name for name, one in action.filled if one.node in self._formulas]
            self._steps.update((offered, name) for offered in action.maneuvers for name in names)
        elif isinstance(action, Set | Give) and _changed(action) in self._fields:
            self._formulas.update(formulas_in(action))
            self._veiled.add(rule.name)
        elif entry and own and (name := self._changed_quietly(effect, own)):
            if not self._formulas.isdisjoint(formulas_in(effect)):
                self._fields.add(name)
            elif self._is_thrown_untold(rule, effect, name, entry, own):
                self._fields.add(name)
                self._sources.add(name)

    def _changed_quietly(self, effect: Effect, own: Entry) -> str:
        action, is_quiet = effect.action, not {QUIET, GM}.isdisjoint(own.tags)
        if isinstance(action, Set):
            return action.place.name * (action.place.quiet or is_quiet)
        if isinstance(action, Give):
            given = self._program.conditions.get(_changed(action))
            return given.name * (given.quiet or is_quiet) if given else ""
        return ""

    def _is_thrown_untold(self, rule: Rule, effect: Effect, name: str, entry: Entry, own: Entry) -> bool:
        nodes = list(rule.reach(*formulas_in(effect)))
        read = [rule.slots[node.slot] for node in nodes if isinstance(node, Ref)]
        rolled = [slot.label for slot in read if slot.body and self._throws(rule.reach(slot.body))]
        speakers = [entry, own, *filter(None, map(entry.entries("steps").get, rolled))]
        return self._throws(nodes) and _is_left_out(speakers, [name, *rolled, *_SAID_OF_AN_EFFECT])


def _is_the_gms(entry: Entry | None) -> bool:
    return bool(entry and (GM in entry.tags or (is_the_gms(entry.layer) and PLAYERS not in entry.tags)))


def may_hide(program: Program, secrets: Secrets) -> bool:
    """A question in the middle of a formula need not show the dice before it."""
    return any(secrets) or any(may_choose(program, one) for one in program.maneuvers.values())


def may_choose(program: Program, maneuver: Maneuver) -> bool:
    return any(
        isinstance(node, Choose) or (isinstance(node, Call) and program.rules[node.rule].choice)
        for node in maneuver.rule.reach(*formulas_in(maneuver.effects))
    )


def _changed(action: Set | Give) -> str:
    return action.place.name if isinstance(action, Set) else action.condition.node.type.innermost.name


def _is_left_out(speakers: Iterable[Entry], names: Iterable[str]) -> bool:
    """With no `say`, the log tells every die."""
    said = " ".join(one.text("say") for one in speakers).strip()
    return bool(said) and set(re.findall(r"\w+", " ".join(re.findall(r"\{[^}]*", said)))).isdisjoint(names)
