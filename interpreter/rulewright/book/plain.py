"""An entry as plain data, which is easy to alter, and that data as YAML again."""

from collections.abc import Iterator
from typing import Any

from rulewright.book.model import Entry
from rulewright.source.nodes import Node, Scalar, Sequence
from rulewright.source.quoting import as_yaml

Tree = dict[str, Any]
"""Its values are text, other trees, and lists, which stay nodes since one may spell a formula."""


def tree_of(entry: Entry) -> Tree:
    tree: Tree = {}
    for key, child in entry.children.items():
        if isinstance(child, Entry):
            tree[key] = tree_of(child)
        elif not isinstance(child.node, Scalar):
            tree[key] = child.node
        elif child.text or child.node.quoted:
            tree[key] = child.text
    return tree


def yaml_of(tree: Tree) -> str:
    return "\n".join(_lines(tree, ""))


def _lines(tree: Tree, indent: str) -> Iterator[str]:
    for key, value in tree.items():
        yield from _written(f"{as_yaml(key)}:", value, indent)


def _written(start: str, value: Tree | str | Node, indent: str) -> Iterator[str]:
    if isinstance(value, str | Scalar):
        yield f"{indent}{start} {as_yaml(value if isinstance(value, str) else value.text)}"
    elif not isinstance(value, Sequence):
        members = value if isinstance(value, dict) else value.values
        yield f"{indent}{start}{'' if members else ' {}'}"
        yield from _lines(members, indent + "  ")
    elif value.spelling:
        yield f"{indent}{start} {' '.join(map(str.strip, value.spelling.text.splitlines()))}"
    else:
        yield f"{indent}{start}{'' if value.items else ' []'}"
        for item in value.items:
            yield from _written("-", item, indent + "  ")
