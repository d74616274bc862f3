"""Works out terms without chance for many rows at once, and with no compiling.

A value is a `Column`, with an item for each row, or else is the same in all of them. Python's `map` goes down
the columns, so a formula costs little to start on, and little for each row.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress, islice, repeat
from operator import not_
from typing import Any

from rulewright.odds.terms import Term, next_state
from rulewright.odds.work import Work
from rulewright.program import operations as ops

MOST_ROWS = 8_000


class Column(list[Any]):
    __slots__ = ()


class Unsuited(Exception):
    """This is better left to compiled code, which also says exactly where a fault lies."""


def down(value: Any) -> Iterable[Any]:
    """Its item for each row; without end, if those are all the same."""
    return value if type(value) is Column else repeat(value)


class Rows:
    __slots__ = ("arguments", "held", "size", "work")

    def __init__(self, work: Work, arguments: Sequence[Any], held: dict[Any, Any], size: int) -> None:
        self.work, self.arguments, self.size = work, arguments, size
        self.held = held
        """The values of variables by their bits, of a draw, and of the slots that have been worked out."""

    def column(self, term: Term) -> Column:
        value = self.value(term)
        return value if type(value) is Column else Column([value] * self.size)

    def value(self, term: Term) -> Any:
        kind, data = term.kind, term.data
        if kind == "const":
            return data
        if kind == "param":
            return self.arguments[data]
        if kind == "var":
            return self.held[data]
        if kind == "slot":
            if term not in self.held:
                self.held[term] = self.value(term.parts[0])
            return self.held[term]
        if kind == "if" or kind == "switch":
            way = self.way_for(term, term.parts[0])
            return self._branches(term, way) if type(way) is Column else self.value(term.parts[1 + way])
        if kind == "draw":
            return self.held[term]
        if kind == "each":
            return self._each(term)
        work, parts, varies = self.work, [], False
        for part in term.parts:
            parts.append(value := part.data if part.kind == "const" else self.value(part))
            varies = varies or type(value) is Column
        if kind == "call":
            return data.values(work, parts, self.size) if varies else data.value(work, tuple(parts))
        if data in ops.METERED:
            parts.insert(0, work)
        if not varies:
            return data(*parts)
        work.spend(4 + self.size // 2)
        columns = [part if type(part) is Column else repeat(part) for part in parts]
        made = Column(zip(*columns) if data is ops.gather or data is next_state else map(data, *columns))  # noqa: B905
        work.made(made[-1], self.size)
        return made

    def way_for(self, branching: Term, test: Term) -> Any:
        """Which of the parts after its first each row comes to, counted from 0."""
        key = self.value(test)
        way_for = not_ if branching.kind == "if" else ops.row_finder(branching.data)
        return Column(map(way_for, key)) if type(key) is Column else way_for(key)

    def changed(self, change: Callable[[Column], Iterable[Any]], size: int) -> "Rows":
        """With some rows left out, or repeated."""
        self.work.spend(6 + size * (len(self.held) + len(self.arguments)) // 8)
        held = {key: Column(change(one)) if type(one) is Column else one for key, one in self.held.items()}
        arguments = [Column(change(one)) if type(one) is Column else one for one in self.arguments]
        return Rows(self.work, arguments, held, size)

    def where(self, wanted: Sequence[bool]) -> "Rows":
        return self.changed(lambda column: compress(column, wanted), sum(wanted))

    def repeated(self, times: Sequence[int]) -> "Rows":
        if (size := sum(times)) > MOST_ROWS:
            raise Unsuited
        return self.changed(lambda column: chain.from_iterable(map(repeat, column, times)), size)

    def _branches(self, term: Term, ways: Column) -> Any:
        taken = {way: term.parts[1 + way] for way in dict.fromkeys(ways)}
        self.work.spend(self.size * len(taken) // 4)
        if not any(branch.parts for branch in taken.values()):
            # There is nothing to work out for some rows alone.
            held = {way: self.value(branch) for way, branch in taken.items()}
            if Column not in map(type, held.values()):
                return Column(map(held.__getitem__, ways))
            return Column(
                [one[at] if type(one := held[way]) is Column else one for at, way in enumerate(ways)]
            )
        values: dict[int, Iterator[Any]] = {}
        for way, branch in taken.items():
            if branch.kind == "const":
                values[way] = repeat(branch.data)
            elif len(taken) == 1:
                return self.value(branch)
            else:
                values[way] = iter(down(self.where(list(map(way.__eq__, ways))).value(branch)))
        return Column(map(next, map(values.__getitem__, ways)))

    def _each(self, term: Term) -> Any:
        (bit, sorts), (source, test, order, item) = term.data, term.parts
        lists = self.column(source)
        sizes = list(map(len, lists))
        members = self.repeated(sizes)
        members.held[bit] = Column(chain.from_iterable(lists))
        if members.size and not all(passed := members.column(test)):
            rest = iter(passed)
            members, sizes = members.where(passed), [sum(islice(rest, size)) for size in sizes]
        if not members.size:
            return ()
        items: Iterator[Any] = iter(members.column(item))
        if sorts:
            items = zip(members.column(order), items, strict=True)
        self.work.spend(self.size + members.size)
        made = Column(map(ops.in_order if sorts else tuple, map(islice, repeat(items), sizes)))
        return made if self.size > 1 else made[0]
