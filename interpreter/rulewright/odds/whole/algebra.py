"""Makes forms, each in its simplest shape. The more that a shape forgets of how it came about, the more ways merge."""

from collections.abc import Iterable, Sequence
from typing import Any

from rulewright.odds.whole.forms import (
    ALL,
    ANY,
    APPLIED,
    CHOICE,
    MOST,
    PLUS,
    PRODUCT,
    SUM,
    TABLE,
    TEST,
    UNKNOWN,
    Form,
    Opaque,
    Table,
    Unsuited,
    high_of,
    is_number,
    is_truth,
    low_of,
)  # fmt: skip

_DEEPEST = 300
_WORK_A_FORM = 12


class Algebra:
    def __init__(self) -> None:
        self.forms: dict[Any, Form] = {}
        self.spent = 0
        """Work that has not been charged yet."""
        self._unknowns = 0

    def _new(
        self, key: Any, kind: int, parts: tuple[Any, ...], data: Any, low: Any, high: Any, truth: bool = False
    ) -> Form:
        form = self.forms[key] = Form()
        mask = depth = 0
        for part in parts:
            if type(part) is Form:
                mask |= part.mask
                if part.depth > depth:
                    depth = part.depth
        if depth > _DEEPEST:
            raise Unsuited
        form.kind, form.parts, form.data, form.low, form.high = kind, parts, data, low, high
        form.is_truth, form.mask, form.depth, form.until = truth, mask, depth + 1, -1
        self.spent += _WORK_A_FORM + 2 * len(parts) + self._unknowns // 200
        return form

    def unknown(self, low: int, high: int, dice: object = None) -> Form:
        """The unknowns of the same `dice` add up to no more than `high`."""
        form = self._new((UNKNOWN, self._unknowns), UNKNOWN, (), dice, low, high)
        form.mask = 1 << self._unknowns
        self._unknowns += 1
        return form

    def plus(self, number: Any, more: int) -> Any:
        if type(number) is not Form:
            return number + more
        if number.kind == PLUS:
            number, more = number.parts[0], more + number.data
        if not more:
            return number
        key = PLUS, number, more
        return self.forms.get(key) or self._new(
            key, PLUS, (number,), more, number.low + more, number.high + more
        )

    def total(self, multiples: Iterable[tuple[Any, int]], plain: int = 0) -> Any:
        """Of numbers, and of truths as 0 or 1."""
        terms: dict[Form, int] = {}
        for part, times in multiples:
            if type(part) is not Form:
                plain += part * times
                continue
            if part.kind == PLUS:
                plain += part.data * times
                part = part.parts[0]
            if part.kind == SUM:
                for inner, each in zip(part.parts, part.data, strict=False):
                    terms[inner] = terms.get(inner, 0) + each * times
            else:
                terms[part] = terms.get(part, 0) + times
        self.spent += 6 + 2 * len(terms)
        if 0 in terms.values():
            terms = {part: times for part, times in terms.items() if times}
        if len(terms) < 2:
            if not terms:
                return plain
            ((part, times),) = terms.items()
            if times == 1 and not part.is_truth:
                return self.plus(part, plain)
        key = frozenset(terms.items())
        form = self.forms.get(key)
        if form is None:
            form = self._new(key, SUM, tuple(terms), tuple(terms.values()), *_bounds(terms))
        return self.plus(form, plain) if plain else form

    def add(self, *numbers: Any) -> Any:
        return self.total([(number, 1) for number in numbers])

    def minus(self, left: Any, right: Any) -> Any:
        return self.total(((left, 1), (right, -1)))

    def times(self, left: Any, right: Any) -> Any:
        if type(left) is not Form:
            return self.total(((right, left),))
        if type(right) is not Form:
            return self.total(((left, right),))
        ends = [one * other for one in (left.low, left.high) for other in (right.low, right.high)]
        key = PRODUCT, left, right
        return self.forms.get(key) or self._new(key, PRODUCT, (left, right), None, min(ends), max(ends))

    def test(self, number: Any, least: int | None, most: int | None, within: bool = True) -> Any:
        """Whether a number is within bounds, or else whether it is outside them."""
        if type(number) is not Form:
            return ((least is None or number >= least) and (most is None or number <= most)) == within
        if least is not None:
            if least > number.high or (most is not None and most < least):
                return not within
            if least <= number.low:
                least = None
        if most is not None:
            if most < number.low:
                return not within
            if most >= number.high:
                most = None
        if least is None and most is None:
            return within
        if not within and (least is None or most is None):
            least, most, within = (
                None if most is None else most + 1,
                None if least is None else least - 1,
                True,
            )
        shift = 0
        if number.kind == PLUS:
            number, shift = number.parts[0], number.data
            least, most = None if least is None else least - shift, None if most is None else most - shift
        key = TEST, number, least, most, within
        found = self.forms.get(key)
        if found is None:
            found = self._tested(number, least, most, within)
            if found is None:
                return self._new(key, TEST, (number,), (least, most, within), 0, 1, True)
            if type(found) is Form:
                self.forms[key] = found
        return found

    def _tested(self, number: Form, least: int | None, most: int | None, within: bool) -> Any:
        """The same test, put to the parts of a number; None where that gains nothing."""
        kind, parts = number.kind, number.parts
        if number.is_truth and least == 1:
            return number
        if kind == TEST:
            return self.negated(number)
        if kind == SUM and len(parts) == 1:
            times = number.data[0]
            least, most = (least, most) if times > 0 else (most, least)
            least, most = (
                None if least is None else -(-least // times),
                None if most is None else most // times,
            )
            return self.test(parts[0], least, most, within)
        if kind == MOST and (least is None or most is None):
            tests = [
                self.test(self.plus(*pair), least, most) for pair in zip(parts, number.data[0], strict=True)
            ]
            return self.joined(ALL if least is None else ANY, tests)
        if kind == CHOICE and not number.is_truth and not (type(parts[1]) is type(parts[2]) is Form):
            return self.choice(parts[0], *[self.test(part, least, most, within) for part in parts[1:]])
        return None

    def negated(self, truth: Any) -> Any:
        if type(truth) is not Form:
            return not truth
        if truth.kind == TEST:
            least, most, within = truth.data
            return self.test(truth.parts[0], least, most, not within)
        return self.test(truth, None, 0)

    def joined(self, kind: int, truths: Iterable[Any]) -> Any:
        """Whether `ALL` of them hold, or `ANY`."""
        deciding = kind == ANY
        open_ones: dict[Form, None] = {}
        for truth in truths:
            if type(truth) is not Form:
                if truth == deciding:
                    return deciding
            elif truth.kind == kind:
                open_ones.update(dict.fromkeys(truth.parts))
            else:
                open_ones[truth] = None
        self.spent += 4 + len(open_ones)
        if len(open_ones) < 2:
            return next(iter(open_ones), not deciding)
        key = kind, frozenset(open_ones)
        return self.forms.get(key) or self._new(key, kind, tuple(open_ones), None, 0, 1, True)

    def most(self, numbers: Iterable[Any]) -> Any:
        plain: list[int] = []
        added: dict[Form, int] = {}
        for number in numbers:
            if type(number) is not Form:
                plain.append(number)
                continue
            number, shift = (number.parts[0], number.data) if number.kind == PLUS else (number, 0)
            if number.kind != MOST:
                added[number] = max(shift, added.get(number, shift))
                continue
            shifts, floor = number.data
            if floor is not None:
                plain.append(floor + shift)
            for part, more in zip(number.parts, shifts, strict=True):
                added[part] = max(shift + more, added.get(part, shift + more))
        self.spent += 16 + 4 * len(added)
        floor = max(plain) if plain else None
        if not added:
            return floor
        low = max([part.low + more for part, more in added.items()])
        if floor is not None and floor <= low:
            floor = None
        bar = low - 1 if floor is None else floor
        added = {part: more for part, more in added.items() if part.high + more > bar}
        if not added:
            return floor
        if floor is None and len(added) == 1:
            return self.plus(*added.popitem())
        shift = max(added.values())
        if shift:
            added = {part: more - shift for part, more in added.items()}
        low, floor = (low - shift, None) if floor is None else (floor - shift, floor - shift)
        key = MOST, floor, frozenset(added.items())
        form = self.forms.get(key)
        if form is None:
            high = max([part.high + more for part, more in added.items()])
            form = self._new(key, MOST, tuple(added), (tuple(added.values()), floor), low, high)
        return self.plus(form, shift)

    def unclamped(self, number: Any) -> Any:
        """The x of `max(x, 0)`, for a reader to whom all that is below 0 is the same."""
        form, shift = (
            (number.parts[0], number.data) if type(number) is Form and number.kind == PLUS else (number, 0)
        )
        if type(form) is Form and form.kind == MOST and len(form.parts) == 1 and form.data[1] == -shift:
            return self.plus(form.parts[0], shift)
        return number

    def least(self, numbers: Iterable[Any]) -> Any:
        return self.times(self.most([self.times(number, -1) for number in numbers]), -1)

    def choice(self, test: Any, then: Any, otherwise: Any) -> Any:
        if type(test) is not Form:
            return then if test else otherwise
        if type(then) is type(otherwise) and then == otherwise:
            return then
        key = CHOICE, test, then, otherwise, type(then), type(otherwise)
        if found := self.forms.get(key):
            return found
        parts = test, then, otherwise
        if is_number(then) and is_number(otherwise):
            if type(then) is type(otherwise) is int:
                return self.total(((test, then - otherwise),), otherwise)
            low, high = min(low_of(then), low_of(otherwise)), max(high_of(then), high_of(otherwise))
            return self._new(key, CHOICE, parts, None, low, high)
        if not (is_truth(then) and is_truth(otherwise)):
            return self._new(key, CHOICE, parts, None, None, None)
        if type(otherwise) is bool:
            return (
                self.joined(ANY, (self.negated(test), then)) if otherwise else self.joined(ALL, (test, then))
            )
        if type(then) is bool:
            return self.choice(self.negated(test), otherwise, then)
        return self._new(key, CHOICE, parts, None, 0, 1, True)

    def looked_up(self, table: Table, number: Any) -> Any:
        if type(number) is not Form:
            return table.values[number - table.start]
        key = TABLE, table, number
        if found := self.forms.get(key):
            return found
        values = table.values[max(number.low - table.start, 0) : number.high - table.start + 1]
        self.spent += len(values) // 4
        if values.count(values[0]) == len(values):
            return values[0]
        low, high = (None, None) if table.low is None else (int(min(values)), int(max(values)))
        return self._new(key, TABLE, (number,), table, low, high, table.is_truth)

    def applied(self, opaque: Opaque, arguments: Sequence[Any]) -> Any:
        self.spent += 6 + len(arguments)
        if Form not in map(type, arguments):
            return opaque.function(*arguments)
        key = opaque.function, *arguments
        return self.forms.get(key) or self._new(key, APPLIED, tuple(arguments), opaque, *opaque[1:])

    def rebuilt(self, form: Form, parts: Sequence[Any]) -> Any:
        """The same function of other parts."""
        kind, data = form.kind, form.data
        if kind == SUM:
            return self.total(zip(parts, data, strict=False))
        if kind == PLUS:
            return self.plus(parts[0], data)
        if kind == TEST:
            return self.test(parts[0], *data)
        if kind == MOST:
            numbers = [self.plus(part, more) for part, more in zip(parts, data[0], strict=False)]
            return self.most(numbers if data[1] is None else [*numbers, data[1]])
        if kind == APPLIED:
            return self.applied(data, parts)
        if kind == TABLE:
            return self.looked_up(data, parts[0])
        if kind == CHOICE:
            return self.choice(*parts)
        return self.times(*parts) if kind == PRODUCT else self.joined(kind, parts)


def _bounds(terms: dict[Form, int]) -> tuple[int, int]:
    low = high = 0
    # A die shows just one face, so of the counts of one throw only the extremes matter.
    lows: dict[object, int] = {}
    highs: dict[object, int] = {}
    for part, times in terms.items():
        if part.kind == UNKNOWN and part.data is not None:
            end = part.high * times
            if times > 0:
                if end > highs.get(part.data, 0):
                    highs[part.data] = end
            elif end < lows.get(part.data, 0):
                lows[part.data] = end
        elif times > 0:
            low, high = low + part.low * times, high + part.high * times
        else:
            low, high = low + part.high * times, high + part.low * times
    return low + sum(lows.values()), high + sum(highs.values())
