"""What a list of files says of each, from a glance at its head."""

import hashlib
import json
import re
from contextlib import suppress
from typing import NamedTuple

from rulewright.base.diagnostics import Findings
from rulewright.base.limits import Limits
from rulewright.base.positions import SourceFile
from rulewright.book.model import words_of
from rulewright.source.decode import decode
from rulewright.source.kinds import kind_of
from rulewright.source.nodes import Mapping, Node, Scalar
from rulewright.source.reader import read_yaml

TITLE_KEYS = {"rulebook": "title", "encounter": "encounter", "party": "party", "map": "map"}

_HEAD = re.compile(
    r"""^["']?(?:id|title|extends|encounter|party|map|books)["']? *:.*(?:\n(?:[ #\]].*|- .*)?$)*""",
    re.MULTILINE,
)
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


def head_of(text: str) -> dict[str, tuple[Node, int]]:
    """The keys that name a file and its books, each with where its node's places count from.

    Each is read alone, which is quick, and works whatever is wrong further down.
    """
    pieces = [(found[0], found.start()) for found in _HEAD.finditer(text)] or [(text, 0)]
    roots = [(read_yaml(SourceFile("", piece), Findings(), Limits()), start) for piece, start in pieces]
    return {
        key: (node, start)
        for root, start in roots
        if isinstance(root, Mapping)
        for key, node in root.values.items()
    }


def summary_of(content: bytes, kind: str | None = None) -> Summary:
    kind = kind or kind_in(content)
    source = decode("", content, Findings(), Limits())
    if not (kind and source):
        return Summary(kind, version=version_of(content))
    head = {key: node for key, (node, _) in head_of(source.text).items()}
    title = node.text[:_LONGEST_TITLE] if isinstance(node := head.get(TITLE_KEYS[kind]), Scalar) else ""
    books = tuple(word.text for word in words_of(head.get("extends") or head.get("books")))
    return Summary(kind, title, books, version_of(content))


def summary_of_fight(start: bytes) -> Summary:
    """A save starts with its title, and names its books before its seed."""
    with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError, StopIteration):
        head = json.loads(start.partition(b'\n "seed":')[0].rstrip(b",\r") + b"}")
        return Summary(
            "fight", str(next(iter(head.values())))[:_LONGEST_TITLE], tuple(map(str, head["from"]))
        )
    return Summary("fight")
