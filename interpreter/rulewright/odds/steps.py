"""The steps that push weighted states through a rule.

Each takes the states, and `keep`: the bits of the positions that whatever follows may read. A state that fails
is dropped, so its weight goes missing.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, Protocol

from rulewright.base.errors import Fault
from rulewright.base.positions import Span
from rulewright.odds.formulas import Formula, Frame, Need
from rulewright.odds.pairs import paired
from rulewright.odds.states import Mixture, State, States, Table, filled, merged
from rulewright.odds.work import Spread, Weights, Work
from rulewright.program.nodes import Operation
from rulewright.roll.trace import UNSET

_FEW_STATES = 4


class Source(Protocol):
    """What a `draw` term draws from."""

    @property
    def safe(self) -> bool: ...

    def spread(self, work: Work, arguments: tuple[Any, ...]) -> Spread: ...


class Context(NamedTuple):
    work: Work
    frame: Frame
    slots: Sequence["Step"]
    """What fills each position of a state."""
    pruned: Callable[[State, int], State]
    worth_filling: Callable[[int, int], list[int]]
    quick: Mapping[int, "Compute"]


@dataclass(slots=True)
class Step:
    span: Span
    reads: int

    def run(self, context: Context, states: States, keep: int) -> Table:
        raise NotImplementedError


@dataclass(slots=True)
class Compute(Step):
    """Works out a formula. Where it comes to an empty slot, that is filled for those states, and it starts again."""

    formula: Formula
    cost: int
    copies: int
    """The position of the slot, if the formula is no more than that."""

    def run(self, context: Context, states: States, keep: int) -> Table:
        work, frame, slots, pruned, *_ = context
        work.at = self.span
        work.spend(10 + len(states) * (self.cost + 4))
        rows: dict[State, Weights] = {}
        needs: dict[int, States] = {}
        for state, weight in states.items():
            frame[: len(state)] = state
            try:
                value = self.formula(frame)
            except Need as need:
                needs.setdefault(need.args[0], {})[filled(state, need.args[0], UNSET)] = weight
            except Fault as fault:
                work.fail(fault.at(self.span))
            else:
                work.made(value)
                row = rows.setdefault(pruned(state, keep), {})
                row[value] = row.get(value, 0) + weight
        if not needs:
            return Table(rows, 1)
        mixture = Mixture(work)
        mixture.add_rows(rows.items(), 1)
        waiting = [(position, lacking, 1) for position, lacking in needs.items()]
        while waiting:
            position, lacking, scale = waiting.pop()
            lacking = narrowed(context, lacking, keep | self.reads | slots[position].reads)
            table = slots[position].run(context, lacking, keep | self.reads)
            scale *= table.scale
            rows, needs = self._for_each_value(context, table, position, keep)
            mixture.add_rows(rows.items(), scale)
            waiting += [(position, lacking, scale) for position, lacking in needs.items()]
        return mixture.table()

    def _for_each_value(
        self, context: Context, table: Table, position: int, keep: int
    ) -> tuple[dict[State, Weights], dict[int, States]]:
        work, frame, _, pruned, *_ = context
        work.at, formula = self.span, self.formula
        rows: dict[State, Weights] = {}
        needs: dict[int, States] = {}
        size = 0
        for state, weights in table.rows.items():
            frame[: len(state)] = state
            after = pruned(state, keep)
            stays = after[0] >> position & 1
            if self.copies == position and not stays and len(table.rows) == 1:
                return {after: weights}, {}
            work.spend(4 + len(weights) * (self.cost + 4 * stays))
            is_new_row = not stays and after not in rows
            if is_new_row and (values := _for_all(work, formula, frame, position, weights)):
                rows[after] = merged(values, weights)
                size += len(rows[after])
                work.hold(size, table.scale.bit_length())
                continue
            before, behind = after[:position], after[position + 1 :]
            row = {} if stays else rows.setdefault(after, {})
            size -= len(row)
            for frame[position], weight in weights.items():
                try:
                    value = formula(frame)
                except Need as need:
                    lacking = filled(tuple(frame[: len(state)]), need.args[0], UNSET)
                    needs.setdefault(need.args[0], {})[lacking] = weight
                    work.spend(12)
                    size += 2
                except Fault as fault:
                    work.fail(fault.at(self.span))
                    work.spend(12)
                else:
                    work.made(value)
                    if stays:
                        own = rows.setdefault((*before, frame[position], *behind), {})
                        size += 0 if value in own else 2
                        own[value] = own.get(value, 0) + weight
                    else:
                        row[value] = row.get(value, 0) + weight
            size += len(row)
            work.hold(size + size * len(state) // 32, table.scale.bit_length())
        return rows, needs


def narrowed(context: Context, states: States, keep: int) -> States:
    """Works out early what is still wanted from a value, so that states which differ only in the rest merge."""
    if len(states) < _FEW_STATES:
        return states
    work, frame, _, pruned, worth_filling, quick = context
    # Where tails have been cut anyway, so are the states that lie far out on several at once.
    least = (sum(states.values()) >> work.precision) // len(states) if work.cut else 0
    fewer: States = {}
    for state, weight in states.items():
        if weight < least:
            continue
        if positions := worth_filling(state[0], keep):
            frame[: len(state)] = state
            for position in positions:
                step = quick[position]
                work.spend(step.cost + 2)
                try:
                    frame[position] = step.formula(frame)
                except (Need, Fault):
                    continue  # It is worked out again for a roll that comes to it.
                work.made(frame[position])
                frame[0] |= 1 << position
            state = tuple(frame[: len(state)])
        state = pruned(state, keep)
        fewer[state] = fewer.get(state, 0) + weight
    return fewer


def _for_all(work: Work, formula: Formula, frame: Frame, position: int, weights: Weights) -> list[Any] | None:
    """The quick way, for when no value fails or needs more."""
    try:
        return for_each(work, formula, frame, position, weights)
    except (Need, Fault):
        return None


def for_each(work: Work, formula: Formula, frame: Frame, position: int, weights: Weights) -> list[Any]:
    """The formula's value for each value at one position."""
    values: list[Any] = []
    waiting = iter(weights)
    while batch := [formula(frame) for frame[position] in islice(waiting, 16 + len(values) // 4)]:
        work.made(batch[-1], len(batch))
        values += batch
    return values


@dataclass(slots=True)
class Draw(Step):
    """Mixes the spreads that a source gives for each set of arguments."""

    arguments: Step
    source: Source

    def run(self, context: Context, states: States, keep: int) -> Table:
        work = context.work
        rows, scale = self.arguments.run(context, states, keep)
        mixture = Mixture(work)
        for state, row in rows.items():
            for arguments, weight in row.items():
                weights, total = drawn(work, self.source, arguments, self.span)
                mixture.add(state, weights, weight, scale * total)
        return mixture.table()


def drawn(work: Work, source: Source, arguments: tuple[Any, ...], span: Span) -> Spread:
    work.at = span
    work.spend(6)
    try:
        return source.spread(work, arguments)
    except Fault as fault:
        work.fail(fault.at(span))
        return Spread({}, 1)
    finally:
        work.at = span


@dataclass(slots=True)
class Branch(Step):
    """Sends each state down the one way that it takes."""

    test: Step
    way_for: Callable[[Any], int]
    ways: Sequence[Step]

    def run(self, context: Context, states: States, keep: int) -> Table:
        later = keep
        for way in self.ways:
            later |= way.reads
        rows, scale = self.test.run(context, states, later)
        taking: dict[int, States] = {}
        for state, row in rows.items():
            context.work.spend(4 * len(row))
            for value, weight in row.items():
                at = self.way_for(value)
                those, after = taking.setdefault(at, {}), context.pruned(state, keep | self.ways[at].reads)
                those[after] = those.get(after, 0) + weight
        mixture = Mixture(context.work)
        for at, those in taking.items():
            table = self.ways[at].run(context, narrowed(context, those, keep | self.ways[at].reads), keep)
            mixture.add_rows(table.rows.items(), scale * table.scale)
        context.work.at = self.span
        return mixture.table()


@dataclass(slots=True)
class Combine(Step):
    """An operation on two values with chance, which within one state are independent."""

    operation: Operation
    first: Step
    second: Step
    swapped: bool
    are_whole: bool

    def run(self, context: Context, states: States, keep: int) -> Table:
        work = context.work
        rows, scale = self.first.run(context, states, keep | self.second.reads)
        mixture = Mixture(work)
        for state, one in rows.items():
            table = self.second.run(context, {state: 1}, keep)
            work.at = self.span
            for after, other in table.rows.items():
                left, right = (other, one) if self.swapped else (one, other)
                weights = paired(work, self.operation, left, right, self.are_whole)
                mixture.add(after, weights, 1, scale * table.scale)
        return mixture.table()


class Fold(NamedTuple):
    """Builds a value from the members of a list, one at a time."""

    start: Any
    add: Operation
    are_whole: bool = False


@dataclass(slots=True)
class Loop(Step):
    """Goes through a list whose members throw dice, keeping only what has been built from them so far."""

    source: Step
    body: Step
    fold: Fold
    variable: int
    """The position of the member at hand. The next holds those that are still to come."""
    outer: int
    """The bits of all that the body may read, but for its own positions."""

    def run(self, context: Context, states: States, keep: int) -> Table:
        work, pruned, rest = context.work, context.pruned, self.variable + 1
        table, scale = self.source.run(context, states, keep | self.outer)
        rows = {
            filled(state, rest, members): {self.fold.start: weight}
            for state, row in table.items()
            for members, weight in row.items()
        }
        finished = Mixture(work)
        while rows:
            going = Mixture(work)
            for state, built in rows.items():
                members = state[rest]
                if not members:
                    finished.add(pruned(state, keep), built, 1, scale)
                    continue
                work.spend(40 + len(members) // 2)
                state = filled(filled(state, rest, members[1:]), self.variable, members[0])
                items = self.body.run(context, {state: 1}, keep | self.outer | 1 << rest)
                work.at = self.span
                for after, item in items.rows.items():
                    weights = paired(work, self.fold.add, built, item, self.fold.are_whole)
                    going.add(after, weights, 1, items.scale)
            rows, finer = going.table()
            scale *= finer
        return finished.table()
