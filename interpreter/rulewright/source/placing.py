"""Adds, changes, renames and removes whole named entries in a YAML file's text, and leaves the rest as it is."""

import re
from collections.abc import Iterable, Iterator
from collections.abc import Mapping as Changes
from collections.abc import Sequence as Path
from typing import Any

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import BookError, SaveError
from rulewright.base.limits import Limits
from rulewright.source.decode import decode
from rulewright.source.nodes import Mapping, Node, Scalar, Sequence
from rulewright.source.quoting import as_yaml, is_empty, written
from rulewright.source.reader import read_yaml
from rulewright.source.rewriting import Splice, as_saved, changing, in_braces, replacing, spliced

Written = str | Changes[str, "Written"]
"""YAML on one line, or a mapping of such."""

_STEP = "  "


class Prose(str):
    """Text of several lines, which is not yet YAML."""

    __slots__ = ()


def in_brackets(words: Iterable[str]) -> str:
    return f"[{', '.join(map(as_yaml, words))}]"


def as_written(node: Node) -> Written:
    """So that it can be put in another file. It must have no value over several lines but prose."""
    if "\n" not in written(node.span).rstrip():
        return written(node.span).rstrip()
    if isinstance(node, Mapping):
        return {key: as_written(value) for key, value in node.values.items()}
    assert isinstance(node, Scalar)
    return Prose(node.text)


class Document:
    """Each change gives a new one. A path is the keys that lead to a mapping, from the top."""

    def __init__(self, name: str, text: str) -> None:
        """Raises `BookError`."""
        self.name, self.text = name, text
        findings = Findings()
        source = decode(name, text.removesuffix("\n") + "\n", findings, Limits())
        root = source and read_yaml(source, findings, Limits())
        if findings.errors or not isinstance(root, Mapping):
            raise BookError(f"'{name}' cannot be read as it stands; mend it first", findings.errors)
        self.root = root
        self._tidied = root.span.source.text

    def at(self, path: Path[str]) -> Node | None:
        node: Node | None = self.root
        for key in path:
            node = node.values.get(key) if isinstance(node, Mapping) else None
        return node

    def changed(
        self, path: Path[str], changes: Changes[str, Written | None], order: Path[str] = ()
    ) -> "Document":
        """None takes a key out. What `path` lacks is made. Raises `SaveError`.

        A new key goes before the first that follows it in `order` and is there already, or else last.
        """
        node = self.at(path)
        given = {key: value for key, value in changes.items() if value is not None}
        if not isinstance(node, Mapping):
            return self.changed(path[:-1], {path[-1]: given}) if given else self
        if not changes:
            return self
        if path and node.keys.keys() <= changes.keys() and not node.keys.keys() & given.keys():
            return self.changed(path[:-1], {path[-1]: given})
        before = _followers(node, order)
        if written(node.span).startswith("{"):
            flat = {key: None if value is None else _in_line(value) for key, value in changes.items()}
            early = [
                Splice(at.span.start, at.span.start, f"{as_yaml(key)}: {flat.pop(key)}, ")
                for key, at in before.items()
            ]
            return self._after(early + changing(node, flat), path, changes)
        indent = " " * _column(next(iter(node.keys.values())))
        plain = {key: value for key, value in changes.items() if key in node.keys and not _is_block(value)}
        splices = changing(node, {key: None if one is None else _in_line(one) for key, one in plain.items()})
        end = self._end_of(node)
        for key, value in given.items():
            lines = list(_lines(key, value, indent))
            if key not in node.keys:
                at, gap = (
                    _above(before[key]) if key in before else end,
                    "\n" * (not path and _is_block(value)),
                )
                splices.append(Splice(at, at, gap + "".join(f"{line}\n" for line in lines)))
            elif key not in plain:
                *comments, old = replacing(node.keys[key], node.values[key], "")
                below = self._tidied.index("\n", old.end)
                splices += [
                    *comments,
                    Splice(node.keys[key].span.end, old.end, ":" * (old.end > node.keys[key].span.end)),
                    Splice(below, below, "".join(f"\n{line}" for line in lines[1:])),
                ]
        return self._after(splices, path, changes)

    def renamed(self, path: Path[str], old: str, new: str) -> "Document":
        span = self._mapping(path).keys[old].span
        return self._after([Splice(span.start, span.end, as_yaml(new))], path, {old: None, new: ""})

    def copied(self, path: Path[str], old: str, new: str) -> "Document":
        """With its comments and its spelling."""
        node = self._mapping(path)
        key, value = node.keys[old], node.values[old]
        if written(node.span).startswith("{"):
            return self.changed(path, {new: written(value.span)})
        start, end = key.span.start - _column(key), self._end_of(value)
        copy = self._tidied[start : key.span.start] + as_yaml(new) + self._tidied[key.span.end : end]
        return self._after([Splice(end, end, copy)], path, {new: ""})

    def _mapping(self, path: Path[str]) -> Mapping:
        node = self.at(path)
        assert isinstance(node, Mapping)
        return node

    def _end_of(self, node: Node) -> int:
        """The start of the line after its last."""
        return self._tidied.index("\n", len(self._tidied[: node.span.end].rstrip())) + 1

    def _after(self, splices: list[Splice], path: Path[str], changes: Changes[str, object]) -> "Document":
        """An alias makes one stretch of text stand for two things, and no splice can change just one of them."""
        text = as_saved(self.text, self._tidied, spliced(self._tidied, splices))
        try:
            new = Document(self.name, text if self.text.endswith("\n") else re.sub(r"\r?\n\Z", "", text))
            is_done = all((new.at([*path, key]) is None) == (to is None) for key, to in changes.items())
            if is_done and _others(new.root, path, changes) == _others(self.root, path, changes):
                return new
        except BookError:
            pass
        raise SaveError(
            f"'{self.name}' could not be changed without harm, and is as it was; "
            "write each entry out in full, with no & or *"
        )


