"""Changes to a tree of nodes. They make a copy, because an alias lets two places share a node."""

from dataclasses import replace

from rulewright.source.nodes import Mapping, Node, Scalar, Sequence

Path = tuple[str | int, ...]


def follow(root: Node, path: Path) -> list[Node]:
    """The nodes from `root` to the end of `path`."""
    trail = [root]
    for step in path:
        node = trail[-1]
        assert not isinstance(node, Scalar)
        trail.append(node.items[int(step)] if isinstance(node, Sequence) else node.values[str(step)])
    return trail


class Edits:
    """What is to become of one node and of those under it."""

    def __init__(self) -> None:
        self._under: dict[str | int, Edits] = {}
        self._dropped = False
        self._name: str | None = None
        self._replacement: Node | None = None

    def __bool__(self) -> bool:
        return bool(self._under)

    def drop(self, path: Path) -> None:
        self._at(path)._dropped = True

    def rename(self, path: Path, name: str) -> None:
        self._at(path)._name = name

    def replace(self, path: Path, node: Node) -> None:
        self._at(path)._replacement = node

    def apply(self, node: Node) -> Node:
        if self._replacement is not None:
            return self._replacement
        if not self._under or isinstance(node, Scalar):
            return node
        if isinstance(node, Sequence):
            items = (self._under.get(place, _NONE).apply(item) for place, item in enumerate(node.items))
            return replace(node, items=tuple(items))
        edited = Mapping({}, {}, node.span)
        for name, key in node.keys.items():
            edits = self._under.get(name, _NONE)
            if edits._name is not None:
                key = Scalar(edits._name, key.span, offsets=(key.span.start,) * (len(edits._name) + 1))
            if not edits._dropped:
                edited.keys[key.text] = key
                edited.values[key.text] = edits.apply(node.values[name])
        return edited

    def _at(self, path: Path) -> "Edits":
        edits = self
        for step in path:
            edits = edits._under.setdefault(step, Edits())
        return edits


_NONE = Edits()
