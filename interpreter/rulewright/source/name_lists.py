"""Lists of names that YAML reads as one long name, which as a tag would pass in silence."""

import re
from collections.abc import Iterator
from typing import Any

from rulewright.base.diagnostics import Findings
from rulewright.source.edits import Path
from rulewright.source.nodes import Mapping, Node, Scalar, Sequence

_TITLE = "a name or a list of names"
_BULLET = r"[-−–—•·◦▪]"
_STARTS_WITH_A_BULLET = re.compile(rf"{_BULLET} *[^\W\d]")
_BETWEEN_BULLETS = re.compile(rf"(?:^| ){_BULLET} *+((?:(?! {_BULLET}).)+)")
_BETWEEN_COMMAS = re.compile(r"([^,;\s][^,;]*)")
_MOST_SHOWN = 5


def mended_lists(
    node: Node, schema: Any, findings: Findings, path: Path = ()
) -> Iterator[tuple[Path, Sequence]]:
    """Reports each, and gives its place and the list that was meant."""
    if not (isinstance(node, Mapping) and isinstance(schema, dict)):
        return
    known, other = schema.get("properties", {}), schema.get("additionalProperties")
    for key, child in node.values.items():
        part = known.get(key, other)
        if isinstance(child, Mapping):
            yield from mended_lists(child, part, findings, (*path, key))
        elif isinstance(child, Scalar) and key in known and part.get("title") == _TITLE:
            meant = None if child.quoted or key == "answers" else _meant(child, findings)
            yield from [((*path, key), meant)] if meant else []


def _meant(names: Scalar, findings: Findings) -> Sequence | None:
    if _STARTS_WITH_A_BULLET.match(names.text):
        items = _BETWEEN_BULLETS.finditer(names.text)
        message = "YAML reads this as one name, since only a plain '-' and a space start an item of a list"
    elif re.search("[,;] ", names.text) or re.fullmatch(r"[\w.]+(?:,[\w.]+)+", names.text):
        items = _BETWEEN_COMMAS.finditer(names.text)
        message = "without square brackets, YAML reads this as one name"
    else:
        return None
    words = tuple(names.part(found.start(1), found.start(1) + len(found[1].rstrip())) for found in items)
    shown = [word.text for word in words[:_MOST_SHOWN]] + ["..."] * (len(words) > _MOST_SHOWN)
    hint = f"write [{', '.join(shown)}]; if it is one name, put it in quotes"
    findings.error(names.span, "wrong-shape", message, hint)
    return Sequence(words, names.span) if words else None
