"""Checks nodes against the JSON Schemas, and hands on only what has the right shape."""

import json
import pathlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Literal

from rulewright.base.data import data_folder
from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault
from rulewright.base.positions import Span
from rulewright.source.capped import CappedFindings
from rulewright.source.edits import Edits, Path, follow
from rulewright.source.name_lists import mended_lists
from rulewright.source.nodes import Mapping, Node, Scalar, Sequence
from rulewright.source.quoting import check_cells, check_decimals, check_prose, is_braced_formula, is_empty
from rulewright.source.schema_errors import report_shape, report_unknown_key
from rulewright.source.shipped import shipped

if TYPE_CHECKING:
    from jsonschema import ValidationError

Kind = Literal["rulebook", "chapter", "encounter"]
KINDS: tuple[Kind, ...] = ("rulebook", "chapter", "encounter")

_FORMAT = 1
_STAND_INS = {"format": str(_FORMAT), "id": "unnamed", "encounter": "unnamed"}
_MAY_BE_EMPTY = "x-may-be-empty"


@dataclass(frozen=True, slots=True)
class Validated:
    root: Mapping | None
    """Has the schema's shape. A missing or invalid `format`, `id` or `encounter` has a stand-in."""
    broken: frozenset[tuple[str, ...]]
    """What was taken out: `(section, name)`, `("change", section, name)`, or the start of one of those."""


_UNUSABLE = Validated(None, frozenset())


def validate(node: Node, kind: Kind, findings: Findings) -> Validated:
    file = shipped(node.span.source.name, node.span.source.text)
    if file and file.kind == kind and isinstance(node, Mapping):
        return Validated(node, frozenset())
    capped = CappedFindings()
    try:
        return _UNUSABLE if _is_too_new(node, capped) else _validate(node, kind, capped)
    except Fault as fault:
        findings.add(fault.diagnostic(node.span))
        return _UNUSABLE
    finally:
        findings.add(*capped.all)


def _validate(node: Node, kind: Kind, findings: Findings) -> Validated:
    node, errors = _with_known_keys(node, _validator(kind), findings)
    edits = Edits()
    broken: set[tuple[str, ...]] = set()
    for error in errors:
        path = tuple(error.absolute_path)
        if _is_left_empty(node, error):
            if "object" in _schema_of(error)["type"]:
                edits.replace(path, Mapping({}, {}, follow(node, path)[-1].span))
            else:
                check_prose(follow(node, path)[-1], findings)
                edits.drop(path)
        else:
            report_shape(node, error, findings)
            broken.add(_entry_of(path))
    if not isinstance(node, Mapping):
        return _UNUSABLE
    for path, meant in mended_lists(node, schema_of(kind), findings):
        edits.replace(path, meant)
    broken.update(_tables_with_cut_cells(node, findings))
    broken.discard(())
    for entry in broken:
        edits.drop(entry)
    root = edits.apply(node)
    assert isinstance(root, Mapping)
    _warn_of_cuts(root, findings)
    missing = [key for key in schema_of(kind).get("required", ()) if key not in root.values]
    return Validated(_with_stand_ins(root, missing), frozenset(broken | {(key,) for key in missing}))


def schema_file(kind: Kind) -> pathlib.Path:
    return data_folder("schemas") / f"{kind}.schema.json"


@cache
def schema_of(kind: Kind) -> Any:
    """With its references followed."""
    schema = json.loads(schema_file(kind).read_text(encoding="utf-8"))
    return _prepared(schema, schema["definitions"])


@cache
def _validator(kind: Kind) -> Any:
    from jsonschema import Draft7Validator, validators

    keywords = ("properties", "additionalProperties", "items")
    quicker = {word: partial(_past_free_text, Draft7Validator.VALIDATORS[word]) for word in keywords}
    return validators.extend(Draft7Validator, quicker)(schema_of(kind))  # type: ignore[no-untyped-call]


def _past_free_text(keyword: Any, validator: Any, wanted: Any, instance: Any, schema: Any) -> Any:
    """jsonschema makes a new validator for each value that it visits, and most are text where any will do."""

    def is_free(value: Any, part: Any) -> bool:
        return isinstance(value, str) and part and "string" in part.get("type", ()) and "pattern" not in part

    if isinstance(instance, dict):
        known, other = schema.get("properties", {}), schema.get("additionalProperties")
        instance = {
            key: value for key, value in instance.items() if not is_free(value, known.get(key, other))
        }
    elif isinstance(instance, list) and all(is_free(item, schema.get("items")) for item in instance):
        return ()
    return keyword(validator, wanted, instance, schema)


