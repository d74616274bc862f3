"""Likely values for inputs: from the book's examples, its roster and the bundled encounters, or else by type."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property

from rulewright.base.errors import Fault
from rulewright.base.limits import Limits
from rulewright.book.model import Entry
from rulewright.book.overlay import examples_of
from rulewright.check.queries import Checked
from rulewright.check.records import FIGHTER
from rulewright.fight.encounter_file import bundled_encounters, read_encounter
from rulewright.formula.parser import parse
from rulewright.formula.syntax import Call, Each, Expr, Items, Name, within
from rulewright.program.maneuvers import FIGHT
from rulewright.program.rules import Rule, rule_id
from rulewright.source.nodes import typed_scalar
from rulewright.values.types import Type

_LONGEST_EXAMPLE = 400
_DEEPEST = 3


def example_formulas(book: Checked) -> list[str]:
    """Those that give odds come first: they are the typical ones."""
    examples = [example for layer in book.model.layers for example in examples_of(layer, layer)]
    examples.sort(key=lambda example: "odds" not in example.children)
    formulas = (example.text("formula") for example in examples if not example.get("error"))
    return [text for text in formulas if 0 < len(text) <= _LONGEST_EXAMPLE]


class Guesses:
    def __init__(self, book: Checked) -> None:
        self.model, self.program = book
        self._formulas = example_formulas(book)

    def calls_of(self, rule: Rule) -> Iterator[dict[str, str]]:
        """The arguments of each call of it in the examples."""
        for text in (text for text in self._formulas if f"{rule.name}(" in text):
            with suppress(Fault):
                parts = sorted(
                    within(parse(typed_scalar("formula", text), self.program.limits)),
                    key=lambda part: part.start,
                )
                loops = {part.variable.name: part.source for part in parts if isinstance(part, Each)}
                for call in parts:
                    if isinstance(call, Call) and call.callee.name == rule.name:
                        given = {
                            one.name.name if one.name else name: _spelt(text, one.value, loops)
                            for name, one in zip(rule.inputs, call.arguments, strict=False)
                        }
                        yield {name: value for name, value in given.items() if value}

    @cached_property
    def actors(self) -> list[str]:
        """The roster's fighters, with the heroes of the bundled encounters first."""
        return self._roster_from(0)

    @cached_property
    def foes(self) -> list[str]:
        return self._roster_from(1)

    def _roster_from(self, side: int) -> list[str]:
        roster, stack = self.model.roster_of(FIGHTER.name), {layer.id for layer in self.model.layers}
        lineups = [sides for books, sides in _lineups() if books & stack] or [one for _, one in _lineups()]
        met = Counter(name for sides in lineups for names in sides[side : side + 1] for name in names)
        return sorted(roster, key=lambda name: -met[name])

    def fighters(self, actor: str = "") -> list[str]:
        """An actor, then others who differ from them and from one another for as long as the roster lasts."""
        actor = actor or next(iter(self.actors), "") or self._made(FIGHTER.name, 1)
        return [actor, *(name for name in self.foes if name != actor)]

    def required(self, rule: Rule, declared: dict[str, Entry], depth: int = 0) -> dict[str, str]:
        """A value for each input that has no default."""
        needed = {name: given.type for name, given in rule.inputs.items() if given.required}
        values = {}
        for number, name in enumerate(name for name, type in needed.items() if type == FIGHTER):
            fighters = self.fighters() if depth < _DEEPEST else [""]
            values[name] = fighters[number % len(fighters)]
        return {
            name: values.get(name) or self.of_type(type, declared.get(name), depth)
            for name, type in needed.items()
        }

    def of_type(self, type: Type, declared: Entry | None = None, depth: int = 0) -> str:
        """Empty if there is no telling."""
        if depth > _DEEPEST:
            return ""
        match type.kind:
            case "integer" | "number":
                return _number(declared)
            case "boolean":
                return "false"
            case "text":
                return "'anything'" if depth else "anything"
            case "pool":
                return self._pool
            case "roll":
                return f"roll({self._pool})"
            case "ladder":
                words = self.program.ladders[type.name]
                return words[min(1, len(words) - 1)]
            case "list" if type.item == FIGHTER:
                actor, *foes = self.fighters()
                named = [f"{foe}(side='other', side_number=2)" for foe in foes[:1]]
                return f"[{', '.join([actor, *named])}]"
            case "list":
                return f"[{self.of_type(type.item, None, depth + 1)}]"
            case "sheet" if type.name == FIGHT:
                return f"{FIGHT}(fighters={self.of_type(Type('list', of=FIGHTER), None, depth + 1)})"
            case "sheet":
                return next(iter(self.model.roster_of(type.name)), "") or self._made(type.name, depth + 1)
            case "row":
                key = self.model["tables"][type.name].text("key")
                return f"{type.name}[{self.program.ladders[key][0] if key in self.program.ladders else 1}]"
            case "result":
                rule = self.program.rules[rule_id("rule", type.name)]
                return self._call(rule, self.model["rules"][type.name].entries("inputs"), depth + 1)
        return ""

    def _made(self, sheet: str, depth: int) -> str:
        rule, entry = self.program.rules.get(rule_id("sheet", sheet)), self.model["sheets"].get(sheet)
        return self._call(rule, entry.entries() if entry else {}, depth) if rule else ""

    def _call(self, rule: Rule, declared: dict[str, Entry], depth: int) -> str:
        values = self.required(rule, declared, depth + 1) if depth <= _DEEPEST else {}
        return f"{rule.name}({', '.join(f'{name}={value}' for name, value in values.items())})"

    @cached_property
    def _pool(self) -> str:
        """Of the die that the examples use most."""
        written = re.findall(r"\b[0-9]+([^\W\d]\w*)", " ".join(self._formulas))
        uses = Counter(die for die in written if die in self.program.dice or re.fullmatch("d[0-9]+", die))
        return f"2{next(iter([*dict(uses.most_common(1)), *self.program.dice]), 'd6')}"


def _number(declared: Entry | None) -> str:
    low, high = (declared.text(key) if declared else "" for key in ("min", "max"))
    if all(re.fullmatch("(-?[0-9]{1,9})?", bound) for bound in (low, high)):
        return str(min(max(3, int(low or 3)), int(high or 10**9)))
    return low or high


def _spelt(text: str, value: Expr, loops: dict[str, Expr]) -> str:
    """With the middle item of a loop in place of its variable. Empty if the loop lists no items."""
    pieces, done = [], value.start
    for name in sorted((one for one in within(value) if isinstance(one, Name)), key=lambda one: one.start):
        if name.name in loops and not re.match(r" *=(?!=)", text[name.end :]):
            if not (isinstance(source := loops[name.name], Items) and source.items):
                return ""
            item = source.items[len(source.items) // 2]
            pieces += [text[done : name.start], text[item.start : item.end]]
            done = name.end
    return " ".join("".join([*pieces, text[done : value.end]]).split())


@cache
def _lineups() -> list[tuple[set[str], list[list[str]]]]:
    """Each bundled encounter's books, and the roster entries on each of its sides."""
    entries = [read_encounter(name, Limits()).entry for name in bundled_encounters()]
    return [
        (
            {word.text for word in entry.words("books")},
            [
                [one.text("from") if isinstance(one, Entry) else one.text for one in side.children.values()]
                for side in entry.entries("sides").values()
            ],
        )
        for entry in entries
    ]
