"""Checks a book's examples, and lowers each to the queries that running it takes."""

import re
from dataclasses import dataclass, field, replace
from functools import partial

from rulewright.base.errors import Fault
from rulewright.base.wording import suggest
from rulewright.book.model import Entry, Value
from rulewright.check.conversions import known
from rulewright.check.queries import Checked, Query, ask, lower_query, query_frame
from rulewright.check.records import field_named
from rulewright.check.settings import with_constants
from rulewright.check.state import Checker, Use
from rulewright.source.nodes import Scalar, Sequence
from rulewright.values.types import INTEGER, NUMBER, ROLL, TEXT, Type, list_of

_FACE = re.compile(r"[-+]?[0-9]{1,18}")


@dataclass(slots=True)
class Example:
    entry: Entry
    book: Checked
    """With the example's own `set`."""
    query: Query
    dice: list[int]
    expect: dict[str, Query] = field(default_factory=dict)
    """By the field or symbol expected; the whole result is under the empty name."""
    odds: list[tuple[Query, Query, str]] = field(default_factory=list)
    """A value, its probability, and how that was written."""
    mean: Query | None = None


def lower_example(book: Checked, entry: Entry) -> Example:
    """Raises `InputError`."""
    book = with_constants(book, entry.values("set"))
    return ask(book, entry.span, partial(_lower, book, entry))


def _lower(book: Checked, entry: Entry, checker: Checker) -> Example:
    given = entry.get("given")
    if given and (entry.children.keys() & {"expect", "dice"}):
        message = "'given' goes with 'odds' or 'mean'"
        raise Fault("wrong-shape", message, "give those an example of their own", given.key.span)
    query = lower_query(checker, entry["formula"], {}, None, given)
    example = Example(entry, book, query, faces_in(entry.get("dice")))
    if whole := entry.get("expect"):
        example.expect[""] = expected(checker, whole, query.type)
    elif (parts := entry.part("expect")) and not parts.values():
        raise Fault(
            "wrong-shape", "this example expects nothing", "say what the formula should give", parts.span
        )
    for name, value in entry.values("expect").items():
        example.expect[name] = expected(checker, value, _part_type(checker, query.type, value.key))
    return with_odds(checker, example)


def with_odds(checker: Checker, example: Example) -> Example:
    entry, query = example.entry, example.query
    for value in entry.values("odds").values():
        outcome = expected(checker, replace(value, node=value.key), query.type)
        example.odds.append((outcome, expected(checker, value, NUMBER), value.text))
    if mean := entry.get("mean"):
        if not (query.type.is_numeric or query.type.kind == "boolean"):
            message = f"the formula gives {query.type.described}, which has no mean"
            raise Fault("type", message, "use 'odds'", mean.key.span)
        example.mean = expected(checker, mean, NUMBER)
    return example


def _part_type(checker: Checker, type: Type, name: Scalar) -> Type:
    if type == ROLL:
        symbols = ["total", *(symbol for die in checker.program.dice.values() for symbol in die.symbols)]
        if name.text not in symbols:
            message = f"no die shows a symbol called '{name.text}'"
            raise Fault("unknown-name", message, suggest(name.text, symbols), name.span)
        return INTEGER
    if not type.is_record:
        message = f"the formula gives {type.described}, which has no fields"
        raise Fault("type", message, "expect a single value, in quotes if it holds braces", name.span)
    return field_named(checker, type, name.text, Use(name.span)).type


def expected(checker: Checker, value: Value, type: Type) -> Query:
    """A value to compare with a result of this type. Text is prose, with or without quotes of its own."""
    frame = query_frame(checker, value)
    want = NUMBER if type.is_numeric else list_of(NUMBER) if type.item.is_numeric else type
    quoted = isinstance(value.node, Scalar) and re.fullmatch(r"""'[^']*'|"[^"]*\"""", value.text)
    if type.is_record and isinstance(value.node, Sequence):
        fields = ", ".join(f"{name}: ..." for name in checker.program.records[type])
        message = f"the formula gives {type.described}"
        raise Fault("type", message, f"name the fields expected: {{{fields}}}", value.span)
    node = frame.lower(value, want, declared=want != TEXT or not quoted)
    known(node)
    frame.forbid_chance(node, "an expected value")
    return Query(checker.program, frame.finish(node), want)


def faces_in(value: Value | None) -> list[int]:
    """The faces under `dice`, which may be grouped in lists for the reader's sake."""
    faces = []
    waiting = [value.node] if value else []
    while waiting:
        node = waiting.pop()
        if isinstance(node, Sequence):
            waiting += reversed(node.items)
        elif isinstance(node, Scalar):
            for text in re.sub("[−–]", "-", node.text).replace(",", " ").split():
                if not _FACE.fullmatch(text):
                    hint = "write a number; a symbol die's face goes by its position, from 1"
                    raise Fault("bad-face", f"'{text}' is not a face", hint, node.span)
                faces.append(int(text))
    return faces