def _prepared(part: Any, definitions: dict[str, Any]) -> Any:
    """Links references once, which is much quicker than looking each one up, and disallows null.

    So every empty value comes back as an error that says where it is and what belongs there.
    """
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        return definitions[part["$ref"].rpartition("/")[2]]
    if isinstance(part.get("type"), list) and "null" in part["type"]:
        part["type"].remove("null")
        part[_MAY_BE_EMPTY] = True
    part.update({key: _prepared(value, definitions) for key, value in part.items()})
    return part


def _schema_of(error: "ValidationError") -> dict[str, Any]:
    assert isinstance(error.schema, dict)
    return error.schema


def _plain(node: Node) -> Any:
    if isinstance(node, Scalar):
        return node.text if node.text or node.quoted else None
    if isinstance(node, Sequence):
        return [_plain(item) for item in node.items]
    return {name: _plain(value) for name, value in node.values.items()}


def _is_too_new(node: Node, findings: Findings) -> bool:
    version = node.values.get("format") if isinstance(node, Mapping) else None
    if not isinstance(version, Scalar) or not (version.text.isdecimal() and len(version.text) < 10):
        return False
    if int(version.text) <= _FORMAT:
        return False
    findings.error(
        version.span,
        "format",
        f"this file is in format {version.text}, but this version of Rulewright reads only format {_FORMAT}",
        "upgrade Rulewright: pip install --upgrade rulewright",
    )
    return True


def _with_known_keys(node: Node, validator: Any, findings: Findings) -> tuple[Node, list["ValidationError"]]:
    """Reports and mends unknown keys, over again for what stood under them. Returns the other errors."""
    while True:
        errors = []
        edits = Edits()
        for error in validator.iter_errors(_plain(node)):
            path = tuple(error.absolute_path)
            mapping = follow(node, path)[-1]
            if error.validator != "additionalProperties" or is_braced_formula(mapping):
                errors.append(error)
                continue
            assert isinstance(mapping, Mapping)
            known = _schema_of(error)["properties"]
            taken = set(mapping.keys)
            for name in [name for name in mapping.keys if name not in known]:
                meant = report_unknown_key(node, (*path, name), _schema_of(error), validator.schema, findings)
                if meant and meant not in taken:
                    taken.add(meant)
                    edits.rename((*path, name), meant)
                else:
                    edits.drop((*path, name))
        if not edits:
            return node, errors
        node = edits.apply(node)


def _is_left_empty(root: Node, error: "ValidationError") -> bool:
    if error.validator != "type" or _MAY_BE_EMPTY not in _schema_of(error):
        return False
    node = follow(root, tuple(error.absolute_path))[-1]
    return is_empty(node) or (isinstance(node, Scalar) and not node.quoted and node.text in ("~", "null"))


def _entry_of(path: Path) -> tuple[str, ...]:
    names: list[str] = []
    for step in path[: 3 if path[:1] == ("change",) else 2]:
        if not isinstance(step, str):
            break
        names.append(step)
    # These hold no entries, so they stand or fall whole.
    is_single = names and names[0] in (
        *_STAND_INS,
        "title",
        "doc",
        "tags",
        "extends",
        "remove",
        "books",
        "rounds",
    )
    return tuple(names[:1] if is_single else names)


def _under(node: Node | None, *names: str) -> dict[str, Node]:
    for name in names:
        node = node.values.get(name) if isinstance(node, Mapping) else None
    return node.values if isinstance(node, Mapping) else {}


def _tables_with_cut_cells(root: Mapping, findings: Findings) -> Iterator[tuple[str, ...]]:
    for section in (("tables",), ("change", "tables")):
        for name, table in _under(root, *section).items():
            columns = len(_under(table, "columns"))
            rows = [row for row in _under(table, "rows").values() if isinstance(row, Sequence)]
            if columns and [row for row in rows if not check_cells(row, columns, findings)]:
                yield (*section, name)


def _warn_of_cuts(node: Node, findings: Findings) -> None:
    if isinstance(node, Scalar):
        return
    if isinstance(node, Sequence) and node.spelling:
        check_decimals(node, findings)
    for key in ("doc", "title"):
        if prose := _under(node).get(key):
            check_prose(prose, findings)
    for child in node.items if isinstance(node, Sequence) else node.values.values():
        _warn_of_cuts(child, findings)


def _with_stand_ins(root: Mapping, missing: list[str]) -> Mapping | None:
    if any(key not in _STAND_INS for key in missing):
        return None
    top = Span(root.span.source, root.span.start, root.span.start)

    def placed(text: str) -> Scalar:
        return Scalar(text, top, offsets=(top.start,) * (len(text) + 1))

    return replace(
        root,
        keys=root.keys | {key: placed(key) for key in missing},
        values=root.values | {key: placed(_STAND_INS[key]) for key in missing},
    )
