"""Changes what a file calls itself and the files that it names, and leaves the rest of it as it is."""

import codecs
import posixpath
from collections.abc import Mapping
from contextlib import suppress

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import BookError
from rulewright.base.limits import Limits
from rulewright.book.model import words_of
from rulewright.fight.saves import with_paths
from rulewright.source.decode import decode, to_text
from rulewright.source.nodes import Node
from rulewright.source.quoting import as_yaml, is_empty
from rulewright.source.rewriting import Splice, as_saved, spliced
from rulewright.workbench.files.folder import FIGHT, book_named, bundled_ids
from rulewright.workbench.files.summaries import TITLE_KEYS, head_of, summary_of

Moves = Mapping[str, str]
"""The new name of each file or folder, by its old one."""


def moved(name: str, moves: Moves) -> str:
    """What is in a folder moves with it."""
    name = posixpath.normpath(name)
    if name in moves:
        return moves[name]
    holders = (old for old in sorted(moves, key=len, reverse=True) if name.startswith(f"{old}/"))
    return next((moves[old] + name[len(old) :] for old in holders), name)


def named_by(file: str, content: bytes) -> set[str]:
    """The GM's own books and parties that it names."""
    words: list[str] = []
    if file.lower().endswith(FIGHT):
        with suppress(BookError):
            with_paths(content, lambda word: words.append(word) or word)  # type: ignore[func-returns-value]
    else:
        words = [word.text for node, _ in _books_in(_text_of(content)) for word in words_of(node)]
    return {posixpath.normpath(book_named(word, file)) for word in words if word not in bundled_ids()}


def mended(file: str, content: bytes, moves: Moves) -> bytes:
    """So that it names the same files after the `moves`, among which its own may be."""
    home = moved(file, moves)

    def respell(word: str) -> str:
        target = moved(book_named(word, file), moves)
        if (
            word in bundled_ids()
            or posixpath.isabs(target)
            or posixpath.normpath(book_named(word, home)) == target
        ):
            return word
        path = posixpath.relpath(f"/{target}", f"/{posixpath.dirname(home)}")
        return f"./{path}" if path in bundled_ids() or (word.startswith("./") and path[0] != ".") else path

    if file.lower().endswith(FIGHT):
        with suppress(BookError):
            return with_paths(content, respell)
        return content
    splices = [
        Splice(start + word.span.start, start + word.span.end, as_yaml(new))
        for node, start in _books_in(_text_of(content))
        for word in words_of(node)
        if (new := respell(word.text)) != word.text
    ]
    return _with(content, splices)


def with_names(content: bytes, names: Mapping[str, str]) -> bytes:
    """With other text for keys of its head. A `title` is added if there is none."""
    text, splices = _text_of(content), []
    head = head_of(text)
    for key, name in names.items():
        if key in head:
            node, start = head[key]
            colon = text.rindex(":", 0, start + node.span.start + 1) + 1 if is_empty(node) else None
            end = len(text[: start + node.span.end].rstrip())
            place = (colon, colon) if colon else (start + node.span.start, end)
            splices.append(Splice(*place, " " * bool(colon) + as_yaml(name)))
        elif key == "title" and "id" in head and (start := head["id"][1]):
            end = (text + "\n").index("\n", start + head["id"][0].span.end)
            splices.append(Splice(end, end, f"\ntitle: {as_yaml(name)}"))
    return _with(content, splices)


def titled_as_copy(content: bytes) -> bytes:
    """So that a list tells it from its original. One without a title goes by its file's name."""
    kind, title, *_ = summary_of(content)
    return with_names(content, {TITLE_KEYS[kind]: f"{title} (copy)"}) if kind and title else content


def _text_of(content: bytes) -> str:
    source = decode("", content, Findings(), Limits())
    return source.text if source else ""


def _books_in(text: str) -> list[tuple[Node, int]]:
    return [found for key, found in head_of(text).items() if key in ("extends", "books")]


def _with(content: bytes, splices: list[Splice]) -> bytes:
    if not splices:
        return content
    text = _text_of(content)
    saved = as_saved(to_text(content) or "", text, spliced(text, splices))
    return saved.encode("utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8")
