"""What a book's examples leave untried."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from rulewright.ask.engine import Engine
from rulewright.base.positions import Span
from rulewright.book.model import SECTIONS, Entry
from rulewright.check.queries import Checked
from rulewright.check.state import origin_of
from rulewright.program.maneuvers import Effect, Maneuver
from rulewright.program.nodes import Row, Switch
from rulewright.program.rules import Rule, Slot, rule_id
from rulewright.program.whole import Program
from rulewright.roll.compiler import Compiler
from rulewright.roll.expressions import Part
from rulewright.verify.examples import run_example

if TYPE_CHECKING:
    from rulewright.play.compiled import CompiledBook

# Exact odds never run a rule as it is written, so an example of odds counts for what these rolls of it reach.
_SAMPLE = (300, 0)

_SECTION_OF = {
    "rule": "rules",
    "table": "tables",
    "constant": "constants",
    "roster": "roster",
    "sheet": "sheets",
}
_REPORTED = ("tables", "rules", "modifiers", "conditions", "maneuvers")


class Gap(NamedTuple):
    section: str
    name: str
    span: Span
    kind: str = ""
    """`row`, `step` or `effect`; empty where no example comes to the entry at all."""
    parts: tuple[str, ...] = ()

    def __str__(self) -> str:
        entry = f"{SECTIONS[self.section]} '{self.name}'"
        if not self.kind:
            return f"{self.span.place}: {entry}"
        return f"{self.span.place}: {entry}, {self.kind}{'s' * (len(self.parts) > 1)} {', '.join(self.parts)}"


class _Watched(Engine):
    def __init__(self, book: Checked, reached: set[Part]) -> None:
        super().__init__(book)
        self._reached = reached
        self.fast = Compiler(book.program, reached=reached)
        self.traced = Compiler(book.program, reached=reached, traced=True)

    def for_book(self, book: Checked, notes: tuple[str, ...] = ()) -> Engine:
        return self if book is self.book else _Watched(book, self._reached)

    @cached_property
    def logged_play(self) -> "CompiledBook":
        from rulewright.play.compiled import CompiledBook

        compiled = CompiledBook(self.fast, self.traced)
        # A log looks up the whole roster to name things, which is no example's doing.
        compiled.roster_names = Engine(self.book).logged_play.roster_names
        return compiled


class Coverage:
    """Runs the top book's examples, and holds what they reached."""

    def __init__(self, book: Checked) -> None:
        self._book = book
        reached: set[Part] = set()
        engine = _Watched(book, reached)
        for example in book.model.examples.values():
            run_example(engine, example, _SAMPLE)
        # An example that sets a constant runs a program of its own, so parts are known by where they stand.
        self._spans = {part.origin.span for part in reached if isinstance(part, Slot | Row | Effect)}
        self.entries = {entry for part in reached for entry in _entries_of(part, reached, book.program)}
        """Each as its section and its name."""

    def gaps(self) -> list[Gap]:
        """Among what the top book adds or changes, in the order of its files."""
        model = self._book.model
        entries = [(section, entry) for section in _REPORTED for entry in model[section].values()]
        found = [gap for section, entry in entries for gap in self._gaps(section, entry)]
        return sorted(found, key=lambda gap: (gap.span.source.name, gap.span.start))

    def _gaps(self, section: str, entry: Entry) -> Iterator[Gap]:
        top = self._book.model.layers[-1]
        if (section, entry.name) not in self.entries:
            changes = [span for layer, span in entry.changes if layer is top]
            if entry.layer is top or changes:
                yield Gap(section, entry.name, entry.span if entry.layer is top else changes[0])
            return
        for kind, parts in self._parts(section, entry).items():
            missed = {
                label: span for label, span in parts if span.source in top.sources and span not in self._spans
            }
            if missed:
                yield Gap(section, entry.name, next(iter(missed.values())), kind, tuple(missed))

    def _parts(self, section: str, entry: Entry) -> dict[str, list[tuple[str, Span]]]:
        program = self._book.program
        table = program.rules[rule_id("table", entry.name)].result if section == "tables" else None
        performed = None
        if section == "maneuvers":
            performed = program.maneuvers[entry.name]
        elif section == "conditions":
            performed = program.conditions[entry.name].then
        effects = performed.effects if performed else ()
        return {
            "row": [(row.label, row.origin.span) for row in table.rows] if isinstance(table, Switch) else [],
            "step": [(name, origin_of(step["value"]).span) for name, step in entry.entries("steps").items()],
            "effect": [(effect.name, effect.origin.span) for effect in effects],
        }


def _entries_of(part: object, reached: set[Part], program: Program) -> Iterator[tuple[str, str]]:
    if isinstance(part, Maneuver):
        yield "maneuvers", part.name
        part = part.rule
    if not isinstance(part, Rule):
        return
    if part.kind == "sheet" and part.name in program.conditions:
        yield "conditions", part.name
    elif part.kind in _SECTION_OF:
        yield _SECTION_OF[part.kind], re.split("[.@]", part.name)[0]
    # A modifier's operand is worked out only where it applies.
    for slot in part.slots.values():
        for adjustment in slot.adjustments:
            if part.slots.get(adjustment.operand) in reached:
                yield "modifiers", adjustment.modifier
