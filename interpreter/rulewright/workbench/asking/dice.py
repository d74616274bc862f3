"""Real dice as the page asks for them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from rulewright.fight.live import LiveFight
from rulewright.fight.questions import Question
from rulewright.report.fight_events import FightEvent
from rulewright.roll.by_hand.entries import Unfinished
from rulewright.roll.by_hand.request import Request, range_words
from rulewright.roll.by_hand.sums import can_total, total_range
from rulewright.roll.sources import Handful, die_words
from rulewright.values.dice import Die
from rulewright.values.words import name_words
from rulewright.workbench.calls import FieldError, blaming

_MOST_BUTTONS = 20


@contextmanager
def entering() -> Iterator[None]:
    """A refusal is told beside the box. One that only wants more says what, and gives the buttons for it."""
    with blaming("faces"):
        try:
            yield
        except Unfinished as more:
            error = FieldError("faces", more.question)
            error.more = {"so_far": more.so_far, "kinds": _kinds(more.dice, more.request)}
            raise error from None


def throw(fight: LiveFight, entry: str) -> list[FightEvent]:
    with entering():
        return fight.throw(entry)


def asking_json(question: Question) -> dict[str, Any]:
    """What a question for dice has in the place of its own `text` and `dice`."""
    if not (request := question._request):
        return {"dice": None}
    return {"text": question.in_one_go.removesuffix(request.ways).rstrip(". "), "dice": request_json(request)}


def request_json(request: Request) -> dict[str, Any]:
    takes_counts = request.symbols and request.besides is not None and len(request.dice) > 1
    is_needed = request.besides is None and len(request.dice) > 1 and not request.symbols
    return {
        "kinds": _kinds([die for _, die in request.dice], request),
        "counts": {"symbols": request.symbols, "note": " ".join(request.count_notes)}
        if takes_counts
        else None,
        "total": _total(request) if request.totalled else None,
        "no_total": f"A total will not do: {request.why_faces({})}." * is_needed,
    }


def _total(request: Request) -> dict[str, Any]:
    dice = request.totalled
    low, high = total_range(dice)
    first = Handful(request.dice[0][1], 1).faces[: 5 * _MOST_BUTTONS]
    every = (
        range(low, high + 1) if low is not None and high is not None and high - low < _MOST_BUTTONS else ()
    )
    return {
        "words": f"{request.total_words} ({range_words(dice)})",
        "bonus": request.bonus_words,
        "buttons": [str(total) for total in every if can_total(dice, total)],
        # Alone, each of these would be taken as the total, but may be only the first die.
        "doubtful": [str(face) for face in first if request.besides == {} and can_total(dice, face)],
    }


def _kinds(dice: Sequence[Die], request: Request) -> list[dict[str, Any]]:
    return [
        {
            "name": die_words(die).removeprefix("the "),
            "word": name_words(die.name),
            "again": [] if die.symbols else [str(die.physical.faces[at]) for at in sorted(die.explodes)],
            "count": len(list(group)),
            "faces": "" if die.symbols else Handful(die, 1).legend,
            "buttons": _buttons(die, request),
        }
        for die, group in groupby(dice)
    ]


def _buttons(die: Die, request: Request) -> list[str]:
    """What is typed for each face. Nothing on a real die tells apart two that show the same."""
    faces = die.physical.faces
    if not die.symbols:
        return (
            []
            if len(faces) > 5 * _MOST_BUTTONS or len({*faces}) > _MOST_BUTTONS
            else [*map(str, dict.fromkeys(faces))]
        )
    shown = (face for face in faces if isinstance(face, tuple))
    marks = (next(([name] for name in face if name in request.brought), face) for face in shown)
    return list(dict.fromkeys("+".join(face) or "blank" for face in marks))
