"""Lists whose members, and how often each is there, wait on the dice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, repeat
from typing import Any

from rulewright.odds.whole.forms import (
    ALL,
    ANY,
    VOID,
    Form,
    Opaque,
    Unsuited,
    high_of,
    is_number,
    is_truth,
    low_of,
)  # fmt: skip
from rulewright.odds.whole.scalars import Scalars
from rulewright.program import operations as ops
from rulewright.values.dice import Roll

Run = tuple[Any, Any]
"""A member, and how many times over it is there."""


class NeedsOrder(Unsuited):
    """It reads the order of rolls, of which only the counts were kept."""


class Runs:
    """A list or a record."""

    def __init__(self, runs: Iterable[Run], size: Any, is_shuffled: bool = False) -> None:
        self.runs = [run for run in runs if run[1] != 0]
        self.size = size
        self.is_shuffled = is_shuffled
        self.counts: dict[Any, Any] = {}
        self.from_top: tuple[list[Any], list[Any]] | None = None

    @property
    def in_order(self) -> list[Run]:
        if self.is_shuffled:
            raise NeedsOrder
        return self.runs

    @property
    def is_fixed(self) -> bool:
        return not self.is_shuffled and all(times == 1 for _, times in self.runs)

    @property
    def is_rising(self) -> bool:
        members = [member for member, _ in self.runs]
        return (
            not self.is_shuffled
            and all(type(one) is int for one in members)
            and members == sorted(set(members))
        )


@dataclass(eq=False)
class Thrown:
    """A `Roll`."""

    faces: Runs
    flat: Any
    symbols: dict[str, Any]
    is_settled: bool = True
    """Whether it is known which symbols its dice could show."""


WAITING = (Form, Runs, Thrown)


class Lists(Scalars):
    def _written_out(self, *runs: Any) -> tuple[Any, ...]:
        if (size := sum(runs[1::2])) > self.work.limits.items:
            raise Unsuited
        self.work.spend(size)
        return tuple(chain.from_iterable(map(repeat, runs[::2], runs[1::2])))

    def listed(self, value: Any) -> Runs:
        if type(value) is Runs:
            return value
        if type(value) in ops.TUPLES:
            self.spent += len(value)
            return Runs([(member, 1) for member in value], len(value))
        # One of a few lists, such as a range up to a number that was rolled.
        cases = [case for case in self.few_cases(value) if case is not VOID]
        if not all(type(case) in ops.TUPLES for case in cases):
            raise Unsuited
        longest = max(cases, key=len)
        size = self.applied(Opaque(lambda case: 0 if case is VOID else len(case), 0, len(longest)), [value])
        if all(case == longest[: len(case)] for case in cases):
            return self.first(self.listed(longest), size)
        found = longest
        for case in cases:
            found = self.either(self.same(value, case, as_lists=False), case, found)
        return self.listed(found)

    def of_runs(self, runs: Sequence[Run], is_shuffled: bool = False) -> Runs:
        return Runs(runs, self.add(*[times for _, times in runs]), is_shuffled)

    def thrown(self, value: Any) -> Thrown:
        if type(value) is Roll:
            return Thrown(self.listed(value.faces), value.flat, dict(value.symbols))
        if type(value) is not Thrown:
            raise Unsuited
        return value

    def single(self, value: Any) -> Any:
        """As one form, which keeps all that there is to know of it."""
        if type(value) is Thrown:
            if not value.is_settled:
                raise Unsuited
            names = sorted(value.symbols)
            parts = [self.single(value.faces), value.flat, *[value.symbols[name] for name in names]]
            made = Opaque(
                lambda faces, flat, *counts: Roll(faces, flat, tuple(zip(names, counts, strict=True)))
            )
            return self.applied(made, parts)
        if type(value) is not Runs:
            return value
        parts = []
        for member, times in value.in_order:
            member = self.single(member)
            parts += (
                self.choice(self.test(times, 1, None), member, None) if type(member) is Form else member,
                times,
            )
        # A function of its own, so that lists of truths and of numbers are not taken for one another.
        return self.applied(Opaque(lambda *runs: self._written_out(*runs)), parts)

    def either(self, test: Any, then: Any, otherwise: Any) -> Any:
        """A `choice` between any two values."""
        if type(test) is not Form:
            return then if test else otherwise
        if then is VOID or otherwise is VOID or then is otherwise:
            return otherwise if then is VOID else then
        kinds = {type(then), type(otherwise)}
        if Thrown in kinds and kinds <= {Thrown, Roll}:
            one, other = self.thrown(then), self.thrown(otherwise)
            names = one.symbols | other.symbols
            symbols = {
                name: self.choice(test, *[roll.symbols.get(name, 0) for roll in (one, other)])
                for name in names
            }
            is_settled = one.is_settled and other.is_settled and one.symbols.keys() == other.symbols.keys()
            faces, flat = self.either(test, one.faces, other.faces), self.choice(test, one.flat, other.flat)
            return Thrown(faces, flat, symbols, is_settled)
        if not kinds <= {Runs, tuple}:
            return self.choice(test, self.single(then), self.single(otherwise))
        left, right = self.listed(then), self.listed(otherwise)
        size, is_shuffled = self.choice(test, left.size, right.size), left.is_shuffled or right.is_shuffled
        if left.is_fixed and right.is_fixed and len(left.runs) == len(right.runs):
            pairs = zip(left.runs, right.runs, strict=True)
            return Runs([(self.either(test, one, other), 1) for (one, _), (other, _) in pairs], size)
        if left.is_rising and right.is_rising:
            first, second = dict(left.runs), dict(right.runs)
            faces = sorted(first | second)
            return Runs([(at, self.choice(test, first.get(at, 0), second.get(at, 0))) for at in faces], size)
        runs = [(member, self.choice(test, times, 0)) for member, times in left.runs]
        runs += [(member, self.choice(test, 0, times)) for member, times in right.runs]
        return Runs(runs, size, is_shuffled)

    def same(self, left: Any, right: Any, as_lists: bool = True) -> Any:
        if type(left) not in WAITING and type(right) not in WAITING:
            return left == right
        if is_number(left) and is_number(right):
            return self.equal(left, right)
        if is_truth(left) and is_truth(right):
            return self.choice(left, right, self.negated(right))
        if as_lists and {type(left), type(right)} <= {Runs, *ops.TUPLES}:
            one, other = self.listed(left), self.listed(right)
            tests = [self.equal(one.size, other.size)]
            if one.is_rising and other.is_rising:
                faces = dict(one.runs) | dict(other.runs)
                tests += [self.equal(self.count_of(at, one), self.count_of(at, other)) for at in faces]
                return self.joined(ALL, tests)
            for at in range(1, min(high_of(one.size), high_of(other.size)) + 1):
                alike = self.same(self.item(one, at), self.item(other, at))
                tests.append(self.joined(ANY, [self.test(one.size, None, at - 1), alike]))
                self.pay()
            return self.joined(ALL, tests)
        return self.applied(Opaque(ops.equal, 0, 1, True), [self.single(left), self.single(right)])

    def count_of(self, member: Any, items: Runs) -> Any:
        key = member if type(member) is int else None
        if key is None or key not in items.counts:
            self.spent += 3 * len(items.runs)
            those = [self.choice(self.same(member, other), times, 0) for other, times in items.runs]
            items.counts[key] = self.add(*those)
        return items.counts[key]

    def holds(self, member: Any, items: Runs) -> Any:
        return self.test(self.count_of(member, items), 1, None)

    def from_top(self, items: Runs) -> tuple[list[Any], list[Any]]:
        """What its members can be, rising, and how many of them are at least each of those."""
        if items.from_top is None:
            known: dict[Any, list[Any]] = {}
            waiting = []
            for member, times in items.runs:
                if type(member) not in WAITING:
                    known.setdefault(member, []).append(times)
                elif is_number(member):
                    waiting.append((member, times))
                else:
                    raise Unsuited
            values = sorted({*known, *[case for member, _ in waiting for case in self.few_cases(member)]})
            if waiting and not all(type(value) is int for value in values):
                raise Unsuited
            counts, above = [], 0
            for value in values[:0:-1]:
                above = self.add(above, *known.get(value, ()))
                those = [self.choice(self.at_least(member, value), times, 0) for member, times in waiting]
                counts.append(self.add(above, *those))
                self.pay()
            items.from_top = values, [items.size, *counts[::-1]][: len(values)]
        return items.from_top

    def _sorted(self, values: list[Any], counts: list[Any]) -> Runs:
        times = [self.minus(these, above) for these, above in pairwise([*counts, 0])]
        items = Runs(zip(values, times, strict=True), counts[0] if counts else 0)
        items.from_top = values, counts
        return items

    def rising(self, items: Runs) -> Runs:
        if items.is_rising:
            return items
        if any(type(member) in WAITING for member, _ in items.runs):
            return self._sorted(*self.from_top(items))
        values = sorted({member for member, _ in items.runs})
        return Runs([(value, self.count_of(value, items)) for value in values], items.size)

    def top(self, items: Runs, count: Any) -> Runs:
        """The highest few, rising."""
        if low_of(count) >= high_of(items.size):
            return self.rising(items)
        (values, counts), count = self.from_top(items), self.most([count, 0])
        return self._sorted(values, [self.least([these, count]) for these in counts])

    def without_top(self, items: Runs, count: Any) -> Runs:
        if high_of(count) <= 0:
            return self.rising(items)
        (values, counts), count = self.from_top(items), self.most([count, 0])
        return self._sorted(values, [self.most([self.minus(these, count), 0]) for these in counts])

    def falling(self, items: Runs) -> Runs:
        turned = Runs(items.runs[::-1], items.size)
        turned.from_top = items.from_top
        return turned

    def first(self, items: Runs, count: Any) -> Runs:
        count = self.most([count, 0])
        ends = [0, *[self.least([end, count]) for end in self._ends(items)]]
        times = [self.minus(end, start) for start, end in pairwise(ends)]
        return Runs(zip([member for member, _ in items.runs], times, strict=True), ends[-1])

    def _ends(self, items: Runs) -> list[Any]:
        """The position of the last of each run."""
        ends = [0]
        for _, times in items.in_order[:-1]:
            ends.append(self.add(ends[-1], times))
        return [*ends[1:], items.size] if items.runs else []

    def item(self, items: Runs, position: Any) -> Any:
        """Some member or other, if there is no such position."""
        members = [member for member, _ in items.in_order]
        if not members:
            return VOID
        if type(position) is int and items.is_fixed:
            return members[min(max(position, 1), len(members)) - 1]
        if all(type(member) is int for member in members) and members in (
            sorted(members),
            sorted(members)[::-1],
        ):
            is_rising = members[0] < members[-1]
            return self.ranked(
                items, self.plus(self.minus(items.size, position), 1) if is_rising else position
            )
        found = members[-1]
        for member, end in zip(members[-2::-1], self._ends(items)[-2::-1], strict=True):
            found = self.either(self.at_least(end, position), member, found)
        return found

    def ranked(self, items: Runs, place: Any) -> Any:
        """The member in this place, counted from the highest."""
        values, counts = self.from_top(items)
        reached = [self.at_least(count, place) for count in counts[1:]]
        if all(type(value) is int for value in values):
            return self.stairs(values, reached)
        found = values[0]
        for value, test in zip(values[1:], reached, strict=True):
            found = self.choice(test, value, found)
        return found
