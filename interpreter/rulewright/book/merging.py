"""Makes a YAML mapping hold what a form has made of it, by changing only the text of what differs."""

from typing import NamedTuple

from rulewright.book.model import text_of
from rulewright.source.nodes import Mapping, Node, Scalar
from rulewright.source.quoting import as_yaml, is_empty, written
from rulewright.source.rewriting import Splice, changing, in_braces, replacing


class Wanted(NamedTuple):
    value: "str | list[str] | dict[str, Wanted] | None"
    """None leaves what is there."""
    was: str = ""
    """The key that it had, if it has been renamed."""
    is_block: bool = False
    """Whether a new mapping gets a line for each key."""


def merging(mapping: Mapping, wanted: dict[str, Wanted]) -> list[Splice]:
    """Keys that are not wanted go. Those that stay keep their order, and new ones go among them as `wanted` has it."""
    free = mapping.keys.keys() - wanted.keys()
    olds = {
        name: name if name in mapping.keys else one.was * (one.was in free) for name, one in wanted.items()
    }
    text, is_flow = mapping.span.source.text, written(mapping.span).startswith("{")
    margin = text[: next(iter(mapping.keys.values())).span.start].rpartition("\n")[2]
    splices: list[Splice] = []
    new: dict[str, str] = {}
    for name, one in wanted.items():
        if old := olds[name]:
            key = mapping.keys[old]
            pairs = [f"{as_yaml(other)}: {value}" for other, value in new.items()]
            at = key.span.start if is_flow else _above_its_comments(key)
            splices.append(
                Splice(at, at, "".join(f"{pair}, " if is_flow else f"{margin}{pair}\n" for pair in pairs))
            )
            splices += [Splice(key.span.start, key.span.end, as_yaml(name))] * (name != old)
            splices += _value(key, mapping.values[old], one)
            new = {}
        elif one.value is not None:
            new[name] = _yaml(one, None if is_flow else margin)
    splices += changing(mapping, dict.fromkeys(mapping.keys.keys() - olds.values()) | new)
    return [one._replace(text=one.text.replace(": \n", ":\n")) for one in splices]


def _above_its_comments(key: Scalar) -> int:
    lines = key.span.source.text[: key.span.start].split("\n")[:-1]
    while lines and lines[-1].lstrip().startswith("#"):
        lines.pop()
    return sum(len(line) + 1 for line in lines)


def _value(key: Scalar, old: Node, wanted: Wanted) -> list[Splice]:
    if holds(old, wanted):
        return []
    if isinstance(old, Mapping) and old.keys and isinstance(wanted.value, dict) and wanted.value:
        return merging(old, wanted.value)
    if is_empty(old):
        end = key.span.source.text.index(":", key.span.end) + 1
        return [Splice(end, end, f" {_yaml(wanted, None)}")]
    return replacing(key, old, _yaml(wanted, None))


def holds(node: Node, wanted: Wanted) -> bool:
    value = wanted.value
    if isinstance(value, dict):
        return (
            isinstance(node, Mapping)
            and node.values.keys() == value.keys()
            and all(holds(node.values[name], one) for name, one in value.items())
        )
    if isinstance(value, list):
        return list(map(text_of, getattr(node, "items", [node]))) == value
    return value is None or one_line(node) == value


def one_line(node: Node) -> str:
    """As a text box can hold it."""
    return " ".join(map(str.strip, text_of(node).strip().splitlines()))


def _yaml(wanted: Wanted, margin: str | None) -> str:
    """With no `margin`, on one line."""
    value = wanted.value
    if isinstance(value, list):
        return f"[{', '.join(map(as_yaml, value))}]"
    if not isinstance(value, dict):
        return as_yaml(value or "")
    if margin is None or not wanted.is_block:
        return in_braces({name: _yaml(one, None) for name, one in value.items()})
    inner = margin + "  "
    return "".join(f"\n{inner}{as_yaml(name)}: {_yaml(one, inner)}" for name, one in value.items())
