"""Lets a check take over what an earlier one lowered, so that a house rule does not check its whole game again.

Each piece of work keeps a trail: what it asked of the book, and what it did to the program, in order. A later check
follows the trail. If every answer is the same, the work would come out the same, and its old result stands.
Work that reported anything is always done again.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault, Poisoned

_Result = TypeVar("_Result")

Trail = dict[Any, Any]
"""From a function and its arguments to its keywords and its answer; or from an id to the trail of a part of the work."""

_UNANSWERED = object()
_REPORTED = 0
_NO_KEYWORDS: Mapping[str, Any] = {}


class Lowered(NamedTuple):
    result: Any
    trail: Trail


Work = Mapping[Hashable, Lowered]


class Trails:
    def __init__(self, findings: Findings, earlier: Work) -> None:
        self.findings = findings
        self.work: dict[Hashable, Lowered] = {}
        self.tables: dict[str, Mapping[str, Any]] = {}
        self.trail: Trail = {}
        """Of the work at hand."""
        self._earlier = earlier
        self._answers: dict[Hashable, Any] = {}
        self._trails: dict[Hashable, Trail] = {}

    def noted(self, function: Callable[..., _Result], *arguments: Hashable, **keywords: Any) -> _Result:
        """Calls `function(self, ...)` once. The work at hand rests on its answer alone, not on how that was found.

        So the answer must hold all that the caller goes on to read. `keywords` may only place errors.
        """
        call, trail = (function, *arguments), self.trail
        is_first = call not in trail
        if call not in self._answers:
            trail[call], self.trail = (keywords, _UNANSWERED), {}
            try:
                self._answers[call] = function(self, *arguments, **keywords)
            finally:
                self.trail = trail
        answer: _Result = self._answers[call]
        if is_first:
            trail[call] = keywords, answer
        return answer

    def traced(self, key: Hashable, work: Callable[[], _Result]) -> _Result:
        """Does work whose result is kept. Whatever uses that must `recall` it."""
        outer, self.trail, reports = self.trail, {}, self.findings.reports
        self._trails[key] = self.trail
        try:
            return work()
        finally:
            if self.findings.reports > reports:
                self.spoil()
            self.trail = outer

    def recall(self, key: Hashable) -> None:
        if trail := self._trails.get(key):
            self.trail[id(trail)] = trail

    def spoil(self) -> None:
        """The work at hand has met a fault."""
        self.trail[_REPORTED] = None

    def reused(self, key: Hashable, work: Callable[[], _Result]) -> _Result:
        earlier = self._earlier.get(key)
        if not (earlier and self._still_holds(earlier.trail)):
            earlier = Lowered(self.traced((Lowered, key), work), self._trails[Lowered, key])
        self.work[key] = earlier
        result: _Result = earlier.result
        return result

    def _still_holds(self, trail: Trail) -> bool:
        waiting, seen = [iter(trail.items())], set()
        while waiting:
            for call, held in waiting[-1]:
                if call == _REPORTED:
                    return False
                if call.__class__ is not int:
                    if self._answer_now(call, held[0]) != held[1] or held[1] is _UNANSWERED:
                        return False
                elif call not in seen:
                    seen.add(call)
                    waiting.append(iter(held.items()))
                    break
            else:
                waiting.pop()
        return True

    def _answer_now(self, call: Any, keywords: dict[str, Any]) -> Any:
        try:
            return self._answers[call] if call in self._answers else self.noted(*call, **keywords)
        except (Fault, Poisoned):
            return _UNANSWERED


class Watched(Mapping[str, Any]):
    """A section of the book, or its dice or ladders. Each look at it is noted."""

    def __init__(self, trails: Trails, name: str, table: Mapping[str, Any]) -> None:
        self._trails, self._name = trails, name
        trails.tables[name] = self._table = table

    def get(self, key: str, default: Any = None) -> Any:
        self._trails.trail[_entry, self._name, key] = _NO_KEYWORDS, self._table.get(key)
        return self._table.get(key, default)

    def __getitem__(self, key: str) -> Any:
        return self.get(key) or self._table[key]

    def __contains__(self, key: Any) -> bool:
        self._trails.trail[_has, self._name, key] = _NO_KEYWORDS, (has := key in self._table)
        return has

    def __iter__(self) -> Iterator[str]:
        return iter(self._trails.noted(_names, self._name))

    def __len__(self) -> int:
        return len(self._trails.noted(_names, self._name))


def _entry(trails: Trails, table: str, key: str) -> Any:
    return trails.tables[table].get(key)


def _has(trails: Trails, table: str, key: str) -> bool:
    return key in trails.tables[table]


def _names(trails: Trails, table: str) -> tuple[str, ...]:
    return tuple(trails.tables[table])