def _followers(node: Mapping, order: Path[str]) -> dict[str, Scalar]:
    """For each key that the mapping lacks, the next that it has."""
    found: dict[str, Scalar] = {}
    waiting: list[str] = []
    for key in order:
        if key in node.keys:
            found, waiting = found | dict.fromkeys(waiting, node.keys[key]), []
        else:
            waiting.append(key)
    return found


def _above(key: Scalar) -> int:
    """The start of its line, or of the comments over that."""
    lines = key.span.source.text[: key.span.start].split("\n")[:-1]
    while lines and lines[-1].lstrip().startswith("#"):
        lines.pop()
    return sum(len(line) + 1 for line in lines)


def _column(key: Scalar) -> int:
    return key.span.source.locate(key.span.start)[1] - 1


def _is_block(value: Written | None) -> bool:
    return bool(value) and not isinstance(value, str)


def _in_line(value: Written) -> str:
    if isinstance(value, Prose):
        return as_yaml(value)
    return value if isinstance(value, str) else in_braces({key: _in_line(one) for key, one in value.items()})


def _lines(key: str, value: Written, indent: str) -> Iterator[str]:
    if isinstance(value, Prose):
        yield f"{indent}{as_yaml(key)}: |-"
        yield from (f"{indent}{_STEP}{line}" for line in value.split("\n"))
        return
    if isinstance(value, str) or not value:
        yield f"{indent}{as_yaml(key)}: {_in_line(value)}"
        return
    yield f"{indent}{as_yaml(key)}:"
    for inner, one in value.items():
        yield from _lines(inner, one, indent + _STEP)


def _others(node: Node, path: Path[str] | None, changes: Changes[str, object]) -> Any:
    """All that it says, but for the keys that are changed."""
    if isinstance(node, Scalar):
        return {} if is_empty(node) else node.text
    if isinstance(node, Sequence):
        return [_others(item, None, changes) for item in node.items]
    return {
        key: _others(value, path[1:] if path and path[0] == key else None, changes)
        for key, value in node.values.items()
        if path is None or path or key not in changes
    }
