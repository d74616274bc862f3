"""Takes a loop's pass apart into tracks that each follow one input, where the inputs meet only in tests.

In `{a: if b > 0 then a - d6 else a, b: b - d8}`, the value of `b` bears on `a` only by a yes or a no. Once each such
test is taken to have gone one way, what is left is a *path*, on which every input goes its own way.
"""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from rulewright.odds.columns import Unsuited
from rulewright.odds.formulas import Function
from rulewright.odds.patterns import seen_through
from rulewright.odds.problems import Problem
from rulewright.odds.switches import decided
from rulewright.odds.terms import Bits, Term, applied, const, next_state, within
from rulewright.program import operations as ops

_MOST_TESTS = 40
_RISING, _FALLING = (ops.more, ops.at_least), (ops.less, ops.at_most)


class Track(NamedTuple):
    """What shares its dice with no other track, and reads at most one input."""

    source: int | None
    """The position of that input."""
    tests: tuple[Term, ...]
    wanted: tuple[bool, ...]
    values: tuple[Term, ...]


class Path(NamedTuple):
    settled: list[tuple[Term, bool]]
    """The tests on the way to it that throw no dice."""
    tracks: list[Track] | None
    """Where the loop goes on, the first of them each give one input of the next pass, in order.

    None if its inputs meet, which does no harm unless a roll comes this way.
    """
    result: Term | None
    """Where it stops. Its parameters are the values of the tracks."""


class _Parting:
    """Raises `Unsuited` where two inputs meet in anything but tests."""

    def __init__(self, inputs: int) -> None:
        self._inputs = inputs
        self._tests = 0

    def _mixes(self, term: Term) -> bool:
        return term.params.bit_count() > 1

    def paths(self, root: Term, tests: Sequence[Term] = (), wanted: tuple[bool, ...] = ()) -> Iterator[Path]:
        """`root` chooses between a `next_state` and a result."""
        test: Term | None
        if root.lasts and not root.applies(next_state):
            test = self._simple_test(root.parts[0])
        else:
            test = (
                next(filter(None, map(self._test_within, root.parts)), None)
                if root.lasts
                else self._verdict(root)
            )
        if test is None:
            settled = [(test, value) for test, value in zip(tests, wanted, strict=True) if not test.chance]
            try:
                yield Path(settled, *self._tracks(root, tests, wanted))
            except Unsuited:
                yield Path(settled, None, None)
            return
        self._tests += 1
        if self._tests > _MOST_TESTS:
            raise Unsuited
        # Earlier tests may hold this one, and must go on sharing their slots with the rest.
        together = applied(ops.gather, root.span, root, *tests)
        for value in (True, False):
            rest, *earlier = decided(together, {test: value}).parts
            yield from self.paths(rest, [*earlier, test], (*wanted, value))

    def _verdict(self, result: Term) -> Term | None:
        """Once these are taken out of the result, it often reads no input, and so clouds need not be kept for it."""
        tests = (
            term
            for term in within(result)
            if term.applies(*ops.COMPARISONS) and term.safe and term.is_settled
        )
        return next((test for test in tests if test.params.bit_count() == 1), None) or self._test_within(
            result
        )

    def _simple_test(self, test: Term) -> Term:
        found = self._test_within(test) if self._mixes(test) else self._first_of(test)
        if found is None:
            raise Unsuited
        return found

    def _test_within(self, term: Term) -> Term | None:
        """A test of one input, or of none, on which it depends how several inputs meet."""
        if not self._mixes(term) or term.kind == "each":
            return None
        if term.kind == "if":
            return self._simple_test(term.parts[0])
        found = next(filter(None, map(self._test_within, term.parts)), None)
        return found or next(filter(None, map(self._only_test, term.parts)), None)

    def _only_test(self, term: Term) -> Term | None:
        """In a term that reads one input only to test it, as `if b > 0 then d6 else 0` does."""
        if term.params.bit_count() != 1:
            return None
        terms = within(term, parts_of=lambda one: one.parts[1:] if one.kind == "if" else one.parts)
        if any(one.kind in ("param", "each") for one in terms):
            return None
        test = next(one.parts[0] for one in terms if one.kind == "if" and one.parts[0].varies)
        return self._first_of(test)

    def _first_of(self, test: Term) -> Term:
        """`b > 0 and d20 > 10` is taken a test at a time, since its dice may have nothing to do with `b`."""
        inner = seen_through(test)
        return self._first_of(inner.parts[0]) if inner.kind == "if" or inner.applies(ops.invert) else test

    def _tracks(
        self, root: Term, tests: Sequence[Term], wanted: Sequence[bool]
    ) -> tuple[list[Track], Term | None]:
        values, result = (list(root.parts), None) if root.lasts else self._result(root)
        members: list[tuple[Term, bool | None]] = [(value, None) for value in values]
        members += [(test, value) for test, value in zip(tests, wanted, strict=True) if test.chance]
        groups: list[tuple[int, list[tuple[Term, bool | None]]]] = []
        for term, value in members:
            needs = term.params | term.slots << self._inputs
            met = [at for at, (others, _) in enumerate(groups) if others & needs]
            if len(met) > 1 or (met and value is None and (result is None or met[0] != len(groups) - 1)):
                raise Unsuited
            if met:
                groups[met[0]] = groups[met[0]][0] | needs, [*groups[met[0]][1], (term, value)]
            else:
                groups.append((needs, [(term, value)]))
        return [self._track(*group) for group in groups], result

    def _track(self, needs: int, members: list[tuple[Term, bool | None]]) -> Track:
        inputs = needs & (1 << self._inputs) - 1
        if inputs.bit_count() > 1:
            raise Unsuited
        return Track(
            inputs.bit_length() - 1 if inputs else None,
            tuple([term for term, value in members if value is not None]),
            tuple([value for _, value in members if value is not None]),
            tuple([term for term, value in members if value is None]),
        )

    def _result(self, root: Term) -> tuple[list[Term], Term]:
        """The largest parts of it that read one input, in the order of the inputs, and a formula of those."""
        found: dict[Term, None] = {}

        def note(term: Term) -> None:
            if self._mixes(term) and term.kind in ("apply", "slot", "call"):
                for part in term.parts:
                    note(part)
            elif term.kind != "const":
                found[term] = None

        def formula(term: Term) -> Term:
            if term in found:
                return Term("param", values.index(term), (), term.span, term.is_whole)
            return term.rebuilt(formula)

        note(root)
        values = sorted(found, key=attrgetter("params"))
        return values, formula(root)


