"""Runs terms on dice that have not fallen yet. It takes both ways at a test that waits on them."""

from collections.abc import Collection
from itertools import product
from math import prod
from typing import Any

from rulewright.odds.holding import gives_list, lists_rolls, reads_faces
from rulewright.odds.independence import separated
from rulewright.odds.readings import TOTAL_OF_ROLL, WHOLE_ROLL
from rulewright.odds.steps import Source, drawn
from rulewright.odds.terms import Term
from rulewright.odds.whole.comprehensions import Comprehension
from rulewright.odds.whole.forms import ALL, VOID, Form, Unsuited, is_number
from rulewright.odds.whole.frames import Frame, Frames
from rulewright.odds.whole.lists import WAITING
from rulewright.odds.whole.looping import looped
from rulewright.odds.whole.scalars import Fails
from rulewright.odds.work import Spread, Work
from rulewright.program import operations as ops

_MOST_WAYS = 400


class Running(Frames):
    def __init__(self, work: Work, brief: Collection[Term], one_by_one: bool, together: bool) -> None:
        """The `brief` throws would not be listed in any case.

        With `together`, a number that is read from faces is not worked out on its own, although it could be.
        """
        super().__init__(work, one_by_one)
        self._brief, self._together = brief, together

    def _worked_out(self, term: Term, frame: Frame) -> Any:
        kind, parts = term.kind, term.parts
        self.spent += 14
        if self.spent > 10_000:
            self.pay()
        if kind == "apply":
            if term.data is ops.total and parts[0].kind == "throw":
                return self._drawn(TOTAL_OF_ROLL, [self.value(parts[0].parts[0], frame)], term)
            if lists_rolls(term) and not (self.one_by_one or self.script or term.slots):
                return Comprehension.of_rolls(self, parts, frame)
            return self.operated(term, [self.value(part, frame) for part in parts])
        if kind not in ("slot", "if", "switch", "each", "throw", "call", "draw", "loop"):
            raise Unsuited
        if kind in ("call", "draw", "loop"):
            return self._called(term, [self.value(part, frame) for part in parts])
        first = self.value(parts[0], frame)
        if kind == "slot":
            return first
        if kind == "each":
            return Comprehension(self, term, frame).of(self.listed(first))
        if kind == "throw":
            if self.script:
                return self._drawn(WHOLE_ROLL, [first], term)
            return self.throw(first, term.span, not (self._together or term in self._brief))
        if type(first) is not Form:
            return self.value(
                parts[1 + (not first if kind == "if" else ops.row_finder(term.data)(first))], frame
            )
        if kind == "if":
            test = self.truth(first)
            found = self.either(
                test, self.only_if(test, parts[1], frame), self.only_if(self.negated(test), parts[2], frame)
            )
        else:
            found = self._row(term, first, frame)
        if found is VOID:
            raise Fails
        return found

    def _row(self, term: Term, key: Form, frame: Frame) -> Any:
        row, found = self.function(ops.row_finder(term.data), [key], term.span), VOID
        if not is_number(row):
            raise Unsuited
        rows = term.parts[1:]
        reached = set(self.few_cases(row))
        if all(rows[at].kind == "const" for at in reached):
            return self.function(
                lambda at: rows[at if at in reached else min(reached)].data, [row], term.span
            )
        for at in sorted(reached):
            test = self.equal(row, at)
            found = self.either(test, self.only_if(test, rows[at], frame), found)
        return found

    def _called(self, term: Term, arguments: list[Any]) -> Any:
        plan = term.data
        waits = any(type(argument) in WAITING for argument in arguments)
        if term.kind == "call" and not waits:
            return self.function(lambda *values: plan.value(self.work, values), arguments, term.span)
        root = getattr(plan, "root", None)
        has_lists = any(type(argument) in WAITING and type(argument) is not Form for argument in arguments)
        if hasattr(plan, "written") and (has_lists or term.kind != "draw"):
            return looped(self, arguments, *plan.written)
        if root and not self.script and lists_rolls(root):
            # Steps that only this list reads are written into it.
            return self.value(separated(root, lambda alone: alone), self.frame(arguments))
        is_wanted = root and not self.script and (gives_list(root) or (self._together and reads_faces(root)))
        if root and (has_lists or is_wanted or term.kind == "call"):
            return self.value(root, self.frame(arguments))
        return self._drawn(plan, [self.single(argument) for argument in arguments], term)

    def _drawn(self, source: Source, arguments: list[Any], term: Term) -> Any:
        """A roll that is worked out in the usual way, for each set of arguments that it may have."""
        each = [[case for case in self.few_cases(argument) if case is not VOID] for argument in arguments]
        ways = prod(map(len, each))
        if not 0 < ways <= _MOST_WAYS:
            raise Unsuited
        found, rolls = VOID, {}
        for case in product(*each):
            before, self.work.fault = self.work.fault, None
            spread = drawn(self.work, source, case, term.span)
            fault, self.work.fault = self.work.fault, before
            test = self.joined(
                ALL, [self.same(*pair, as_lists=False) for pair in zip(arguments, case, strict=True)]
            )
            # Only one of these is read, so those with the same odds may as well be the same roll.
            key = tuple(spread.weights.items()), spread.total, fault
            if key not in rolls:
                rolls[key] = self.guarded(self._roll, spread, fault and self.code(fault, term.span), term)
            self.risk(rolls[key][1], test)
            found = self.either(test, rolls[key][0], found)
        if found is VOID:
            raise Fails
        return found

    def _roll(self, spread: Spread, code: int | None, term: Term) -> Any:
        roll = self.script.fall if self.script else self.roll_of
        if not code:
            return roll(spread)
        good = sum(spread.weights.values())
        if not good:
            self.risk(code)
            raise Fails
        self.risk(roll(Spread({0: good, code: spread.total - good}, spread.total)))
        return roll(Spread(spread.weights, good))
