"""Follows one path of a `remove` list."""

from dataclasses import replace
from typing import Any

from rulewright.base.errors import Fault
from rulewright.base.wording import suggest
from rulewright.book.model import SECTIONS, Entry, Model, Path, Value
from rulewright.source.nodes import Mapping, Scalar


def remove(model: Model, word: Scalar) -> tuple[Path, list[Entry]]:
    """Takes out what the path names. Gives the path, and the mappings that held it, outermost first."""
    section, _, rest = word.text.partition(".")
    if section not in SECTIONS or not rest:
        homes = [name for name in SECTIONS if section in model[name]]
        hint = f"write {homes[0]}.{word.text}" if homes else "write its section too, as in modifiers.flank"
        if section == "examples":
            hint = "leave this out: a book's examples never run against the books above it"
        raise Fault(
            "unknown-name", f"'{word.text}' is not the path of an entry", suggest(section, SECTIONS, hint)
        )
    path = [section]
    holders: list[Entry] = []
    children: dict[str, Any] = model[section]
    # A key may itself hold dots, so the whole of the rest is tried first.
    while rest not in children:
        name, _, deeper = rest.partition(".")
        child = children.get(name)
        if child is None:
            raise _missing(word, path, name, list(children))
        path.append(name)
        rest = deeper
        if isinstance(child, Value):
            children[name] = _without_row(child, word, path, rest)
            return (*path, rest), holders
        if child.broken:
            return tuple(path), []
        child = children[name] = child.copy()
        holders.append(child)
        children = child.children
    del children[rest]
    return (*path, rest), holders


def _without_row(rows: Value, word: Scalar, path: list[str], label: str) -> Value:
    labels: list[str] = []
    for age, version in enumerate(rows.history()):
        node = version.node
        if isinstance(node, Mapping):
            if label in node.values:
                kept = {key: row for key, row in node.values.items() if key != label}
                version = replace(version, node=Mapping(kept, node.keys, node.span))
                for later in reversed(rows.history()[:age]):
                    version = replace(later, previous=version)
                return version
            labels += node.values
    raise _missing(word, path, label, labels)


def _missing(word: Scalar, path: list[str], name: str, known: list[str]) -> Fault:
    start = len(".".join(path)) + 1
    message = f"'{'.'.join(path)}' has no '{name}' to remove"
    return Fault("unknown-name", message, suggest(name, known), word.span_of(start, start + len(name)))
