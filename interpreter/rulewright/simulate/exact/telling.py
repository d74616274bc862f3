"""Finds the few fields that tell some positions from others, such as "hp 1 to 4"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import inf, log
from typing import NamedTuple

from rulewright.simulate.exact.results import Values

Field = tuple[str, str]
"""Whose, and its name."""
Fields = Mapping[Field, str]

_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,15})?")
_MOST_FIELDS = 4
_FEW = 1e-3
"""Exceptions that come up less than this, beside the rest, are not worth another field."""


class Point(NamedTuple):
    fields: Fields
    times: float
    gain: float


class Box(NamedTuple):
    when: list[Values]
    inside: list[int]
    """The places of its points among those given."""
    exceptions: float
    """How often the others come up within it."""


def tell_apart(points: Sequence[Point], others: Sequence[Point], who: str, most: int) -> Iterator[Box]:
    """Each box starts from the point that gains most, of those in no box yet. On a tie, the fields of `who` tell."""
    values: dict[Field, set[str]] = {field: set() for one in (*points, *others) for field in one.fields}
    for field, seen in values.items():
        seen.update(one.fields.get(field, "") for one in (*points, *others))
    fields = sorted((field for field in values if len(values[field]) > 1), key=lambda field: field[0] != who)
    scales = {field: _in_order(values[field]) for field in fields}
    left = dict(enumerate(points))
    for _ in range(most):
        if not any(one.gain for one in left.values()):
            return
        tests = _tests(list(left.values()), others, scales)
        inside = [at for at, one in left.items() if _passes(one, tests)]
        held = [left.pop(at) for at in inside]
        when = [_values(field, held, scales[field]) for field in tests]
        told = {(one.who, one.field): set(one.values) for one in when}
        yield Box(when, inside, sum(one.times for one in others if _passes(one, told)))


def _in_order(values: set[str]) -> list[str] | None:
    """If they are numbers."""
    known = values - {""}
    return sorted(known, key=float) if all(map(_NUMBER.fullmatch, known)) else None


def _passes(point: Point, tests: Mapping[Field, set[str]]) -> bool:
    return all(point.fields.get(field, "") in values for field, values in tests.items())


def _values(field: Field, points: Sequence[Point], scale: list[str] | None) -> Values:
    seen = {one.fields.get(field, "") for one in points}
    if scale is None:
        return Values(*field, sorted(seen), is_range=False)
    places = [at for at, value in enumerate(scale) if value in seen]
    return Values(*field, scale[places[0] : places[-1] + 1], is_range=True)


def _tests(
    points: list[Point], others: Sequence[Point], scales: Mapping[Field, list[str] | None]
) -> dict[Field, set[str]]:
    """Narrows one field at a time, by what that gains in Quinlan's measure, until no exception is left."""
    seed, tests = max(points, key=lambda one: one.gain), dict[Field, set[str]]()
    inside, outside = points, list(others)
    while _times(outside) > _FEW * _times(inside):
        best, chosen, purity = 0.0, None, _purity(_times(inside), _times(outside))
        for field in tests if len(tests) == _MOST_FIELDS else scales:
            for values, gain, times, exceptions in _narrowings(field, scales[field], seed, inside, outside):
                if (worth := gain * (_purity(times, exceptions) - purity - 1e-9)) > best * (1 + 1e-9):
                    best, chosen = worth, (field, values)
        if chosen is None:
            break
        tests[chosen[0]] = set(chosen[1])
        inside, outside = ([one for one in some if _passes(one, tests)] for some in (inside, outside))
    # A later test may do an earlier one's work.
    for field in list(tests):
        rest = {other: values for other, values in tests.items() if other != field}
        if _times([one for one in others if _passes(one, rest)]) <= max(
            _times(outside), _FEW * _times(inside)
        ):
            tests = rest
    return tests


def _times(points: Sequence[Point]) -> float:
    return sum(one.times for one in points)


def _purity(times: float, exceptions: float) -> float:
    return log(times / (times + exceptions)) if times else -inf


def _narrowings(
    field: Field, scale: list[str] | None, seed: Point, inside: list[Point], outside: list[Point]
) -> Iterator[tuple[list[str], float, float, float]]:
    """Values that keep the seed; with the gain and the times of what they keep, and the times of the exceptions."""
    sums: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
    for one in inside:
        found = sums[one.fields.get(field, "")]
        found[0] += one.gain
        found[1] += one.times
    for one in outside:
        sums[one.fields.get(field, "")][2] += one.times
    # That a field is not there would tell a reader nothing.
    sums.pop("", None)
    if not (own := seed.fields.get(field)):
        return
    if scale is None:
        orders = [sorted(sums, key=lambda value: (value != own, -_purity(*sums[value][1:]), value))]
    else:
        orders = [[value for value in way if value in sums] for way in (scale, scale[::-1])]
    for order in orders:
        gain = times = exceptions = 0.0
        first = order.index(own)
        for at, value in enumerate(order):
            gain, times, exceptions = (
                gain + sums[value][0],
                times + sums[value][1],
                exceptions + sums[value][2],
            )
            if at >= first:
                yield order[: at + 1], gain, times, exceptions
