"""Real dice for a roll outside any fight, from the entries that have been made so far."""

from collections.abc import Sequence
from random import Random

from rulewright.program.whole import Program
from rulewright.roll.by_hand.entries import entered
from rulewright.roll.by_hand.request import Request
from rulewright.roll.by_hand.sight import Scene
from rulewright.roll.trace import PoolSource, Tracer
from rulewright.values.dice import Pool, Thrown


class NotYetThrown(Exception):
    def __init__(self, request: Request, purpose: str) -> None:
        self.request, self.purpose = request, purpose


class EnteredDice(PoolSource):
    def __init__(self, program: Program, entries: Sequence[str], rng: Random) -> None:
        self._program, self._entries, self._rng = program, iter(entries), rng
        self._ahead: list[Thrown] = []

    def throw_pool(self, tracer: Tracer, pool: Pool, name: str) -> Thrown:
        if not self._ahead:
            request = Request(Scene(tracer, pool, self._program.rules), self._program.dice.values())
            if (entry := next(self._entries, None)) is None:
                # A step that throws only the first of several parts does not say what they are for.
                outermost, is_nested, _ = name.partition(", ")
                raise NotYetThrown(request, outermost if is_nested or len(request.parts) == 1 else "")
            self._ahead = entered(request, entry, lambda: self._rng)
        return self._ahead.pop(0)
