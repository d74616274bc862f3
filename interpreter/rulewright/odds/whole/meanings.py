"""What the operations do to values that wait on the dice. Any that is not here is tried on all that they can be."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rulewright.base.errors import Fault
from rulewright.base.positions import Span
from rulewright.odds.terms import Term, next_state
from rulewright.odds.whole.chance import Chance
from rulewright.odds.whole.forms import ALL, ANY, Form, Unsuited, high_of, is_number, low_of
from rulewright.odds.whole.lists import WAITING, Runs, Thrown
from rulewright.odds.whole.scalars import Fails
from rulewright.odds.work import Work
from rulewright.program import operations as ops
from rulewright.program.nodes import Operation

_SURELY_SMALL = 2**64


class Meanings(Chance):
    _span: Span

    def __init__(self, work: Work) -> None:
        super().__init__(work)
        self._extremes: dict[Form, tuple[Runs, bool]] = {}
        """The list of which a value is the highest member, or else the lowest."""

    def operated(self, term: Term, values: Sequence[Any]) -> Any:
        operation, self._span = term.data, term.span
        if operation is ops.last:
            return values[-1]
        if any(type(value) in WAITING for value in values):
            if operation in _OF_NUMBERS and all(map(_is_small, values)):
                return _OF_NUMBERS[operation](self, *values)
            if operation in _OF_ANY and (found := _OF_ANY[operation](self, *values)) is not None:
                return found
            values = [self.single(value) for value in values]
        function = partial(operation, self.work) if operation in ops.METERED else operation
        return self.function(function, values, term.span, term.safe)

    def _fails_if(self, test: Any, operation: Operation, *sample: Any) -> None:
        """The sample is something on which the operation fails."""
        if test is not False:
            try:
                operation(*sample)
            except Fault as fault:
                self.risk(self.code(fault, self._span), test)
            if test is True:
                raise Fails

    def _numbers(self, value: Any) -> Runs | None:
        items = self.listed(value)
        return items if all(is_number(member) for member, _ in items.runs) else None

    def _gather(self, *values: Any) -> Runs:
        return Runs([(value, 1) for value in values], len(values))

    def _field(self, record: Any, position: Any) -> Any:
        if type(record) is Runs and type(position) is int and record.is_fixed:
            return record.runs[position][0]
        return None

    def _join(self, left: Any, right: Any) -> Runs:
        one, other = self.listed(left), self.listed(right)
        size = self.add(one.size, other.size)
        if low_of(size) > self.work.limits.items:
            raise Unsuited
        return Runs(one.runs + other.runs, size, one.is_shuffled or other.is_shuffled)

    def _without(self, value: Any, unwanted: Any) -> Runs:
        items, others = self.listed(value), self.listed(unwanted)
        runs = [(member, self.choice(self.holds(member, others), 0, times)) for member, times in items.runs]
        return self.of_runs(runs, items.is_shuffled)

    def _remaining(self, value: Any, taken: Any) -> Runs:
        items, others = self.listed(value), self.listed(taken)
        if others.size == 1 and items.is_rising and type(only := others.runs[0][0]) is Form:
            whose, is_top = self._extremes.get(only, (None, False))
            if whose is items and others.is_fixed:
                return self.without_top(items, 1) if is_top else self.top(items, self.plus(items.size, -1))
        runs = []
        for at, (member, times) in enumerate(items.runs):
            earlier = 0 if items.is_rising else self.count_of(member, Runs(items.runs[:at], None))
            owed = self.most([self.minus(self.count_of(member, others), earlier), 0])
            runs.append((member, self.most([self.minus(times, owed), 0])))
        return self.of_runs(runs, items.is_shuffled)

    def _sum(self, value: Any) -> Any:
        items = self._numbers(value)
        return items and self.add(*[self.times(member, times) for member, times in items.runs])

    def _end(self, value: Any, is_top: bool) -> Any:
        items = self.listed(value)
        self._fails_if(self.test(items.size, None, 0), ops.largest_of, self.work, ())
        if not items.runs:
            raise Fails
        members = [member for member, _ in items.runs]
        if not any(type(member) in WAITING for member in members):
            found = self.ranked(items, 1 if is_top else items.size)
            if type(found) is Form:
                self._extremes[found] = items, is_top
            return found
        if not all(map(is_number, members)):
            return None
        spare = min(map(low_of, members)) if is_top else max(map(high_of, members))
        there = [self.choice(self.test(times, 1, None), member, spare) for member, times in items.runs]
        return self.most(there) if is_top else self.least(there)

    def _any(self, value: Any) -> Any:
        runs = self.listed(value).runs
        return self.joined(
            ANY, [self.joined(ALL, [self.test(n, 1, None), self.truth(one)]) for one, n in runs]
        )

    def _all(self, value: Any) -> Any:
        runs = self.listed(value).runs
        return self.joined(
            ALL, [self.joined(ANY, [self.test(n, None, 0), self.truth(one)]) for one, n in runs]
        )

    def _item(self, value: Any, position: Any) -> Any:
        items, position = self.listed(value), _whole(position)
        size = max(low_of(items.size), 0)
        self._fails_if(self.test(position, None, 0), ops.item_at, range(size), 0)
        beyond = self.at_least(self.plus(position, -1), items.size)
        self._fails_if(beyond, ops.item_at, range(size), max(low_of(position), size + 1))
        if not items.runs:
            raise Fails
        return self.item(items, position)

    def _lowest(self, value: Any, count: Any) -> Runs:
        items = self.listed(value)
        return self.without_top(items, self.minus(items.size, self.unclamped(_whole(count))))

    def _position_in(self, member: Any, value: Any) -> Any:
        items = self.listed(value)
        self._fails_if(self.negated(self.holds(member, items)), ops.position_in, self.work, 0, ())
        before, is_missing = [], True
        for other, times in items.in_order:
            is_here = self.joined(ALL, [self.test(times, 1, None), self.same(member, other)])
            is_missing = self.joined(ALL, [is_missing, self.negated(is_here)])
            before.append(self.choice(is_missing, times, 0))
        return self.add(*before)

    def _range(self, low: Any, high: Any) -> Any:
        """Of a known length, it is that many numbers, wherever it starts."""
        size = self.plus(self.minus(_whole(high), _whole(low)), 1)
        if max(high_of(size), high_of(high) - low_of(low)) >= min(self.work.limits.items, 1_000):
            raise Unsuited
        if type(size) is int:
            return self._gather(*[self.plus(low, step) for step in range(size)])
        within = [
            (at, self.at_least(at, low), self.at_least(high, at))
            for at in range(low_of(low), high_of(high) + 1)
        ]
        return Runs([(at, self.add(self.joined(ALL, tests))) for at, *tests in within], self.most([size, 0]))

    def _total(self, value: Any) -> Any:
        return self.add(self._sum(value.faces), _whole(value.flat)) if type(value) is Thrown else None

    def _keep(self, value: Any, how: str, count: Any) -> Any:
        if type(value) is Form:
            return None
        faces = self.thrown(value).faces
        if low_of(_whole(count)) < 0:
            raise Unsuited
        count = self.minus(faces.size, count) if how in ("kl", "dl") else count
        return Thrown((self.top if how in ("kh", "dl") else self.without_top)(faces, count), 0, {})

    def _add_rolls(self, left: Any, right: Any) -> Any:
        if Form in (type(left), type(right)):
            return None
        one, other = self.thrown(left), self.thrown(right)
        names = one.symbols | other.symbols
        symbols = {name: self.add(one.symbols.get(name, 0), other.symbols.get(name, 0)) for name in names}
        faces, flat = self.rising(self._join(one.faces, other.faces)), self.add(one.flat, other.flat)
        return Thrown(faces, flat, symbols, one.is_settled and other.is_settled)

    def _clamp(self, value: Any, low: Any, high: Any) -> Any:
        self._fails_if(self.negated(self.at_least(high, low)), ops.clamp, 0, 1, 0)
        return self.least([self.most([value, low]), high])


def _is_small(value: Any) -> bool:
    """Whether it is a whole number that cannot come near the limit on digits."""
    return is_number(value) and low_of(value) > -_SURELY_SMALL and high_of(value) < _SURELY_SMALL


def _whole(value: Any) -> Any:
    if not is_number(value):
        raise Unsuited
    return value


_OF_NUMBERS: dict[Operation, Callable[..., Any]] = {
    ops.add: Meanings.add,
    ops.add_numbers: Meanings.add,
    ops.subtract: Meanings.minus,
    ops.multiply: Meanings.times,
    ops.negate: lambda it, number: it.times(number, -1),
    ops.absolute: lambda it, number: it.most([number, it.times(number, -1), 0]),
    ops.floor: lambda it, number: number,
    ops.ceil: lambda it, number: number,
    ops.whole: lambda it, number: number,
    ops.larger: lambda it, *numbers: it.most(numbers),
    ops.smaller: lambda it, *numbers: it.least(numbers),
    ops.clamp: Meanings._clamp,
    ops.shift: lambda it, word, steps, top: it.most([it.least([it.add(word, steps), top]), 0]),
    ops.at_least: Meanings.at_least,
    ops.at_most: lambda it, left, right: it.at_least(right, left),
    ops.less: lambda it, left, right: it.negated(it.at_least(left, right)),
    ops.more: lambda it, left, right: it.negated(it.at_least(right, left)),
}

# Each gives None where it has no better way than trying all that its arguments can be.
_OF_ANY: dict[Operation, Callable[..., Any]] = {
    ops.equal: Meanings.same,
    ops.unequal: lambda it, left, right: it.negated(it.same(left, right)),
    ops.invert: lambda it, value: it.negated(it.truth(value)),
    ops.gather: Meanings._gather,
    next_state: Meanings._gather,
    ops.field: Meanings._field,
    ops.length: lambda it, items: it.listed(items).size,
    ops.join: Meanings._join,
    ops.without: Meanings._without,
    ops.remaining: Meanings._remaining,
    ops.contains: lambda it, member, items: it.holds(member, it.listed(items)),
    ops.numbers_from: Meanings._range,
    ops.sum_of: Meanings._sum,
    ops.largest_of: lambda it, items: it._end(items, True),
    ops.smallest_of: lambda it, items: it._end(items, False),
    ops.any_of: Meanings._any,
    ops.all_of: Meanings._all,
    ops.item_at: Meanings._item,
    ops.position_in: Meanings._position_in,
    ops.rising: lambda it, items: it.rising(it.listed(items)),
    ops.lowest: Meanings._lowest,
    ops.highest: lambda it, items, count: it.falling(it.top(it.listed(items), _whole(count))),
    ops.first_few: lambda it, items, count: it.first(it.listed(items), _whole(count)),
    ops.total: Meanings._total,
    ops.faces: lambda it, roll: roll.faces if type(roll) is Thrown else None,
    ops.count_symbol: lambda it, roll, symbol: roll.symbols.get(symbol, 0) if type(roll) is Thrown else None,
    ops.keep: Meanings._keep,
    ops.add_rolls: Meanings._add_rolls,
}
