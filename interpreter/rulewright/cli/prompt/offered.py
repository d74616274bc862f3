"""Tells which of the things on offer a typed line means."""

from collections.abc import Container
from contextlib import suppress

from rulewright.base.errors import InputError
from rulewright.fight.questions import Question
from rulewright.fight.typed_words import folded, maneuver_in
from rulewright.roll.by_hand.typed import ROLL, words_of


def answers_to(question: Question | None) -> list[str]:
    options = (*question.options, *question.barred) if question else ()
    return list(dict.fromkeys(option.maneuver or option.answer for option in options))


def titles_in(question: Question | None) -> list[str]:
    options = (*question.options, *question.barred) if question else ()
    return list(dict.fromkeys(option.title or option.text for option in options))


def maneuver_named(question: Question | None, text: str) -> str | None:
    """By its name, its title, or one of its options."""
    options = (*question.options, *question.barred) if question else ()
    shown = [option for option in options if folded(option.text) == folded(text)]
    name, rest = maneuver_in(question, text)
    return (shown[0].maneuver or shown[0].answer) if shown and (rest or not name) else None if rest else name


def is_an_answer(question: Question | None, line: str, commands: Container[str] = ()) -> bool:
    if question and question._request:
        first, *rest = line.lower().split() or [""]
        with suppress(InputError):
            return (
                rest in ([], ["all"])
                if first == ROLL
                else first not in commands and bool(words_of(first, question._request))
            )
        return False
    return maneuver_in(question, line)[0] is not None
