"""A party, and what has been written to it, as lines."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rulewright.base.wording import printable
from rulewright.report.grid import columns
from rulewright.report.standing import each_once, field_phrases, path_words, written_words
from rulewright.values.words import fighter_words, in_words, name_words


class Glance(NamedTuple):
    """One member."""

    name: str
    start: str
    """The roster entry, if they come from one."""
    is_dead: bool
    is_out: bool
    status: Mapping[str, tuple[Any, Any]]
    """The fields that the book always shows, each with its `max`, or None."""
    brought: Mapping[str, str]
    """As written: the other fields that play can change, and gear."""
    conditions: Sequence[str]
    """In words."""

    @property
    def state(self) -> str:
        phrases = field_phrases({name: value for name, (value, _) in self.status.items()})
        values = [
            " ".join(phrase).strip()
            + ("" if (most := self.status[name][1]) is None else f" of {in_words(most)}")
            for name, phrase in phrases.items()
        ]
        brought = [written_words(key, text) for key, text in self.brought.items()]
        standing = "DEAD" if self.is_dead else "OUT" * self.is_out
        return ", ".join(filter(None, [standing, *values, *brought, *each_once(self.conditions)])) or "fresh"


def party_lines(title: str, members: Sequence[Glance], width: int) -> list[str]:
    rows = [[fighter_words(one.name), name_words(one.start.partition("(")[0]), one.state] for one in members]
    return [printable(title), *columns(rows, wrap_at=width)]


def change_words(now: Mapping[str, str], before: Mapping[str, str]) -> list[str]:
    """Each of a member's keys, with what it was if that is known and does not go without saying."""

    def told(key: str) -> str:
        words, was = written_words(key, now[key]), written_words(key, before.get(key, now[key]))
        if was == words or before[key] in ("true", "false", "none"):
            return words
        value = was.removeprefix(f"{path_words(key)} ")
        return f"{words} (was {was if value.startswith('(') else value})"

    return [*map(told, now)]


def update_lines(
    changes: Mapping[str, Mapping[str, str]], notes: Sequence[str], file: str, width: int
) -> list[str]:
    rows = [[fighter_words(name), ", ".join(change_words(keys, {}))] for name, keys in changes.items()]
    head = f"Written to {file}:" if changes else f"Nothing that lasts has changed, so {file} is as it was."
    return [printable(head), *columns(rows, wrap_at=width), *(printable(f"note: {note}") for note in notes)]