class Tracks:
    """The paths of a pass, and the tests that choose among them. Raises `Unsuited`."""

    def __init__(self, root: Term, inputs: int, bits: Bits) -> None:
        self.inputs, self._bits = inputs, bits
        self.paths = list(_Parting(inputs).paths(root))
        if not any(path.tracks and path.result is None for path in self.paths):
            raise Unsuited
        self.tests: list[list[Term]] = [[] for _ in range(inputs)]
        """Those without dice, by the input that they read."""
        for test in {test: None for path in self.paths for test, _ in path.settled}:
            self.tests[max(test.params.bit_length() - 1, 0)].append(test)
        self.signs = [Function(applied(ops.gather, root.span, *tests), inputs) for tests in self.tests]
        self._problems: dict[tuple[Term, ...], Problem] = {}

    def reads(self, position: int, signs: tuple[bool, ...]) -> bool:
        """Whether any path reads more of an input whose tests come out like this."""
        known = dict(zip(self.tests[position], signs, strict=True))
        return any(
            path.tracks is None or any(track.source == position for track in path.tracks)
            for path in self.paths
            if all(known.get(test, value) == value for test, value in path.settled)
        )

    def problem(self, terms: tuple[Term, ...]) -> Problem:
        if terms not in self._problems:
            root = applied(ops.gather, terms[0].span, *terms) if len(terms) > 1 else terms[0]
            self._problems[terms] = Problem(root, self.inputs, self._bits)
        return self._problems[terms]


def with_tests_apart(root: Term) -> Term:
    """`min(a, b) > 0` as `a > 0 and b > 0`, and so on."""
    done: dict[Term, Term] = {}

    def visit(term: Term) -> Term:
        if term.varies and term not in done:
            done[term] = _each_compared(term.rebuilt(visit))
        return done.get(term, term)

    return visit(root)


def _each_compared(term: Term) -> Term:
    if not term.applies(*_RISING, *_FALLING) or term.parts[1].kind != "const":
        return term
    extreme, span = seen_through(term.parts[0]), term.span
    if not extreme.applies(ops.smaller, ops.larger) or (extreme.fresh and extreme is not term.parts[0]):
        return term
    needs_all = (extreme.data is ops.smaller) == (term.data in _RISING)
    *others, test = [_each_compared(term.with_parts((part, term.parts[1]))) for part in extreme.parts]
    for other in reversed(others):
        ways = (test, const(False, span)) if needs_all else (const(True, span), test)
        test = Term("if", None, (other, *ways), span)
    return test if term.safe else term
