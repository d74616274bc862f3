"""Tab completion and history for a fight's prompt."""

from collections.abc import Iterator
from contextlib import suppress

from platformdirs import user_state_path
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from rulewright.cli.prompt.commands import COMMANDS, Prompt


def history() -> History:
    with suppress(OSError):
        path = user_state_path("rulewright", ensure_exists=True) / "history"
        path.touch(mode=0o600)
        return FileHistory(path)
    return InMemoryHistory()


def words_after(prompt: Prompt, before: list[str]) -> list[str]:
    """What may follow the words typed so far."""
    fight, question = prompt.fight, prompt.fight.pending
    options = question.options if question else ()
    answers = [option.maneuver or option.answer for option in options]
    if not before:
        return [*answers, *COMMANDS]
    command = before[0].removeprefix("/")
    if command in ("odds", "why", "help") and len(before) == 1:
        return [*answers, *(option.maneuver or "" for option in (question.barred if question else ()))]
    if chosen := [option for option in options if option.maneuver == before[command == "odds"]]:
        picked = [f"{name}={label}" for option in chosen for name, label in option.inputs.items()]
        return [*picked, *(f"{info.name}=" for info in chosen[0].open_inputs), *["of"] * (command == "odds")]
    model = fight.encounter.book.book.model
    sheets = [*fight.fighters, fight.state]
    names = [sheet.name for sheet in sheets]
    fields = [f"{sheet.name}.{field}" for sheet in sheets for field in sheet.fields]
    return {
        "set": fields,
        "show": [*names, *fields],
        "give": [*model["conditions"]] if len(before) == 1 else ["to", *names],
        "end": [f"{sheet.name}.{held.partition(' ')[0]}" for sheet in sheets for held in sheet.conditions],
        "do": [f"{name}(" for name in model["maneuvers"]],
        "add": [*fight.sides] if len(before) == 2 else [*model["roster"]] if len(before) == 3 else [],
        "remove": names[:-1],
        "auto": [*fight.sides, "all"],
        "manual": [*fight.history.control.auto, "all"],
        "dice": ["real", "rolled"] if len(before) == 1 else [*fight.sides, "gm"],
    }.get(command, [])


class FightCompleter(Completer):
    def __init__(self, prompt: Prompt) -> None:
        self._prompt = prompt

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *before, word = document.text_before_cursor.lstrip().split(" ")
        for candidate in dict.fromkeys(words_after(self._prompt, [typed for typed in before if typed])):
            if candidate.casefold().startswith(word.casefold()):
                yield Completion(candidate, -len(word))
