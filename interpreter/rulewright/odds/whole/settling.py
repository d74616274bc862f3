"""Works out what is left of a form once an unknown has a value."""

from collections.abc import Sequence
from typing import Any

from rulewright.odds.whole.algebra import Algebra
from rulewright.odds.whole.forms import ALL, ANY, CHOICE, PLUS, SUM, TEST, UNKNOWN, Form

_FOR_GOOD = 1 << 40


class Settling(Algebra):
    """Gives one unknown ever larger values. A form's result is kept for as long as the value makes no difference."""

    def __init__(self) -> None:
        super().__init__()
        self._bit = self._value = self._now = self._until = self._start = 0

    def take_up(self, unknown: Form) -> None:
        self._bit, self._start = unknown.mask, self._start + _FOR_GOOD

    def give(self, tick: int, value: int) -> None:
        self._now, self._value = self._start + tick, value

    def settled(self, form: Form) -> Any:
        """It must wait on the unknown."""
        if form.until >= self._now:
            if form.until < self._until:
                self._until = form.until
            return form.result
        if form.kind == UNKNOWN:
            # Other sweeps have it too, so nothing is kept on it.
            self._until = self._now
            return self._value
        outer, bit, kind, parts = self._until, self._bit, form.kind, form.parts
        self._until = self._start + _FOR_GOOD - 1
        self.spent += 8 + len(parts)
        if kind == TEST:
            result = self._tested_now(parts[0], *form.data)
        elif kind == SUM:
            result = self.total(
                zip(
                    [self.settled(part) if part.mask & bit else part for part in parts],
                    form.data,
                    strict=False,
                )
            )
        elif kind == PLUS:
            result = self.plus(self.settled(parts[0]), form.data)
        elif kind in (ALL, ANY):
            result = self._joined_now(kind, parts)
        elif kind == CHOICE and parts[0].mask & bit and type(test := self.settled(parts[0])) is not Form:
            result = parts[1 if test else 2]
            result = self.settled(result) if type(result) is Form and result.mask & bit else result
        else:
            result = self.rebuilt(
                form,
                [self.settled(part) if type(part) is Form and part.mask & bit else part for part in parts],
            )
        form.result, form.until = result, self._until
        if outer < self._until:
            self._until = outer
        return result

    def _tested_now(self, number: Form, least: int | None, most: int | None, within: bool) -> Any:
        if number.kind != UNKNOWN or number.data is None:
            return self.test(self.settled(number), least, most, within)
        value = self._value
        if least is not None and value < least:
            self._until = self._start + least - 1
            return not within
        if most is not None and value <= most:
            self._until = self._start + most
        return within == (most is None or value <= most)

    def _joined_now(self, kind: int, parts: Sequence[Form]) -> Any:
        bit, deciding, until, truths = self._bit, kind == ANY, self._until, []
        for part in parts:
            truth = self.settled(part) if part.mask & bit else part
            if truth is deciding:
                self._until = min(until, part.until)
                return deciding
            truths.append(truth)
        return self.joined(kind, truths)

    def forget(self) -> None:
        """No form that waits on the unknown can come up again."""
        bit, old = self._bit, self.forms
        self.spent += len(old) // 2
        self.forms = {key: form for key, form in old.items() if not form.mask & bit}
        for form in old.values():
            form.result = None
