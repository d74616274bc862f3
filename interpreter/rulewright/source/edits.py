"""Changes to a tree of nodes. They make a copy, because an alias lets two places share a node."""

from collections import defaultdict
from dataclasses import replace

from rulewright.source.nodes import Mapping, Node, Scalar, Sequence, stand_in

Path = tuple[str | int, ...]
Edits = dict[Path, Node | str | None]
"""By the path of a key: another value for it, another name, or None to drop it."""


def follow(root: Node, path: Path) -> list[Node]:
    """The nodes from `root` to the end of `path`."""
    trail = [root]
    for step in path:
        node = trail[-1]
        assert not isinstance(node, Scalar)
        trail.append(node.items[int(step)] if isinstance(node, Sequence) else node.values[str(step)])
    return trail


def edited(node: Node, edits: Edits) -> Node:
    if not edits or isinstance(node, Scalar):
        return node
    under: defaultdict[str | int, Edits] = defaultdict(dict)
    for path, edit in edits.items():
        if len(path) > 1:
            under[path[0]][path[1:]] = edit
    if isinstance(node, Sequence):
        return replace(node, items=tuple(edited(item, under[place]) for place, item in enumerate(node.items)))
    copy = Mapping({}, {}, node.span)
    for name, key in node.keys.items():
        value = edited(node.values[name], under[name])
        edit = edits.get((name,), value)
        if isinstance(edit, str):
            key, edit = stand_in(edit, key.span), value
        if edit is not None:
            copy.keys[key.text], copy.values[key.text] = key, edit
    return copy
