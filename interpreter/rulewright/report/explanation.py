"""Turns the trace of a roll into lines that a GM can follow."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from rulewright.base.errors import Fault
from rulewright.base.wording import printable
from rulewright.program.export import Exporter
from rulewright.program.nodes import Node, Origin, Throw
from rulewright.program.rules import Slot
from rulewright.report.adjustments import Adjusted, adjustments_of
from rulewright.report.throws import dice_json, thrown_text
from rulewright.roll.trace import UNSET, Event, Visit
from rulewright.values.notation import jsonable, spoken
from rulewright.values.types import Type

_WIDEST_VALUE = 16
_DEEPEST = 40


@dataclass(slots=True)
class Line:
    """One value, and how it came about."""

    name: str
    value: Any
    working: str = ""
    source: str | None = None
    """Where a house rule set it."""
    dice: list[dict[str, Any]] = field(default_factory=list)
    rows: list[dict[str, Any]] = field(default_factory=list)
    modifiers: list[Adjusted] = field(default_factory=list)
    steps: list["Line"] = field(default_factory=list)
    """Those of the rules that it called."""
    cites: bool = False

    @property
    def is_notable(self) -> bool:
        return bool(self.source or self.dice or self.rows or self.modifiers or self.steps or self.cites)

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "value": jsonable(self.value),
            "working": self.working,
            "source": self.source,
            "dice": self.dice,
            "rows": self.rows,
            "modifiers": [modifier.to_json() for modifier in self.modifiers],
            "steps": [step.to_json() for step in self.steps],
        }


def cited(origin: Origin | None) -> str | None:
    return origin.span.place if origin and origin.overrides else None


def _citation(source: str | None) -> str:
    return f" ({source})" if source else ""


class Explainer:
    def __init__(self, export: Exporter, changed_dice: dict[str, str]) -> None:
        """`changed_dice` says where a house rule changed each die."""
        self._export = export
        self._changed_dice = changed_dice
        self._depth = 0

    def value(self, value: Any, type: Type) -> Any:
        try:
            return self._export(value, type)
        except Fault:
            return "(too large to show)" if not type.is_record else "(cannot be shown)"

    def lines(self, visit: Visit) -> list[Line]:
        """The steps of one call, in the order they were finished."""
        rule = visit.rule
        if self._depth > _DEEPEST:
            return [Line("...", "(deeper steps are left out)", cites=True)]
        self._depth += 1
        lines: list[Line] = []
        values, told = dict(visit.given), 0
        keys = {slot: key for key, slot in rule.slots.items()}
        for number, events in enumerate(visit.passes):
            done = {
                keys[event.what]: event
                for event in events
                if isinstance(event.what, Slot) and event.what in keys
            }
            values |= {key: event.value for key, event in done.items()}
            steps = [line for key in done if (line := self._slot_line(visit, key, done, values))]
            updates, upto = (
                visit.updates[number] if number < len(visit.updates) else (None, len(visit.root.within))
            )
            if rule.repeat is None:
                lines = steps
                continue
            line = Line(f"pass {number + 1}", "last" if updates is None else "again", steps=steps)
            if updates is not None:
                changes = zip(rule.repeat.updates, updates, strict=True)
                line.working = ", ".join(
                    f"{rule.slots[update.slot].label} {spoken(self.value(new, update.value.type))}"
                    for update, new in changes
                )
            line.working = _joined(line.working, self._asides(visit.root.within[told:upto], line))
            lines.append(line)
            told = upto
        self._depth -= 1
        return lines

    def whole(self, visit: Visit, name: str, text: str) -> Line:
        """The line for what a call worked out outside its slots: a formula, or an effect."""
        line = Line(name, self.value(visit.root.value, visit.rule.result.type))
        line.working = self.working(text, visit.root, line)
        return line

    def _slot_line(
        self, visit: Visit, key: str, done: dict[str, Event], values: dict[str, Any]
    ) -> Line | None:
        slots = visit.rule.slots
        slot = slots[key]
        is_base = any(slots[other].base == key for other in done)
        if (slot.role == "part" and not slot.base) or is_base:
            return None
        line = Line(slot.label, self.value(done[key].value, slot.type))
        if slot.base is None:
            self._describe(slot, done[key], line)
            return line if line.is_notable or (slot.role != "input" and slot.label != "result") else None
        base = slots[slot.base]
        if slot.base in done:
            self._describe(base, done[slot.base], line)
        before = spoken(self.value(values[slot.base], base.type)) if slot.base in values else ""
        line.modifiers = adjustments_of(slot, slots, values, self.value)
        if line.modifiers:
            start = (
                f"{line.working} = {before}"
                if line.working and not line.working.startswith(before)
                else line.working or before
            )
            line.working = ", ".join(filter(None, [start, *map(str, line.modifiers)]))
        for part in dict.fromkeys(
            part for adjustment in slot.adjustments for part in (adjustment.when, adjustment.operand)
        ):
            if part in done and slots[part].role == "part":
                inner = Line(slots[part].label, self.value(done[part].value, slots[part].type))
                inner.working = self.working(slots[part].text, done[part], inner)
                line.steps += [inner] if inner.is_notable else []
        return line if line.is_notable or slot.role != "input" else None

    def _describe(self, slot: Slot, event: Event, line: Line) -> None:
        line.source = cited(slot.origin)
        working = self.working(slot.text, event, line)
        shown = spoken(self.value(event.value, slot.type))
        line.working = ((working if working != shown else "") + _citation(line.source)).strip()

    def working(self, text: str, event: Event, line: Line) -> str:
        """The formula, with its names and dice filled in and the branches not taken left out."""
        self._note_calls(event, line)
        return " ".join(self._spliced(text, 0, len(text), event.within, line, alone=True).split())

    def _spliced(
        self, text: str, start: int, end: int, events: Sequence[Event], line: Line, alone: bool = False
    ) -> str:
        def place(event: Event) -> tuple[int, int]:
            mark = event.what.mark if isinstance(event.what, Node) else None
            return (mark.start, mark.end) if mark and mark.text == text else (-1, -1)

        pieces, strays = [], []
        position = start
        for event in sorted(events, key=place):
            begins, ends = place(event)
            if begins < position or ends > end:
                strays.append(event)
                continue
            whole = alone and not (text[start:begins] + text[ends:end]).strip("() \n")
            pieces += [text[position:begins], self._told(event, text, line, whole)]
            position = ends
        return _joined("".join([*pieces, text[position:end]]), self._asides(strays, line))

    def _told(self, event: Event, text: str, line: Line, whole: bool) -> str:
        node = event.what
        assert isinstance(node, Node) and node.mark
        mark = node.mark
        if mark.kind == "branch":
            return self._branch(event, text, line, whole)
        if isinstance(node, Throw):
            told = self._throw(event, line)
            told = (
                told
                if whole or (" + " not in told.rpartition("]")[2] and " - " not in told.rpartition("]")[2])
                else f"({told})"
            )
        elif mark.kind == "row" and event.calls:
            row = self._row(event, line)
            told = row if whole else f"{spoken(self.value(event.value, node.type))} ({row})"
        else:
            self._note_calls(event, line)
            source = cited(mark.detail) if mark.kind == "name" else None
            line.cites |= source is not None
            hidden = whole or node.type.is_record
            shown = "" if hidden else f" {spoken(self.value(event.value, node.type))}"
            told = f"{text[mark.start : mark.end]}{shown}{_citation(source)}"
        asides = self._asides(event.within, line)
        return f"{told} ({asides})" if asides else told

    def _branch(self, event: Event, text: str, line: Line, whole: bool) -> str:
        assert isinstance(event.what, Node) and event.what.mark
        self._note_calls(event, line)
        test, then, otherwise = event.what.mark.detail

        def in_test(inner: Event) -> bool:
            mark = inner.what.mark if isinstance(inner.what, Node) else None
            return bool(mark and test[0] <= mark.start < test[1])

        rest = [inner for inner in event.within if not in_test(inner)]
        tested = [inner for inner in event.within if in_test(inner)]
        taken = then if event.took else otherwise
        # In a row of tests, only the one that settled it is worth telling.
        if not event.took and text[taken[0] : taken[1]].startswith("if "):
            asides = self._asides(tested, line)
            return _joined(self._spliced(text, taken[0], taken[1], rest, line, whole), asides)
        reason = self._spliced(text, test[0], test[1], tested, line, alone=True)
        if not event.took:
            reason = (
                reason[4:]
                if reason.startswith("not ") and not {"and", "or"} & set(reason.split())
                else f"not ({reason})"
                if " " in reason
                else f"not {reason}"
            )
        told = self._spliced(text, taken[0], taken[1], rest, line, whole)
        return (
            f"{told}, as {reason}"
            if whole
            else f"{told}, as {reason}".join(
                "()" if not text[: event.what.mark.start].rstrip().endswith("(") else ("", "")
            )
        )

    def _asides(self, events: Iterable[Event], line: Line) -> str:
        """The dice, rows and house rules within something that is shown only by its value."""
        return "; ".join(self._each_aside(events, line))

    def _each_aside(self, events: Iterable[Event], line: Line) -> Iterator[str]:
        for event in events:
            yield from self._each_aside(event.within, line)
            mark = event.what.mark if isinstance(event.what, Node) else None
            if event.thrown is not None:
                yield self._throw(event, line)
            elif mark and mark.kind == "row" and event.calls:
                yield self._row(event, line)
            else:
                self._note_calls(event, line)
                if mark and mark.kind == "name" and (source := cited(mark.detail)):
                    line.cites = True
                    yield f"{mark.text[mark.start : mark.end]} from {source}"

    def _throw(self, event: Event, line: Line) -> str:
        assert isinstance(event.what, Node) and event.thrown is not None
        keeping = event.what.mark.detail if event.what.mark else None
        line.dice += dice_json(event.thrown, keeping)
        sources = dict.fromkeys(
            self._changed_dice[die.name] for die, _ in event.thrown if die.name in self._changed_dice
        )
        return thrown_text(event.thrown, event.value.flat, keeping) + _citation(", ".join(sources))

    def _row(self, event: Event, line: Line) -> str:
        *others, visit = event.calls
        self._note_calls(Event(event.what, calls=others), line)
        return self._visited_row(visit, line)

    def _visited_row(self, visit: Visit, line: Line) -> str:
        table = visit.rule.name.partition("@")[0].partition(".")[0]
        if visit.row is None:
            return table
        source = cited(visit.row.origin)
        line.rows.append({"table": table, "row": visit.row.label, "source": source})
        line.steps += self.lines(visit)
        return f"{table}, row {visit.row.label}{_citation(source)}"

    def _note_calls(self, event: Event, line: Line) -> None:
        for visit in event.calls:
            if visit.rule.kind == "table":
                self._visited_row(visit, line)
                continue
            steps = self.lines(visit)
            if visit.rule.kind != "rule" and visit.root.value is not UNSET:
                outside = Line(visit.rule.name, self.value(visit.root.value, visit.rule.result.type))
                outside.working = self._asides(visit.root.within, outside)
                self._note_calls(visit.root, outside)
                steps += [outside] if outside.is_notable else []
            if len(steps) == 1 and steps[0].name == "result":
                steps[0].name = visit.rule.name
            if any(step.is_notable for step in steps):
                line.steps += steps


def _joined(*texts: str) -> str:
    return "; ".join(filter(None, texts))


def headline(value: Any) -> str:
    text = spoken(value)
    return text[1:-1].replace(": ", " ") if isinstance(value, dict) else text


def lines_text(lines: Sequence[Line], indent: str = "  ") -> list[str]:
    """In columns, with the steps of a called rule set in beneath the step that called it."""
    rows: list[tuple[str, str, str]] = []

    def add(lines: Sequence[Line], indent: str) -> None:
        for line in lines:
            rows.append((indent + line.name, headline(line.value), line.working))
            add(line.steps, indent + "  ")

    add(lines, indent)
    names = max((len(name) for name, _, _ in rows), default=0)
    values = max((len(value) for _, value, _ in rows if len(value) <= _WIDEST_VALUE), default=0)
    return [
        printable(f"{name:<{names}}  {value:<{values}}  {working}".rstrip()) for name, value, working in rows
    ]
