"""Turns what a caller passes into the values that the checker reads, as though they had been typed."""

import math
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from rulewright.base.errors import InputError
from rulewright.base.positions import SourceFile, Span
from rulewright.book.model import Layer, Value
from rulewright.book.shelf import Found
from rulewright.source.nodes import Node, Scalar, Sequence, typed_scalar

Inputs = Mapping[str, Any]
"""Formulas as strings, or numbers, booleans, lists, and mappings of a record's fields."""

CALLER = Layer(1_000_000, "", "", "", Found("", "", ()), (), (), frozenset(), frozenset())
"""The book that a caller's formulas belong to: above all the others."""


class NamedInputs(dict[str, Any]):
    """Inputs of which some are fighters with names of their own."""

    def __init__(self, inputs: Inputs, names: Mapping[str, str]) -> None:
        super().__init__(inputs)
        self.names = names


def typed_formula(label: str, text: str) -> Value:
    if not isinstance(text, str):
        raise InputError(f"the {label} must be a string, not {type(text).__name__}")
    scalar = typed_scalar(f"<{label}>", text)
    return Value(scalar, scalar, CALLER)


def typed_if_any(label: str, text: str | None) -> Value | None:
    return None if text is None else typed_formula(label, text)


def flattened(label: str, inputs: Inputs | None) -> dict[str, Any]:
    """With the fields of records as dotted names."""
    if inputs is None:
        return {}
    if type(inputs) is not dict and not isinstance(inputs, Mapping):
        raise InputError(f"each {label} goes in a mapping by its name, such as {{'skill': '3D'}}")
    return dict(_flattened(inputs, ""))


def typed_values(label: str, inputs: Inputs | None) -> dict[str, Value]:
    values = {}
    for name, given in flattened(label, inputs).items():
        text = formula_text(name, given)
        source = SourceFile(f"<{label}>", f"{name}={text}", typed=True, value_of=name)
        node: Node = Scalar(text, Span(source, len(name) + 1, len(source.text)))
        if isinstance(given, list | tuple):
            items = tuple(typed_scalar(source.name, formula_text(name, item)) for item in given)
            node = Sequence(items, node.span)
        values[name] = Value(Scalar(name, Span(source, 0, len(name))), node, CALLER)
    return values


def _flattened(inputs: Inputs, prefix: str) -> Iterator[tuple[str, Any]]:
    for name, given in inputs.items():
        if not isinstance(given, str | int) and isinstance(given, Mapping) and given:
            yield from _flattened(given, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", given


def formula_text(name: str, given: Any) -> str:
    match given:
        case bool():
            return str(given).lower()
        case str():
            return given
        case int() | Fraction() if (
            abs(given.numerator).bit_length() + given.denominator.bit_length() < 14_000
        ):
            return str(given)
        case float() | Decimal() if math.isfinite(given):
            return str(Fraction(str(given)))
        case list() | tuple():
            return f"[{', '.join(formula_text(name, item) for item in given)}]"
    raise InputError(
        f"the value of '{name}' cannot be used; give a formula as a string, a number, a boolean or a list"
    )
