"""Starts, resumes and plays saved fights. The file is the fight: the page holds only the version that it last saw."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rulewright import BookError, Encounter, Fight, InputError, SaveError
from rulewright.api.fights.option_study import option_study
from rulewright.api.fights.saves import constants_set
from rulewright.web.bench import Bench
from rulewright.web.calls import blaming
from rulewright.web.folder import FIGHT, version_of
from rulewright.web.jobs.board import board
from rulewright.web.jobs.odds import study_json

_MOVES: dict[str, Callable[..., object]] = {
    "answer": Fight.answer,
    "undo": Fight.undo,
    "set": Fight.set,
    "give": Fight.give,
    "end": Fight.end,
    "do": Fight.do,
    "wait": Fight.wait,
    "add": lambda fight, name, side, entry: fight.add(name, side, entry),
    "remove": Fight.remove,
    "auto": lambda fight, *sides: fight.control(auto=sides),
    "dice": lambda fight, how: fight.control(real_dice=how == "real"),
}


def encounter_of(
    bench: Bench, books: list[str], encounter: str | None, sides: dict[str, list[str]]
) -> Encounter:
    """A named encounter with `books` laid over its own, or else these `sides` from their roster."""
    if encounter is None:
        with blaming("sides"):
            return Encounter.of(bench.book(books), sides)
    if "." in encounter:
        bench.folder.kind(encounter)
    return Encounter.load(encounter, *map(bench.folder.reference, books), root=bench.folder.root)


def start(
    bench: Bench,
    books: list[str],
    encounter: str | None,
    sides: dict[str, list[str]],
    real_dice: bool,
) -> dict[str, str]:
    return saved(bench, encounter_of(bench, books, encounter, sides).start(real_dice=real_dice))


def saved(bench: Bench, fight: Fight) -> dict[str, str]:
    file = bench.folder.new_fight(fight.encounter.title)
    fight.save(file)
    bench.keep((file, _version(bench, file)), lambda _: fight)
    return {"file": file}


def _version(bench: Bench, file: str) -> str:
    path = bench.folder.path(file, (FIGHT,))
    if not path.is_file():
        raise BookError(f"there is no saved fight '{file}'")
    return version_of(path.read_bytes())


def opened(bench: Bench, file: str) -> tuple[Fight, str]:
    version = _version(bench, file)
    return bench.keep((file, version), lambda _: Fight.load(file)), version


def look(bench: Bench, file: str) -> dict[str, Any]:
    fight, version = opened(bench, file)
    return {**board(fight), "version": version, "edited": bool(fight.edited_books(root=bench.folder.root))}


def step(bench: Bench, file: str, version: str, move: str, words: list[str]) -> dict[str, Any]:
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


def option_odds(bench: Bench, file: str, answer: str, of: str | None, sample: int | None) -> dict[str, Any]:
    fight, _ = opened(bench, file)
    study = option_study(fight, answer, of, sample, bench.odds_progress)
    notes = () if of else ("A field is shown with the value that it ends at.",)
    return study_json(replace(study, notes=notes))


def restart(bench: Bench, file: str) -> dict[str, str]:
    """Carries everyone over to the books as they have been edited, in a new file."""
    fight, _ = opened(bench, file)
    if not (books := fight.edited_books(root=bench.folder.root)):
        raise InputError("the books are as they were, so there is nothing to carry over to")
    book = bench.book(books)
    for name, value in constants_set(fight.encounter.book):
        book = book.with_constants({name: value})
    return saved(bench, fight.restart(fight.encounter.with_book(book)))
