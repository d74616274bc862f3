"""A form as it has been filled in, and the keys of a file that say the same."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rulewright.base.errors import Fault, InputError
from rulewright.book.model import Value
from rulewright.fight.differences import in_yaml
from rulewright.formula import syntax
from rulewright.formula.parser import parse
from rulewright.source.nodes import typed_scalar
from rulewright.source.quoting import as_yaml
from rulewright.values.types import TEXT, Type, list_of
from rulewright.workbench.characters.sheets import Sheets

DOC = "doc"
_DEEPEST = 8
_MOST_OF_ONE = 100


@dataclass(slots=True)
class Filled:
    start: str | None = ""
    """The roster entry that it starts from; empty for a blank sheet; None for whatever its holder has there."""
    values: dict[str, "Given"] = field(default_factory=dict)
    typed: list[str] = field(default_factory=list)
    """The values that are as a player writes them, oldest first. The others are formulas, as a file has them."""
    called: list[str] = field(default_factory=list)
    """The values that its file has in brackets, as in `rope(length=2)`, rather than as `gear.length: 2`."""
    is_worked_out: bool = False
    """Whether a formula gives it, so that no key can change just a part of it."""


Given = str | Filled | list["Given"]


def filled_from(sent: Any, depth: int = 0) -> Filled:
    """From what the page has sent."""

    def given(value: Any, depth: int) -> Given:
        if isinstance(value, list) and depth < _DEEPEST:
            return [given(item, depth + 1) for item in value]
        return value if isinstance(value, str) else filled_from(value, depth + 1)

    match sent:
        case {"start": str() | None as start, "values": dict(values)} if depth < _DEEPEST:
            own = {name: given(value, depth) for name, value in values.items()}
            typed, called = (
                [name for name in map(str, sent.get(key) or []) if name in own] for key in ("typed", "called")
            )
            return Filled(start, own, typed, called)
    raise InputError("the request does not fit: this is no record, or it holds others too deeply")


# From a file


def filled_in(sheets: Sheets, sheet: str, start: str, written: Mapping[str, Value]) -> Filled:
    filled, fields = Filled(start.strip()), sheets.fields(sheet)
    for key, value in sorted(written.items(), key=lambda pair: "." in pair[0]):
        name, _, inner = key.partition(".")
        if key == DOC:
            filled.values[DOC] = value.as_written.text.strip()
            continue
        holder = fields[name].type if inner and name in fields else None
        if holder and holder.kind == "sheet" and inner in sheets.fields(holder.name):
            held = filled.values.setdefault(name, Filled(None))
            if isinstance(held, Filled):
                held.values[inner] = given_in(sheets, sheets.fields(holder.name)[inner].type, value)
                continue
        filled.values[key] = given_in(sheets, fields[key].type, value) if key in fields else value.text
    return filled


def given_in(sheets: Sheets, type: Type, value: Value) -> Given:
    """Taken apart as far as the form's controls can show it. The rest stays a formula."""
    if type == TEXT:
        return value.text
    if type == list_of(TEXT):
        return [word.text for word in value.words()]
    text = " ".join(value.text.split())
    if type.kind in ("list", "sheet"):
        with suppress(Fault):
            return _taken_apart(sheets, type, text, parse(typed_scalar("", text), sheets.program.limits))
    return text


def _taken_apart(sheets: Sheets, type: Type, text: str, tree: syntax.Expr) -> Given:
    """Raises `Fault` for text that is no plain string, since the form would take it for one."""
    spelt = text[tree.start : tree.end]
    match tree:
        case syntax.Literal(value=str(words)) if type == TEXT:
            return words
        case _ if type == TEXT:
            raise Fault("type", "", "")
        case syntax.Items(items=items) if type.of:
            return [_taken_apart(sheets, type.item, text, item) for item in items]
        case syntax.Literal(value=int(count)) if (
            type.of and sheets.is_condition(type) and count <= _MOST_OF_ONE
        ):
            return [Filled() for _ in range(count)]
        case syntax.Name(name=name) if type.kind == "sheet" and name in sheets.model.roster_of(type.name):
            return Filled(name)
        case syntax.Call(callee=callee, arguments=arguments) if type.kind == "sheet":
            fields = sheets.fields(type.name)
            named = {one.name.name: one.value for one in arguments if one.name and one.name.name in fields}
            is_known = callee.name in (type.name, *sheets.model.roster_of(type.name))
            if is_known and len(named) == len(arguments):
                values = {
                    name: _taken_apart(sheets, fields[name].type, text, one) for name, one in named.items()
                }
                return Filled(callee.name * (callee.name != type.name), values, called=list(values))
    return spelt


# To a file


def formula_of(sheets: Sheets, type: Type, given: Given) -> str:
    if isinstance(given, list):
        is_count = sheets.is_condition(type) and given and all(item == Filled() for item in given)
        return (
            str(len(given))
            if is_count
            else f"[{', '.join(formula_of(sheets, type.item, one) for one in given)}]"
        )
    if isinstance(given, Filled):
        fields = sheets.fields(type.name)
        values = [
            f"{name}={formula_of(sheets, fields[name].type, value)}"
            for name, value in given.values.items()
            if name in fields
        ]
        return (
            f"{given.start or type.name}({', '.join(values)})" if values or not given.start else given.start
        )
    if type == TEXT:
        # A formula's text cannot hold its own quote.
        return f'"{given}"' if "'" in given and '"' not in given else "'{}'".format(given.replace("'", "’"))
    return given


def keys_of(sheets: Sheets, sheet: str, filled: Filled, *, has_dots: bool) -> dict[str, str]:
    """The YAML for each. A member `has_dots` in their keys for what differs in their gear, and a roster entry cannot."""
    keys, fields = {"from": as_yaml(filled.start)} if filled.start else {}, sheets.fields(sheet)
    for name, given in sorted(filled.values.items(), key=lambda pair: pair[0] != DOC):
        type = TEXT if name == DOC else fields[name].type if name in fields else None
        if has_dots and type and isinstance(given, Filled) and given.start != "":
            own = {key: one for key, one in given.values.items() if key in given.called}
            if given.start:
                keys[name] = in_yaml(formula_of(sheets, type, Filled(given.start, own)))
            rest = Filled("", {key: one for key, one in given.values.items() if key not in own})
            inner = keys_of(sheets, type.name, rest, has_dots=False)
            keys |= {f"{name}.{key}": text for key, text in inner.items()}
        elif type == list_of(TEXT) and isinstance(given, list):
            keys[name] = in_yaml(tuple(map(str, given)))
        elif type == TEXT or type is None:
            keys[name] = as_yaml(str(given))
        else:
            keys[name] = in_yaml(formula_of(sheets, type, given))
    return keys


def edits_between(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str | None]:
    return {key: new.get(key) for key in (*new, *old) if old.get(key) != new.get(key)}
