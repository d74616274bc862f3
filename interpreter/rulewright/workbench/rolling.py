"""One roll, by the computer's dice or by real ones that are asked for a handful at a time."""

from dataclasses import replace
from typing import Any

from rulewright.ask import asking
from rulewright.ask.maneuvers import played_in
from rulewright.ask.roll import explanation_of, has_more, short_answer
from rulewright.ask.seeds import source_of
from rulewright.fight.story import Told
from rulewright.report.explanation import Line, headline
from rulewright.report.fight_events import paragraph_text, paragraphs
from rulewright.roll.sources import Handful, handful_words, read_faces, symbols_of
from rulewright.values.notation import spoken
from rulewright.workbench.calls import FieldError, blaming
from rulewright.workbench.questions import question
from rulewright.workbench.state import Workbench

_MOST_FACE_BUTTONS = 20
_MOST_DICE_SHOWN = 60
_MOST_LINES = 200


class _NotYetThrown(Exception):
    pass


def roll(
    bench: Workbench,
    books: list[str],
    what: str,
    inputs: dict[str, str],
    constants: dict[str, str],
    throws: list[str] | None = None,
) -> dict[str, Any]:
    """With `throws`, as typed so far, it gives either the result or the handful to throw next."""
    answers = iter(throws or ())

    def ask(name: str, handful: Handful) -> list[int]:
        if (typed := next(answers, None)) is None:
            raise _NotYetThrown(handful_json(name, handful))
        with blaming("faces"):
            faces = read_faces(typed)
        if wrong := handful.check(faces):
            raise FieldError("faces", wrong)
        return faces

    book = bench.book(books).with_constants(constants)
    asked = question(bench, book, what, inputs)
    try:
        rolled = asking.roll(book, asked.what, asked.inputs, source_of(ask=None if throws is None else ask))
    except _NotYetThrown as waiting:
        return {"throw": waiting.args[0]}
    full, short, _ = explanation_of(rolled)
    played = played_in(rolled) if book.is_maneuver(what) else None
    events = played and story_json([(0, event) for event in played.events], is_over=True)
    return {
        "result": [["", played.answer]] if played else _parts(rolled.result),
        "answer": _parts(short_answer(rolled)),
        "seed": rolled.seed,
        "notes": [*asked.notes, *rolled.notes],
        "events": events,
        "trace": trace_json([_line_json(line) for line in full]),
        "short": trace_json([_line_json(line) for line in short]) if has_more(rolled) else None,
    }


def _parts(result: Any) -> list[list[str]]:
    parts = result.items() if isinstance(result, dict) else [("", result)]
    return [[name, spoken(value)] for name, value in parts]


def _line_json(line: Line) -> dict[str, Any]:
    """With its value as the terminal has it."""
    steps = [_line_json(step) for step in line.steps]
    return {**replace(line, steps=[]).to_json(), "value": line.shown or line.value, "steps": steps}


def handful_json(name: str, handful: Handful) -> dict[str, Any]:
    buttons = symbols_of(handful)
    if not buttons and len(handful.faces) <= _MOST_FACE_BUTTONS:
        buttons = [(str(face), str(face)) for face in dict.fromkeys(handful.faces)]
    dice = {"dice": handful_words(handful), "count": handful.count, "faces": handful.legend}
    return {"name": name, **dice, "buttons": buttons}


def story_json(told: list[Told], *, is_over: bool) -> list[dict[str, Any]]:
    """Paragraphs, each with the first and the last step that it tells of. An untold trace waits for the next one."""
    places = {id(event): at for at, (_, event) in enumerate(told)}
    found = paragraphs(event for _, event in told)
    ends = [places[id(paragraph[-1])] + 1 for paragraph in found]
    ends[-1:] = [len(told)] if is_over else ends[-1:]
    return [
        {
            "kind": paragraph[0].kind,
            "depth": paragraph[0].depth,
            "text": paragraph_text(paragraph),
            "from_step": told[places[id(paragraph[0])]][0],
            "step": told[end - 1][0],
            "trace": trace_json([line for _, event in told[start:end] for line in event.to_json()["trace"]]),
        }
        for paragraph, start, end in zip(found, [0, *ends], ends, strict=False)
    ]


def _value_in_short(line: dict[str, Any]) -> str:
    """A throw of symbol dice is told by the symbols that came up."""
    value, faces = line["value"], [face for die in line["dice"] for face in die["shows"]]
    is_symbols = faces and not line["steps"] and not any(face.lstrip("-").isdigit() for face in faces)
    if is_symbols and isinstance(value, dict):
        return headline({name: count for name, count in value.items() if count}) or "blank"
    return headline(value)


def trace_json(lines: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """With values as text, which JavaScript cannot round, and no more than a page can show."""
    told = [
        {
            "name": line["name"],
            "value": _value_in_short(line),
            "working": line["working"],
            "house": bool(line["source"] or any(modifier["source"] for modifier in line["modifiers"])),
            "dice": line["dice"][:_MOST_DICE_SHOWN],
            "more_dice": len(line["dice"][_MOST_DICE_SHOWN:]),
            "steps": trace_json(line["steps"]),
        }
        for line in lines[:_MOST_LINES]
    ]
    if left_out := len(lines[_MOST_LINES:]):
        told.append({"name": "…", "value": "", "working": f"{left_out:,} more", "dice": [], "steps": []})
    return told
