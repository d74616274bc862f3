"""One roll, by the computer's dice or by real ones, which may stop to ask."""

from contextlib import nullcontext
from dataclasses import replace
from random import Random
from typing import Any

from rulewright.ask import asking
from rulewright.ask.engine import Engine
from rulewright.ask.maneuvers import played_in
from rulewright.ask.roll import Roll, explanation_of, has_more, short_answer
from rulewright.ask.seeds import checked_seed, source_of
from rulewright.ask.typed import Inputs
from rulewright.fight.one_maneuver import asked_roll
from rulewright.fight.questions import Question
from rulewright.fight.story import Told
from rulewright.play.stepping import StepRunner
from rulewright.report.explanation import Line, headline
from rulewright.report.fight_events import paragraph_text, paragraphs
from rulewright.report.headline import NO_CHANGE
from rulewright.roll.by_hand.source import EnteredDice, NotYetThrown
from rulewright.values.notation import spoken
from rulewright.values.words import capitalised, name_words
from rulewright.workbench.asking.asked import asked_json
from rulewright.workbench.asking.dice import entering, request_json
from rulewright.workbench.asking.questions import question
from rulewright.workbench.state import Workbench

_MOST_DICE_SHOWN = 60
_MOST_LINES = 200


def roll(
    bench: Workbench,
    books: list[str],
    what: str,
    inputs: dict[str, str],
    constants: dict[str, str],
    real_dice: bool = False,
    asks_choices: bool = False,
    answers: list[str] | None = None,
    seed: int | None = None,
) -> dict[str, Any]:
    """Gives the result, or the next `question` and the `seed` to send back with all the `answers` so far."""
    book, seed = bench.book(books).with_constants(constants), checked_seed(seed)
    asked = question(bench, book, what, inputs)

    def tell(runner: StepRunner, waiting: Question) -> dict[str, Any]:
        story = story_json(book.log_teller(runner).events(), is_over=True)
        return asked_json(book, runner, waiting) | {"events": story}

    before_choices = None
    with entering() if real_dice and answers else nullcontext():
        if book.is_maneuver(what):
            how = {"real_dice": real_dice, "asks_choices": asks_choices}
            rolled, before_choices = asked_roll(
                book, asked.what, asked.inputs, seed, answers or (), tell, **how
            )
        elif real_dice:
            rolled = _by_hand(book, asked.what, asked.inputs, answers or [], seed)
        else:
            rolled = asking.roll(book, asked.what, asked.inputs, source_of(seed))
    if isinstance(rolled, dict):
        return {"question": rolled, "seed": seed, "before_choices": before_choices}
    full, short, _ = explanation_of(rolled)
    played = played_in(rolled) if book.is_maneuver(what) else None
    events = played and story_json([(0, event) for event in played.events], is_over=True)
    return {
        "result": [_headline(played.answer, events or [])] if played else _parts(rolled.result),
        "answer": _parts(short_answer(rolled)),
        "seed": rolled.seed,
        "before_choices": before_choices,
        "notes": [*asked.notes, *rolled.notes],
        "events": events,
        "trace": trace_json([_line_json(line) for line in full]),
        "short": trace_json([_line_json(line) for line in short]) if has_more(rolled) else None,
    }


def _by_hand(book: Engine, what: str, inputs: Inputs, entries: list[str], seed: int) -> Roll | dict[str, Any]:
    try:
        return asking.roll(book, what, inputs, (EnteredDice(book.book.program, entries, Random(seed)), None))
    except NotYetThrown as waiting:
        request, purpose = waiting.request, name_words(waiting.purpose)
        return {
            "text": f"Throw {request.pick_up}" + f" for {purpose}" * bool(purpose),
            "dice": request_json(request),
        }


def _headline(changes: str, story: list[dict[str, Any]]) -> list[str]:
    """Where nothing changes, the start of the story says what was tried and how that went."""
    if changes == NO_CHANGE and story:
        return [changes, " ".join(paragraph["text"] for paragraph in story[:2])]
    return ["", capitalised(changes)]


def _parts(result: Any) -> list[list[str]]:
    parts = result.items() if isinstance(result, dict) else [("", result)]
    return [[name, spoken(value)] for name, value in parts]


def _line_json(line: Line) -> dict[str, Any]:
    """With its value as the terminal has it."""
    steps = [_line_json(step) for step in line.steps]
    return {**replace(line, steps=[]).to_json(), "value": line.shown or line.value, "steps": steps}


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
