"""Starts, resumes and plays saved fights. The file is the fight: the page holds only the version that it last saw."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from rulewright.base.errors import BookError, InputError
from rulewright.base.limits import Limits
from rulewright.fight.ground import Ground
from rulewright.fight.live import LiveFight
from rulewright.fight.party_file import PartyFile, read_party
from rulewright.fight.saves import new_save_path
from rulewright.play.runner import Offering
from rulewright.report.fight_events import FightEvent
from rulewright.study.requests import option_study
from rulewright.workbench.asking.dice import throw
from rulewright.workbench.asking.odds import study_json
from rulewright.workbench.calls import FieldError
from rulewright.workbench.fights.board import MOST_EVENTS, board
from rulewright.workbench.fights.offers import ranked
from rulewright.workbench.fights.spelling import as_spelt
from rulewright.workbench.files.folder import FIGHT, version_of
from rulewright.workbench.sheet_values import Field
from rulewright.workbench.state import Workbench


def _set(fight: LiveFight, path: str, text: str) -> list[FightEvent]:
    """`text` is a value as a sheet shows it, or a formula."""
    field = Field(fight, path)
    return [] if field.holds(text) else fight.set(field.place, field.formula(text))


def _go(fight: LiveFight, first: str, *rest: str) -> list[FightEvent]:
    """Several answers as one deed, which ends early if anything else is asked on the way."""
    asked, events = fight.pending, fight.answer(first)
    for answer in rest:
        now = fight.pending
        is_the_same = (
            asked and now and (now.kind, now.who, now.subject) == (asked.kind, asked.who, asked.subject)
        )
        if not (now and is_the_same and any(option.answer == answer for option in now.options)):
            break
        events += fight.follow_with(answer)
    return events


_MOVES: dict[str, Callable[..., list[FightEvent] | None]] = {
    "answer": LiveFight.answer,
    "throw": throw,
    "correct": LiveFight.correct,
    "undo": LiveFight.undo,
    "redo": LiveFight.redo,
    "go": _go,
    "set": _set,
    "give": LiveFight.give,
    "end": LiveFight.end,
    "do": LiveFight.do,
    "wait": LiveFight.wait,
    "add": lambda fight, name, side, entry: fight.add(name, side, entry),
    "remove": LiveFight.remove,
    "auto": lambda fight, side: fight.control(auto=[*fight.history.control.auto, side]),
    "manual": lambda fight, side: fight.control(
        auto=[one for one in fight.history.control.auto if one != side]
    ),
    "dice": lambda fight, how, *sides: fight.hand_dice(sides, real=how == "real"),
}


def _party(bench: Workbench, fight: LiveFight) -> PartyFile:
    """As its file is now, or if that has gone, as the fight last read it."""
    if not (outing := fight.setup.outing):
        raise InputError("this fight has no party")
    with suppress(BookError):
        return read_party(Path(outing.path), Limits(), bench.folder.root)[0]
    return outing.file(Limits())


def absent(bench: Workbench, file: str) -> list[str]:
    fight, _ = opened(bench, file)
    return [*fight.absent(_party(bench, fight)).values()] if fight.setup.outing else []


def saved(bench: Workbench, fight: LiveFight) -> dict[str, str]:
    file = new_save_path(bench.folder.root, fight.encounter.title).name
    fight.save(file)
    _kept(bench, file, fight)
    return {"file": file}


def _kept(bench: Workbench, file: str, fight: LiveFight) -> str:
    """Gives the version that the fight has just written."""
    version = version_of(fight.on_disk or b"")
    bench.keep((file, version), lambda _: fight)
    return version


def opened(bench: Workbench, file: str) -> tuple[LiveFight, str]:
    path = bench.folder.path(file, (FIGHT,))
    if not path.is_file():
        raise BookError(f"there is no saved fight '{file}'")
    version = version_of(path.read_bytes())
    return bench.keep((file, version), lambda _: LiveFight.load(file)), version


def look(bench: Workbench, file: str) -> dict[str, Any]:
    fight, version = opened(bench, file)
    edited = bool(fight.edited_books(root=bench.folder.root))
    return {**board(fight, fight.told_and_untold(MOST_EVENTS + 1)), "version": version, "edited": edited}


def step(bench: Workbench, file: str, version: str, move: str, words: list[str]) -> dict[str, Any]:
    fight, now = opened(bench, file)
    if now != version:
        raise FieldError(
            "version", "this fight has moved on elsewhere, so that was not done; here it is as it stands"
        )
    moves = _MOVES | {"join": lambda fight, name: fight.bring_in(name, _party(bench, fight))}
    try:
        inspect.signature(moves[move]).bind(fight, *words)
    except (KeyError, TypeError):
        raise InputError(f"the request does not fit the move '{move}'") from None
    before = fight.history.last.end
    events = moves[move](fight, *words)
    bench.forget((file, version))
    after = min(before, fight.history.last.end)
    told = fight.told_and_untold(len(events or ()) + 1)
    shown = max(
        (at + 1 for at, (taken, event) in enumerate(told) if event.text and taken <= after), default=0
    )
    return {**board(fight, told[shown:], after), "version": _kept(bench, file, fight)}


def places(bench: Workbench, file: str, answer: str) -> list[dict[str, Any]]:
    """Where an option can be aimed; or where its maneuver can take whoever is asked, by any of its options."""
    fight, _ = opened(bench, file)
    offering, question = fight.runner.question, fight.pending
    options = (*question.options, *question.barred) if question else ()
    meant = next((one for one in options if one.answer == answer and one.maneuver), None)
    if not (meant and isinstance(offering, Offering)):
        raise InputError("that is not on offer any more")
    move = next(move for move in offering.moves if move.name == meant.maneuver)
    with fight.reading():
        ground = Ground(fight, offering)
        is_aimed = ground.aimed_by(move)
        legal = (
            [meant] if is_aimed else [one for one in options if one.maneuver == move.name and not one.barred]
        )
        best_first = [one for _, one in ranked(fight.runner, offering, move, legal)]
        found = (
            ground.aims(best_first[0]) if is_aimed else ground.destinations(best_first) if best_first else []
        )
        return [one._asdict() | {"at": [*map(float, one.at)]} for one in found]


def option_odds(
    bench: Workbench, file: str, answer: str, of: str | None, sample: int | None
) -> dict[str, Any]:
    fight, _ = opened(bench, file)
    with bench.reporting():
        study = option_study(fight, answer, of, sample)
    notes = () if of else ("A field is shown with the value that it ends at.",)
    return dict(as_spelt(fight, study_json(replace(study, notes=notes))))


def restart(bench: Workbench, file: str) -> dict[str, str]:
    """Carries everyone over to the books as they have been edited, in a new file."""
    fight, _ = opened(bench, file)
    if not (books := fight.edited_books(root=bench.folder.root)):
        raise InputError("the books are as they were, so there is nothing to carry over to")
    return saved(bench, fight.under(bench.book(books)))
