"""Runs terms on dice that have not fallen yet. It takes both ways at a test that waits on them."""

from collections.abc import Collection, Sequence
from itertools import product
from math import lcm, prod
from typing import Any

from rulewright.odds.listing import gives_list, reads_faces
from rulewright.odds.readings import TOTAL_OF_ROLL, WHOLE_ROLL
from rulewright.odds.steps import Source, drawn
from rulewright.odds.terms import Term
from rulewright.odds.whole.forms import ALL, VOID, Form, Unsuited, high_of, is_number
from rulewright.odds.whole.lists import WAITING, Run, Runs
from rulewright.odds.whole.looping import looped
from rulewright.odds.whole.meanings import Meanings
from rulewright.odds.whole.scalars import Fails
from rulewright.odds.work import Spread, Weights, Work
from rulewright.program import operations as ops

_MOST_WORK = 4_000_000
_MOST_WAYS = 400


class _Script:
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

    def __init__(self, arguments: Sequence[Any], script: _Script | None) -> None:
        self.arguments, self.script = arguments, script
        self.kept: dict[Any, tuple[Any, Any]] = {}
        self.variables: dict[int, Any] = {}


class Running(Meanings):
    def __init__(self, work: Work, brief: Collection[Term], one_by_one: bool, together: bool) -> None:
        """The `brief` throws would not be listed in any case. With `one_by_one`, a list of rolls keeps its order.

        With `together`, a number that is read from faces is not worked out on its own, although it could be.
        """
        super().__init__(work)
        self._brief, self._one_by_one, self._together = brief, one_by_one, together
        self._script: _Script | None = None
        self._paid = 0

    def pay(self) -> None:
        self._paid += self.spent
        if self._paid > _MOST_WORK:
            raise Unsuited
        super().pay()

    def frame(self, arguments: Sequence[Any]) -> Frame:
        return Frame(arguments, self._script)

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
            script, self._script = self._script, frame.script
            frame.kept[key] = self.guarded(self._worked_out, term, frame)
            self._script = script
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

    def _worked_out(self, term: Term, frame: Frame) -> Any:
        kind, parts = term.kind, term.parts
        self.spent += 14
        if self.spent > 10_000:
            self.pay()
        if kind == "apply":
            if term.data is ops.total and parts[0].kind == "throw":
                return self._drawn(TOTAL_OF_ROLL, [self.value(parts[0].parts[0], frame)], term)
            return self.operated(term, [self.value(part, frame) for part in parts])
        if kind not in ("slot", "if", "switch", "each", "throw", "call", "draw", "loop"):
            raise Unsuited
        if kind in ("call", "draw", "loop"):
            return self._called(term, [self.value(part, frame) for part in parts])
        first = self.value(parts[0], frame)
        if kind == "slot":
            return first
        if kind == "each":
            return self._each(term, self.listed(first), frame)
        if kind == "throw":
            if self._script:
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
            return looped(self, *plan.written, arguments)
        is_wanted = root and not self._script and (gives_list(root) or (self._together and reads_faces(root)))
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
        roll = self._script.fall if self._script else self.roll_of
        if not code:
            return roll(spread)
        good = sum(spread.weights.values())
        if not good:
            self.risk(code)
            raise Fails
        self.risk(roll(Spread({0: good, code: spread.total - good}, spread.total)))
        return roll(Spread(spread.weights, good))

    def _member(self, term: Term, member: Any, frame: Frame) -> tuple[Any, Any, Any]:
        """Whether it passes the test, what it is sorted by, and what it becomes."""
        _, test, order, item = term.parts
        frame.variables[term.data[0]] = member
        passes = self.truth(self.value(test, frame))
        key, value = self.only_if(passes, order, frame), self.only_if(passes, item, frame)
        return (False, None, None) if key is VOID or value is VOID else (passes, key, value)

    def _each(self, term: Term, source: Runs, frame: Frame) -> Runs:
        (bit, sorts), body = term.data, term.parts[1:]
        runs, size, is_shuffled = source.runs, source.size, source.is_shuffled
        is_fresh = any(part.fresh for part in body)
        if is_fresh and runs and not any(part.free & bit for part in body):
            runs, is_shuffled = [(None, size)], False
        made: list[tuple[Any, Any, Any]] = []
        are_all_kept = True
        for member, times in runs:
            if not is_fresh or times == 1:
                ways = [(self.guarded(self._member, term, member, frame), times)]
            elif self._one_by_one or self._script:
                if high_of(times) > _MOST_WAYS:
                    raise Unsuited
                each = [self.add(self.test(times, at, None)) for at in range(1, high_of(times) + 1)]
                ways = [(self.guarded(self._member, term, member, frame), one) for one in each if one != 0]
            else:
                ways = self._rolled_alike(term, member, times, frame)
                is_shuffled |= (
                    sum([found is not VOID and found[0] is not False for (found, _), _ in ways]) > 1
                )
            for (found, code), count in ways:
                self.risk(code, self.test(count, 1, None) if code != 0 else False)
                passes, key, value = (False, None, None) if found is VOID else found
                are_all_kept &= passes is True
                made.append((key, value, self.choice(passes, count, 0)))
        made = [one for one in made if one[2] != 0]
        size = size if are_all_kept else self.add(*[count for _, _, count in made])
        return Runs(self._in_order(made) if sorts else [one[1:] for one in made], size, is_shuffled)

    def _in_order(self, made: list[tuple[Any, Any, Any]]) -> list[Run]:
        keys = [self.single(key) for key, _, _ in made]
        if Form not in map(type, keys):
            return [made[at][1:] for at in sorted(range(len(made)), key=keys.__getitem__)]
        cases = sorted({case for key in keys for case in self.few_cases(key) if case is not VOID})
        runs = []
        for case in cases:
            for key, (_, value, count) in zip(keys, made, strict=True):
                runs.append((value, self.choice(self.same(key, case, as_lists=False), count, 0)))
            self.pay()
        return runs

    def _rolled_alike(self, term: Term, member: Any, times: Any, frame: Frame) -> list[tuple[Any, Any]]:
        """Each copy of a member throws the same dice, so the ways that they fall are the faces of one larger die."""
        script = self._script = _Script()
        falls: list[tuple[Any, int, int]] = []
        while not falls or script.advance():
            falls.append((self.guarded(self._member, term, member, frame), script.weight, script.total))
            if len(falls) > 10 * _MOST_WAYS:
                raise Unsuited
        self._script = None
        total = lcm(*[total for _, _, total in falls])
        weights: Weights = {}
        for way, weight, own_total in falls:
            weights[way] = weights.get(way, 0) + weight * (total // own_total)
        ways = list(weights.items())
        faces = [None if found is VOID else found[2] for (found, _), _ in ways]
        counts, _ = self.counts_of(faces, [weight for _, weight in ways], total, times)
        return [(way, count) for (way, _), count in zip(ways, counts, strict=True)]
