"""Changes a few values in a YAML file's text, and leaves its comments, order and spelling as they are."""

import re
from collections.abc import Iterator
from collections.abc import Mapping as Changes
from difflib import SequenceMatcher
from typing import NamedTuple

from rulewright.source.nodes import Mapping, Node, Scalar, Sequence
from rulewright.source.quoting import as_yaml, is_empty, written

_LINE = re.compile("[^\r\n\x85\u2028\u2029]*(?:\r\n|[\r\n\x85\u2028\u2029]|$)")
_COMMENT = re.compile(r"(?<!\S)#.*")
_COMMA_AFTER = re.compile(r" *, *")
_COMMA_BEFORE = re.compile(r", *\Z")


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def spliced(text: str, splices: list[Splice]) -> str:
    pieces, done = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [text[done:start], new]
        done = max(done, end)
    return "".join(pieces) + text[done:]


def in_braces(values: Changes[str, str]) -> str:
    return f"{{{', '.join(f'{as_yaml(key)}: {value}' for key, value in values.items())}}}"


def replacing(key: Scalar, old: Node, value: str) -> list[Splice]:
    """`value` is YAML, on one line. Comments within the old value move above its key."""
    text = key.span.source.text
    if is_empty(old):
        end = text.index(":", key.span.end) + 1
        return [Splice(end, end, f" {value}")]
    # A list or a formula that began on the next line now starts on this one.
    start = old.span.start if "\n" not in text[key.span.end : old.span.start] else key.span.end
    lead = ": " if start == key.span.end else ""
    return [*_comments_kept(key, old, start, old.span.end), Splice(start, old.span.end, lead + value)]


def changing(mapping: Mapping, changes: Changes[str, str | None]) -> list[Splice]:
    """None removes a key, and new keys go last. At least one key must remain."""
    text, splices = mapping.span.source.text, []
    is_flow = text[mapping.span.start] == "{"
    for name, key in mapping.keys.items():
        if (value := changes.get(name)) is not None:
            splices += replacing(key, mapping.values[name], value)
    gone = [name for name in mapping.keys if name in changes and changes[name] is None]
    new = {name: value for name, value in changes.items() if value is not None and name not in mapping.keys}
    lines = [f"{as_yaml(name)}: {value}" for name, value in new.items()]
    if is_flow:
        return splices + _in_flow(mapping, gone, lines)
    for name in gone:
        key, old = mapping.keys[name], mapping.values[name]
        end = _line_end(text, old.span.end)
        splices += [
            *_comments_kept(key, old, key.span.end, end, is_gone=True),
            Splice(_line_start(key), end + 1, ""),
        ]
    end, indent = _line_end(text, mapping.span.end), _indent(next(iter(mapping.keys.values())))
    added = "".join(f"{indent}{line}\n" for line in lines)
    return [*splices, Splice(end + 1, end + 1, added)]


def _in_flow(mapping: Mapping, gone: list[str], added: list[str]) -> list[Splice]:
    text, splices = mapping.span.source.text, []
    kept = [name for name in mapping.keys if name not in gone]
    names = list(mapping.keys)
    for name in gone:
        key, old = mapping.keys[name], mapping.values[name]
        start, end = key.span.start, old.span.end
        if comma := _COMMA_AFTER.match(text, end):
            end = comma.end()
        is_trailing = not kept or names.index(name) > names.index(kept[-1])
        if is_trailing and (comma := _COMMA_BEFORE.search(text, _line_start(key), start)):
            start = comma.start()
        splices += [*_comments_kept(key, old, start, end, is_gone=True), Splice(start, end, "")]
        rest = text[end : _line_end(text, end)].rstrip()
        if rest.lstrip().startswith("#") and not text[_line_start(key) : start].strip():
            splices.append(Splice(end + len(rest), end + len(rest), _was_on(key)))
    at = mapping.values[kept[-1]].span.end if kept else mapping.span.start + 1
    return [Splice(at, at, ", ".join([""] * bool(kept and added) + added)), *splices]


def _comments_kept(key: Scalar, old: Node, start: int, end: int, *, is_gone: bool = False) -> list[Splice]:
    """Those in a stretch that is about to go."""
    text = list(key.span.source.text[start:end])
    for span in (scalar.span for scalar in _scalars(old)):
        text[span.start - start : span.end - start] = "_" * (span.end - span.start)
    about = _was_on(key) * is_gone
    lines = "".join(
        f"{_indent(key)}{comment.rstrip()}{about}\n" for comment in _COMMENT.findall("".join(text))
    )
    return [Splice(_line_start(key), _line_start(key), lines)] if lines else []


def _was_on(key: Scalar) -> str:
    """A comment whose key has gone must not seem to be about the next."""
    return f" (was on {key.text})"


def _scalars(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    for part in node.items if isinstance(node, Sequence) else getattr(node, "values", {}).values():
        yield from _scalars(part)


def _line_start(key: Scalar) -> int:
    return key.span.source.text.rfind("\n", 0, key.span.start) + 1


def _line_end(text: str, position: int) -> int:
    return end if (end := text.find("\n", position)) >= 0 else len(text)


def _indent(key: Scalar) -> str:
    line = key.span.source.text[_line_start(key) : key.span.start]
    return line[: len(line) - len(line.lstrip())]


def is_plain_flow(mapping: Mapping) -> bool:
    """Whether it stands in braces on one line, and so holds no comments."""
    return written(mapping.span).startswith("{") and "\n" not in written(mapping.span)


def as_saved(saved: str, old: str, new: str) -> str:
    """`old` is `saved` as it was read, tidied. The lines that `new` shares with it stay as they were saved."""
    originals = [line for line in _LINE.findall(saved) if line]
    ending = "\r\n" if "\r\n" in saved else "\n"
    before, after = old.splitlines(), new.splitlines()
    lines: list[str] = []
    for kind, first, last, start, end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        lines += originals[first:last] if kind == "equal" else after[start:end]
    return "".join(line if line.endswith(("\n", "\r")) else line + ending for line in lines)
