"""Single values that wait on the dice: how they compare, what they can be, and any function of them."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import Any

from rulewright.base.errors import Fault
from rulewright.base.positions import Span
from rulewright.odds.whole.algebra import Algebra
from rulewright.odds.whole.forms import (
    ALL,
    CHOICE,
    PLUS,
    SUM,
    TABLE,
    VOID,
    Form,
    Opaque,
    Table,
    Unsuited,
    bounds_of,
    is_truth,
)  # fmt: skip
from rulewright.odds.work import Work

_MOST_CASES = 2_000
_MOST_FAULTS = 10_000
UNFINISHED = 1
"""In place of a fault: a loop needs more passes than were written out."""


class Fails(Exception):
    """What is being worked out fails, whichever way the dice fall. Its fault has been noted."""


class Scalars(Algebra):
    """A fault is a number too: 0 for none, or else its key in `faults`."""

    def __init__(self, work: Work) -> None:
        super().__init__()
        self.work = work
        self.faults: dict[int, Fault] = {}
        self.risks: list[Any] = []
        """The faults of what has been worked out since the last guard, in order."""
        self._codes: dict[tuple[str, Span | None], int] = {}
        self._cases: dict[Form, Sequence[Any]] = {}
        self._stairs: dict[Form, tuple[Sequence[int], Sequence[Any]]] = {}

    def pay(self) -> None:
        spent, self.spent = self.spent, 0
        self.work.spend(spent)
        self.work.hold(len(self.forms) * 2)

    def code(self, fault: Fault, span: Span) -> int:
        key = fault.message if len(self.faults) < _MOST_FAULTS // 2 else fault.code, span
        if key not in self._codes:
            self._codes[key] = code = UNFINISHED + 1 + len(self.faults)
            self.faults[code] = fault.at(span).with_traceback(None)
        return self._codes[key]

    def risk(self, code: Any, when: Any = True) -> None:
        if code != 0 and when is not False:
            self.risks.append(self.choice(when, code, 0))

    def guarded(self, run: Callable[..., Any], *arguments: Any) -> tuple[Any, Any]:
        """The value of something that only some rolls come to, and its first fault."""
        outer, self.risks = self.risks, []
        try:
            value = run(*arguments)
        except Fails:
            value = VOID
        codes, self.risks = self.risks, outer
        return value, self._first(list(dict.fromkeys(codes))) if codes else 0

    def _first(self, codes: list[Any]) -> Any:
        if len(codes) == 1:
            return codes[0]
        early, late = self._first(codes[: len(codes) // 2]), self._first(codes[len(codes) // 2 :])
        return self.choice(self.test(early, 1, None), early, late)

    def truth(self, value: Any) -> Any:
        return value if is_truth(value) else self.applied(Opaque(bool, 0, 1, True), [value])

    def stairs(self, values: Sequence[int], reached: Sequence[Any]) -> Any:
        """One of these rising values, given whether each after the first is reached."""
        rises = [(test, high - low) for test, low, high in zip(reached, values, values[1:], strict=False)]
        number = self.total(rises, values[0])
        if type(number) is Form:
            self._stairs.setdefault(number, (values, [True, *reached, False]))
        return number

    def at_least(self, left: Any, right: Any) -> Any:
        if type(right) is not Form and left in self._stairs:
            values, reached = self._stairs[left]
            return reached[bisect_left(values, right)]
        if type(left) is not Form and right in self._stairs:
            return self.negated(self.at_least(right, left + 1))
        return (
            self.test(left, right, None)
            if type(right) is int
            else self.test(self.minus(left, right), 0, None)
        )

    def equal(self, left: Any, right: Any) -> Any:
        """Of two whole numbers."""
        left, right = (left, right) if type(left) is Form else (right, left)
        if type(right) is Form:
            return self.test(self.minus(left, right), 0, 0)
        if left in self._stairs:
            return self.joined(ALL, [self.at_least(left, right), self.at_least(right, left)])
        return self.test(left, right, right)

    def limit_to(self, form: Any, cases: Sequence[Any]) -> None:
        if type(form) is Form:
            self._cases[form] = cases

    def cases(self, value: Any) -> Sequence[Any] | None:
        """All that it can be, and perhaps more; None if that is too much."""
        if type(value) is not Form:
            return [value]
        if value.is_truth:
            return [False, True]
        if value in self._stairs:
            return self._stairs[value][0]
        if value in self._cases:
            return self._cases[value]
        found: Sequence[Any] | None = None
        if value.kind == TABLE:
            found = list(dict.fromkeys(value.data.values))
        elif value.kind == CHOICE and (then := self.cases(value.parts[1])):
            otherwise = self.cases(value.parts[2])
            found = otherwise and list(dict.fromkeys([*then, *otherwise]))
        elif value.kind in (PLUS, SUM) and len(value.parts) == 1 and (inner := self.cases(value.parts[0])):
            found = [case + value.data if value.kind == PLUS else case * value.data[0] for case in inner]
        elif value.low is not None and value.high - value.low < _MOST_CASES:
            found = range(value.low, value.high + 1)
        if not found or len(found) > _MOST_CASES:
            return None
        self.spent += len(found)
        self._cases[value] = found
        return found

    def few_cases(self, value: Any) -> Sequence[Any]:
        if found := self.cases(value):
            return found
        raise Unsuited

    def function(
        self, function: Callable[..., Any], arguments: Sequence[Any], span: Span, safe: bool = True
    ) -> Any:
        """Of plain values and forms. It is tried on all that they can be, if that is little, to learn its bounds."""

        def attempt(*values: Any) -> tuple[Any, int]:
            self.spent += 12
            if VOID in values:
                return VOID, 0
            try:
                return function(*values), 0
            except Fault as fault:
                return VOID, self.code(fault, span)

        waiting = [at for at, argument in enumerate(arguments) if type(argument) is Form]
        if not waiting:
            value, code = attempt(*arguments)
            self.risk(code)
            if value is VOID:
                raise Fails
            return value
        if len(waiting) == 1 and (inner := self._as_table(arguments[at := waiting[0]])):
            before, (table, number), after = arguments[:at], inner, arguments[at + 1 :]
            values, codes = zip(*[attempt(*before, case, *after) for case in table.values], strict=True)
            self.risk(self.looked_up(Table(table.start, list(codes)), number))
            spare = self._spare(values)
            return self.looked_up(
                Table(table.start, [spare if one is VOID else one for one in values]), number
            )
        each = [self.cases(argument) or () for argument in arguments]
        if not 0 < prod(map(len, each)) <= _MOST_CASES:
            return self._untried(attempt, arguments, safe)
        values, codes = zip(*[attempt(*case) for case in product(*each)], strict=True)
        if any(codes):
            self.risk(self.applied(Opaque(lambda *case: attempt(*case)[1], 0, max(codes)), arguments))
        spare, cases = self._spare(values), [value for value in dict.fromkeys(values) if value is not VOID]

        def total(*case: Any) -> Any:
            return spare if (value := attempt(*case)[0]) is VOID else value

        form = self.applied(Opaque(total, *bounds_of(cases)), arguments)
        self.limit_to(form, cases)
        return form

    def _untried(self, attempt: Callable[..., tuple[Any, int]], arguments: Sequence[Any], safe: bool) -> Any:
        def value(*case: Any) -> Any:
            found, code = attempt(*case)
            if code and safe:
                raise Unsuited  # It has gone over a limit.
            return found

        if not safe:
            self.risk(self.applied(Opaque(lambda *case: attempt(*case)[1], 0, _MOST_FAULTS), arguments))
        return self.applied(Opaque(value), arguments)

    def _as_table(self, form: Form) -> tuple[Table, Form] | None:
        if form.kind == TABLE:
            return form.data, form.parts[0]
        if form.is_truth:
            return Table(0, [False, True]), form
        if form.low is not None and form.high - form.low < _MOST_CASES:
            return Table(form.low, list(range(form.low, form.high + 1))), form
        return None

    def _spare(self, values: Sequence[Any]) -> Any:
        """What stands in where it fails, so that the bounds still hold."""
        for value in values:
            if value is not VOID:
                return value
        raise Fails
