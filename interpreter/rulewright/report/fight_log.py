"""Tells the log of a fight in a GM's words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from rulewright.base.wording import printable
from rulewright.play.answers import bar_text, given_inputs, label
from rulewright.play.bout import Arguments
from rulewright.play.log import Entry, LoggedBout
from rulewright.play.script import FIRST_INPUT, Move
from rulewright.play.things import Thing
from rulewright.report.explainer import Explainer
from rulewright.report.explanation import Line, cited, lines_text
from rulewright.values.notation import spoken
from rulewright.values.types import Type


@dataclass(frozen=True, slots=True)
class FightEvent:
    """One thing that happened."""

    kind: str
    """`round`, `maneuver`, `barred`, `stopped`, `roll`, `set`, `give`, `end`, `choice` or `note`."""
    text: str
    depth: int
    """How many told maneuvers it happened within."""
    who: str | None = None
    """The fighter who acts, or the thing that changes."""
    what: str | None = None
    """The maneuver, field or condition."""
    _lines: tuple[Line, ...] = field(default=(), repr=False, compare=False)

    def explain(self) -> str:
        """For a roll, every die, row and modifier; for anything else, its text."""
        return "\n".join(lines_text(self._lines, "")) if self._lines else printable(self.text)

    def to_json(self) -> dict[str, Any]:
        named = {name: getattr(self, name) for name in ("kind", "text", "depth", "who", "what")}
        return {**named, "trace": [line.to_json() for line in self._lines]}


def events_text(events: Sequence[FightEvent], *, detailed: bool = True) -> str:
    told = []
    for event in events:
        text = event.explain() if detailed else printable(event.text)
        told += ["  " * (event.depth + (event.kind != "round")) + line for line in text.splitlines()]
    return "\n".join(told)


def condition_text(bout: LoggedBout, explainer: Explainer, sheet: str, record: Sequence[Any]) -> str:
    """A condition's name, with the fields that it was given."""
    shown = [
        f"{name} {spoken(explainer.value(record[position], type))}{' s' * (name == 'lasts')}"
        for name, position, type in bout.script.stored(sheet)
        if name not in ("holder", "source") and record[position] is not None
    ]
    return f"{sheet} ({', '.join(shown)})" if shown else sheet


class Chronicler:
    """Leaves out what a book tags `quiet`, and maneuvers that nobody chose and in which nothing happened."""

    def __init__(self, bout: LoggedBout, explainer: Explainer, changed: dict[str, str]) -> None:
        """`changed` says where a house rule added or changed each maneuver."""
        self._bout = bout
        self._explainer = explainer
        self._changed = changed

    def events(self, start: int = 0) -> list[tuple[int, FightEvent]]:
        """Each with the index of the entry that brought it to light, for the entries from `start` on."""
        told: list[tuple[int, FightEvent]] = []
        # The running maneuvers: the entry of each that may yet be told, or else whether it has been.
        running: list[Entry | bool] = []
        for index, entry in enumerate(self._bout.log):
            del running[entry.depth :]
            if entry.kind == "maneuver":
                running.append(False if entry.subject.maneuver.quiet and not entry.detail[1] else entry)
                if not entry.detail[1]:
                    continue
            elif not self._is_told(entry):
                continue
            for level, waiting in enumerate(running):
                if isinstance(waiting, Entry):
                    told += (
                        [(index, self._maneuver(waiting, running[:level].count(True)))]
                        if index >= start
                        else []
                    )
                    running[level] = True
            if entry.kind != "maneuver" and index >= start:
                told.append((index, self._event(entry, running.count(True))))
        return told

    def _is_told(self, entry: Entry) -> bool:
        match entry.kind:
            case "cost":
                return False
            case "set":
                return not entry.detail[0].quiet
            case "give" | "end":
                return not self._bout.script.program.conditions[entry.subject.sheet].quiet
            case "barred":
                return not entry.subject.maneuver.quiet
            case "steps" | "formula":
                return bool(self._lines(entry))
        return True

    def _lines(self, entry: Entry) -> list[Line]:
        """Only what holds dice, rows, modifiers or house rules is worth telling."""
        if entry.told is None:
            if entry.kind == "steps":
                lines = self._explainer.lines(entry.subject)
            else:
                formula, event = entry.subject, entry.detail
                line = Line(formula.label, self._explainer.value(event.value, formula.node.type))
                line.working = self._explainer.working(formula.text, event, line)
                lines = [line]
            entry.told = (
                lines
                if any(map(_holds_chance, lines))
                or (entry.kind == "steps" and any(line.modifiers or line.source for line in lines))
                else []
            )
        told: list[Line] = entry.told
        return told

    def _value(self, value: Any, type: Type) -> str:
        return spoken(self._explainer.value(value, type))

    def _named(self, move: Move, arguments: Arguments) -> tuple[str | None, str]:
        actor = arguments[FIRST_INPUT - 1].name if move.maneuver.has_actor else None
        inputs = [
            f"{name}={label(self._bout, value, type)}" for name, value, type in given_inputs(move, arguments)
        ]
        return actor, " ".join([move.name, *inputs])

    def _maneuver(self, entry: Entry, depth: int) -> FightEvent:
        move = entry.subject
        actor, text = self._named(move, entry.detail[0])
        source = self._changed.get(move.name)
        return FightEvent(
            "maneuver",
            f"{f'{actor}: ' if actor else ''}{text}{f' ({source})' if source else ''}",
            depth,
            actor,
            move.name,
        )

    def _event(self, entry: Entry, depth: int) -> FightEvent:
        subject, detail = entry.subject, entry.detail
        source = cited(entry.effect.origin) if entry.effect else None
        cite = f" ({source})" if source else ""
        match entry.kind:
            case "round":
                return FightEvent("round", f"Round {subject}", 0)
            case "steps" | "formula":
                lines = self._lines(entry)
                summary = ", ".join(f"{line.name} {_brief(line)}" for line in lines if line.is_notable)
                return FightEvent("roll", summary, depth, _lines=tuple(lines))
            case "set":
                place, old, new = detail
                change = f"{self._value(old, place.type)} -> " if old != () else ""
                text = f"{subject.name}.{place.name}: {change}{self._value(new, place.type)}{cite}"
                return FightEvent("set", text, depth, subject.name, place.name)
            case "give":
                holder: Thing = self._bout.field(subject, "holder")
                text = f"{holder.name} gains {condition_text(self._bout, self._explainer, subject.sheet, detail)}{cite}"
                return FightEvent("give", text, depth, holder.name, subject.sheet)
            case "end":
                name = self._bout.field(subject, "holder").name
                return FightEvent("end", f"{name}'s {subject.sheet} {detail}", depth, name, subject.sheet)
            case "barred" | "stopped":
                actor, text = self._named(subject, detail[0])
                reason = "it is cancelled" if detail[1] < 0 else bar_text(subject, detail[1])
                told = (
                    f"{actor or 'the fight'} cannot {text}"
                    if entry.kind == "barred"
                    else f"{subject.name} stops"
                )
                return FightEvent(entry.kind, f"{told}: {reason}", depth, actor, subject.name)
            case "choice":
                return FightEvent(
                    "choice", f"{subject} chooses {detail[1]} for {detail[0]}", depth, subject, detail[0]
                )
        return FightEvent("note", subject, depth)


def _holds_chance(line: Line) -> bool:
    return bool(line.dice) or any(map(_holds_chance, line.steps))


def _brief(line: Line) -> str:
    text = spoken(line.value)
    return f"({text[1:-1].replace(': ', ' ')})" if isinstance(line.value, dict) else text
