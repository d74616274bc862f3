"""Keeps what one call has worked out, and ties each fault to the rolls that come to it."""

from collections.abc import Sequence
from typing import Any

from rulewright.odds.terms import Term
from rulewright.odds.whole.forms import VOID, Unsuited
from rulewright.odds.whole.meanings import Meanings
from rulewright.odds.whole.scalars import Fails
from rulewright.odds.work import Spread, Work

_MOST_WORK = 4_000_000


class Script:
    """Says how the dice of one member of a list fall, and goes through all the ways that they can."""

    def __init__(self) -> None:
        self._falls: list[tuple[list[tuple[Any, int]], int]] = []
        self._at = 0
        self.weight = self.total = 1

    def fall(self, spread: Spread) -> Any:
        if self._at == len(self._falls):
            self._falls.append((list(spread.weights.items()), spread.total))
        ways, total = self._falls[self._at]
        self._at += 1
        self.weight, self.total = self.weight * ways[-1][1], self.total * total
        return ways[-1][0]

    def advance(self) -> bool:
        self._at, self.weight, self.total = 0, 1, 1
        while self._falls and len(self._falls[-1][0]) == 1:
            self._falls.pop()
        return bool(self._falls and self._falls[-1][0].pop())


class Frame:
    """One call of a rule."""

    def __init__(self, arguments: Sequence[Any], script: Script | None) -> None:
        self.arguments, self.script = arguments, script
        self.kept: dict[Any, tuple[Any, Any]] = {}
        self.variables: dict[int, Any] = {}


class Frames(Meanings):
    def __init__(self, work: Work, one_by_one: bool) -> None:
        """With `one_by_one`, a list of rolls keeps its order."""
        super().__init__(work)
        self.one_by_one = one_by_one
        self.script: Script | None = None
        self._paid = 0

    def _worked_out(self, term: Term, frame: Frame) -> Any:
        raise NotImplementedError

    def pay(self) -> None:
        self._paid += self.spent
        if self._paid > _MOST_WORK:
            raise Unsuited
        super().pay()

    def frame(self, arguments: Sequence[Any]) -> Frame:
        return Frame(arguments, self.script)

    def value(self, term: Term, frame: Frame) -> Any:
        kind = term.kind
        if kind == "const":
            return term.data
        if kind == "param":
            return frame.arguments[term.data]
        if kind == "var":
            return frame.variables[term.data]
        if kind != "slot" and (term.fresh or term.free):
            return self._worked_out(term, frame)
        key = term.data if kind == "slot" else term
        if key not in frame.kept:
            script, self.script = self.script, frame.script
            frame.kept[key] = self.guarded(self._worked_out, term, frame)
            self.script = script
        value, code = frame.kept[key]
        self.risk(code)
        if value is VOID:
            raise Fails
        return value

    def only_if(self, test: Any, term: Term, frame: Frame) -> Any:
        if test is False:
            return VOID
        value, code = self.guarded(self.value, term, frame)
        self.risk(code, test)
        return value
