"""What a list of files says of each, from a glance at its head."""

import hashlib
import json
import re
from contextlib import suppress
from typing import NamedTuple

from rulewright.base.diagnostics import Findings
from rulewright.base.limits import Limits
from rulewright.book.model import words_of
from rulewright.source.decode import decode
from rulewright.source.kinds import kind_of
from rulewright.source.nodes import Scalar
from rulewright.source.reader import glance_at

TITLE_KEYS = {"rulebook": "title", "encounter": "encounter", "party": "party", "map": "map"}

_HEAD = re.compile(
    rf"^(?:{'|'.join(TITLE_KEYS.values())}|extends|books) *:.*(?:\n(?:[ #\]-].*)?$)*", re.MULTILINE
)
_FIRST_TEXT = re.compile(rb'[^:]*: *("(?:[^"\\]|\\.)*")')
_LONGEST_TITLE = 200


class Summary(NamedTuple):
    kind: str | None
    """None for another tool's file."""
    title: str = ""
    books: tuple[str, ...] = ()
    """Those that it extends or is for, as it spells them."""
    version: str = ""


def version_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def kind_in(content: str | bytes) -> str | None:
    """Text with no key at all is no tool's file, but a book that has been emptied or typed over."""
    source = decode("", content, Findings(), Limits())
    return (
        kind_of(content, Limits())
        if source and re.search(r"^[^#\n]*:", source.text, re.MULTILINE)
        else "rulebook"
    )


def summary_of(content: bytes, kind: str | None = None) -> Summary:
    """Only the keys of the head are read, which is quick, and works whatever is wrong further down."""
    kind = kind or kind_in(content)
    source = decode("", content, Findings(), Limits())
    if not (kind and source):
        return Summary(kind, version=version_of(content))
    head = glance_at("\n".join(_HEAD.findall(source.text)) or source.text, Limits())
    title = head.get(TITLE_KEYS[kind])
    books = tuple(word.text for word in words_of(head.get("extends") or head.get("books")))
    return Summary(
        kind, title.text[:_LONGEST_TITLE] if isinstance(title, Scalar) else "", books, version_of(content)
    )


def summary_of_fight(start: bytes) -> Summary:
    """A save starts with its title."""
    with suppress(ValueError):
        if title := _FIRST_TEXT.match(start):
            return Summary("fight", json.loads(title[1])[:_LONGEST_TITLE])
    return Summary("fight")
