"""A value that waits on counts which are not known yet."""

from collections.abc import Callable
from typing import Any, NamedTuple

(
    UNKNOWN,  # data: the dice whose count it is, if it is one
    SUM,  # data: what each part is multiplied by
    PLUS,  # data: the number that is added to its one part
    TEST,  # data: the least and the most (None for no bound), and whether its part must be within them
    ALL,
    ANY,
    MOST,  # data: what is added to each part, and the least that it gives (or None)
    CHOICE,  # parts: a test, and the two values
    PRODUCT,
    TABLE,  # data: a `Table`
    APPLIED,  # data: an `Opaque`
) = range(11)


class Unsuited(Exception):
    """This formula cannot be worked out a face at a time."""


class Form:
    """Equal forms of one `Algebra` are the same object. A part that is known is a plain value."""

    __slots__ = ("data", "depth", "high", "is_truth", "kind", "low", "mask", "parts", "result", "until")

    kind: int
    parts: tuple[Any, ...]
    data: Any
    low: Any
    """With `high`, bounds a whole number or a truth. None for any other value."""
    high: Any
    is_truth: bool
    mask: int
    """The bits of the unknowns that it waits on."""
    depth: int
    result: Any
    """What it became when an unknown was last given a value."""
    until: int
    """The last tick of the algebra's clock for which `result` holds."""


class Table:
    """A function of a whole number, worked out for all that the number can be."""

    def __init__(self, start: int, values: list[Any]) -> None:
        self.start, self.values = start, values
        self.low, self.high, self.is_truth = bounds_of(values)


class Opaque(NamedTuple):
    """A function about which nothing is known until all its arguments are, but perhaps its bounds."""

    function: Callable[..., Any]
    low: int | None = None
    high: int | None = None
    is_truth: bool = False


class _Void:
    """Stands for the value of what has failed. No roll that reads it is counted."""


VOID = _Void()


def bounds_of(values: list[Any]) -> tuple[int | None, int | None, bool]:
    kinds = set(map(type, values))
    if kinds == {bool}:
        return 0, 1, True
    return (min(values), max(values), False) if kinds == {int} else (None, None, False)


def is_number(value: Any) -> bool:
    """Whether it is a whole number with known bounds."""
    return type(value) is int or (type(value) is Form and value.low is not None and not value.is_truth)


def is_truth(value: Any) -> bool:
    return type(value) is bool or (type(value) is Form and value.is_truth)


def low_of(number: Any) -> Any:
    return number.low if type(number) is Form else number


def high_of(number: Any) -> Any:
    return number.high if type(number) is Form else number


def forms_in(root: Form) -> list[Form]:
    """Each once, parts before wholes."""
    seen, waiting = {root: None}, [root]
    while waiting:
        for part in waiting.pop().parts:
            if type(part) is Form and part not in seen:
                seen[part] = None
                waiting.append(part)
    return sorted(seen, key=lambda form: form.depth)
