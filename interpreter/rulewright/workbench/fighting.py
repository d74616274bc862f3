"""Starts, resumes and plays saved fights. The file is the fight: the page holds only the version that it last saw."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rulewright.base.errors import BookError, InputError, SaveError
from rulewright.fight import live
from rulewright.fight.encounter import CheckedEncounter, encounter_from_roster, load_encounter
from rulewright.fight.live import LiveFight
from rulewright.fight.saves import new_save_path
from rulewright.study.requests import option_study
from rulewright.workbench.board import board
from rulewright.workbench.calls import blaming
from rulewright.workbench.folder import FIGHT, version_of
from rulewright.workbench.odds import study_json
from rulewright.workbench.state import Workbench

_MOVES: dict[str, Callable[..., object]] = {
    "answer": LiveFight.answer,
    "undo": LiveFight.undo,
    "set": LiveFight.set,
    "give": LiveFight.give,
    "end": LiveFight.end,
    "do": LiveFight.do,
    "wait": LiveFight.wait,
    "add": lambda fight, name, side, entry: fight.add(name, side, entry),
    "remove": LiveFight.remove,
    "auto": lambda fight, *sides: fight.control(auto=sides),
    "dice": lambda fight, how: fight.control(real_dice=how == "real"),
}


def encounter_of(
    bench: Workbench, books: list[str], encounter: str | None, sides: dict[str, list[str]]
) -> CheckedEncounter:
    """A named encounter with `books` laid over its own, or else these `sides` from their roster."""
    if encounter is None:
        with blaming("sides"):
            return encounter_from_roster(bench.book(books), sides)
    if "." in encounter:
        bench.folder.kind(encounter)
    return load_encounter(encounter, [*map(bench.folder.reference, books)], bench.folder.root)


def start(
    bench: Workbench,
    books: list[str],
    encounter: str | None,
    sides: dict[str, list[str]],
    real_dice: bool,
) -> dict[str, str]:
    return saved(bench, live.start(encounter_of(bench, books, encounter, sides), None, (), real_dice))


def saved(bench: Workbench, fight: LiveFight) -> dict[str, str]:
    file = new_save_path(bench.folder.root, fight.encounter.title).name
    fight.save(file)
    bench.keep((file, _version(bench, file)), lambda _: fight)
    return {"file": file}


def _version(bench: Workbench, file: str) -> str:
    path = bench.folder.path(file, (FIGHT,))
    if not path.is_file():
        raise BookError(f"there is no saved fight '{file}'")
    return version_of(path.read_bytes())


def opened(bench: Workbench, file: str) -> tuple[LiveFight, str]:
    version = _version(bench, file)
    return bench.keep((file, version), lambda _: LiveFight.load(file)), version


def look(bench: Workbench, file: str) -> dict[str, Any]:
    fight, version = opened(bench, file)
    return {**board(fight), "version": version, "edited": bool(fight.edited_books(root=bench.folder.root))}


def step(bench: Workbench, file: str, version: str, move: str, words: list[str]) -> dict[str, Any]:
    fight, now = opened(bench, file)
    if now != version:
        raise SaveError("this fight has moved on elsewhere, so that was not done; here it is as it stands")
    try:
        inspect.signature(_MOVES[move]).bind(fight, *words)
    except (KeyError, TypeError):
        raise InputError(f"the request does not fit the move '{move}'") from None
    _MOVES[move](fight, *words)
    bench.forget((file, now))
    now = _version(bench, file)
    # Someone else may have written the file since, and then this copy is not what it holds.
    if _steps_in(bench.folder.path(file, (FIGHT,)).read_text(encoding="utf-8")) != _steps_in(fight.dumps()):
        return look(bench, file)
    bench.keep((file, now), lambda _: fight)
    return {**board(fight), "version": now}


def _steps_in(text: str) -> str:
    return text.rpartition('"steps": ')[2]


def option_odds(
    bench: Workbench, file: str, answer: str, of: str | None, sample: int | None
) -> dict[str, Any]:
    fight, _ = opened(bench, file)
    study = option_study(fight, answer, of, sample, bench.odds_progress)
    notes = () if of else ("A field is shown with the value that it ends at.",)
    return study_json(replace(study, notes=notes))


def restart(bench: Workbench, file: str) -> dict[str, str]:
    """Carries everyone over to the books as they have been edited, in a new file."""
    fight, _ = opened(bench, file)
    if not (books := fight.edited_books(root=bench.folder.root)):
        raise InputError("the books are as they were, so there is nothing to carry over to")
    return saved(bench, fight.under(bench.book(books)))
