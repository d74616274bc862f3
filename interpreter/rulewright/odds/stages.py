"""Sets apart the later stages of a rule, each as a function of the little that it needs from those before.

Pushed forwards, a late draw multiplies every state by all its values, although only a few verdicts are read from
it. As a problem of its own it is boiled down to those first, once for each set of arguments, and is remembered for
other calls of the rule.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import count
from operator import or_

from rulewright.odds.lumps import lumped
from rulewright.odds.terms import Bits, Term, applied, const, hoisted, slot, surely_within, within
from rulewright.program import operations as ops

Solver = Callable[[Term, int], object]
"""Makes what a `draw` draws from, out of a term and the number of its parameters."""

_FEWEST_DRAWS = 3


def may_have_stages(root: Term) -> bool:
    return not root.lasts and root.slots.bit_count() >= _FEWEST_DRAWS


def in_stages(root: Term, bits: Bits, solver: Solver) -> Term:
    """From the last draw backwards, through those that only some rolls come to. Its slots must all be shared."""
    if not may_have_stages(root):
        return root
    if sum(map(_throws, within(root))) < _FEWEST_DRAWS:
        return root
    root = lumped(root, bits)
    # A slot reaches more slots than any that it waits on.
    draws = sorted(filter(_throws, within(root)), key=lambda term: -term.slots.bit_count())
    draws = [
        one for one in draws if one.parts[0].slots and any(term.kind == "draw" for term in _own(one.parts[0]))
    ]
    sure, staged, last = set(surely_within(root)), root, None
    for draw in [one for one in draws if one not in sure] or draws[:1]:
        stage = _Stage(staged, draw, bits, solver)
        apart = stage.set_apart()
        # If a later stage is come to without this draw, the two are better left side by side.
        if apart and stage.joint and not (last and _goes_round(stage.joint, last)):
            staged, last = apart, stage.joint
    if last is None:
        return root
    if before := [one for one in draws if one in sure and one.data & last.slots]:
        staged = _up_to(last, staged, before[-1], bits, solver)
    return _with_tests_as_slots(staged, bits)


def _ways_of(term: Term) -> list[Term]:
    return [*_ways_of(term.parts[1]), *_ways_of(term.parts[2])] if term.kind == "if" else [term]


def _goes_round(joint: Term, later: Term) -> bool:
    stages = [way.data for way in _ways_of(later.parts[0]) if way.kind == "draw"]
    return any(term.kind == "draw" and term.data in stages for term in within(joint))


def _up_to(joint: Term, root: Term, draw: Term, bits: Bits, solver: Solver) -> Term:
    """Sets apart one more stage, from an earlier draw. It gives what the `joint` one is asked, and not its answers."""
    span, blank = joint.span, const(None, joint.span)

    def is_beside(term: Term) -> bool:
        return term is joint or not term.slots & joint.data

    def needs(way: Term) -> tuple[Term, ...]:
        return tuple([part for part in (way.parts if way.kind == "draw" else (way,)) if part.chance])

    ways = list(dict.fromkeys(_ways_of(joint.parts[0])))

    def asked(term: Term) -> Term:
        """Which way is taken, and what that one needs, each in a place of its own."""
        if term.kind == "if":
            return term.with_parts((term.parts[0], *map(asked, term.parts[1:])))
        parts = [part if way is term else blank for way in ways for part in needs(way)]
        return applied(ops.gather, span, const(ways.index(term), span), *parts)

    around = within(root, parts_of=lambda term: () if is_beside(term) else term.parts)
    beside = [term for term in around if is_beside(term) and term is not joint]
    both = _Stage(applied(ops.gather, span, asked(joint.parts[0]), *beside), draw, bits, solver).set_apart()
    if both is None:
        return root
    question, places = slot(bits, both.parts[0]), count(1)

    def next_field(like: Term) -> Term:
        if not like.chance:
            return like
        return applied(ops.field, span, question, const(next(places), span), is_whole=like.is_whole)

    taken = applied(ops.field, span, question, const(0, span), is_whole=True)
    answer, *others = [way.rebuilt(next_field) if way.kind == "draw" else next_field(way) for way in ways]
    for number, other in enumerate(others, 1):
        answer = Term("if", None, (applied(ops.equal, span, taken, const(number, span)), other, answer), span)
    done = dict(zip(beside, both.parts[1:], strict=True)) | {joint: slot(bits, answer)}

    def visit(term: Term) -> Term:
        return done.get(term) or done.setdefault(term, term.rebuilt(visit))

    return visit(root)


def _with_tests_as_slots(root: Term, bits: Bits) -> Term:
    """A slot can be filled early, and a state then keeps a yes or no in place of the numbers that it came from."""
    done: dict[Term, Term] = {}

    def visit(term: Term) -> Term:
        if term.chance and term not in done:
            new = term.rebuilt(visit)
            is_test = new.applies(*ops.COMPARISONS) and not (new.fresh or new.free)
            reads_several = is_test and sum([one.kind == "slot" and one.chance for one in _own(new)]) > 1
            done[term] = slot(bits, new) if reads_several else new
        return done.get(term, term)

    return visit(root)


def _throws(term: Term) -> bool:
    return term.kind == "slot" and term.parts[0].fresh


def _own(term: Term) -> list[Term]:
    return within(term, parts_of=lambda one: () if one.kind == "slot" else one.parts)


class _Stage:
    """One draw, with all that follows from it."""

    def __init__(self, root: Term, draw: Term, bits: Bits, solver: Solver) -> None:
        self._root, self._draw, self._bits, self._solver = root, draw, bits, solver
        self._outside = 0
        """The slots that are read apart from its verdicts."""
        self.joint: Term | None = None
        """The slot that holds its verdicts, once it has been set apart."""

    def _follows(self, term: Term) -> bool:
        return bool(term.slots & self._draw.data)

    def set_apart(self) -> Term | None:
        verdicts: list[Term] = []

        def note(term: Term) -> Term:
            verdicts.append(term)
            return term

        self._around_verdicts(self._root, note)
        if not verdicts or any(map(self._passes_on, verdicts)):
            return None
        span = self._draw.span
        body = self._guarded(applied(ops.gather, span, *verdicts), [self._root])
        if body is None:
            return None
        joint, positions = slot(self._bits, body), iter(range(len(verdicts)))
        self.joint = joint

        def field(term: Term) -> Term:
            return applied(ops.field, term.span, joint, const(next(positions), span), is_whole=term.is_whole)

        return self._around_verdicts(self._root, field)

    def _around_verdicts(self, term: Term, change: Callable[[Term], Term]) -> Term:
        """Changes what follows from the draw, less whatever only lies beside that in the result."""
        if not self._follows(term):
            self._outside |= term.slots
            return term
        is_added_to = term.applies(ops.add, ops.subtract) and not all(map(self._follows, term.parts))
        if is_added_to or term.applies(ops.gather, ops.last):
            return term.rebuilt(lambda part: self._around_verdicts(part, change))
        return change(term)

    def _passes_on(self, verdict: Term) -> bool:
        """Whether the number that is drawn goes into it much as it is, so that little would be boiled down."""

        def carried(term: Term) -> tuple[Term, ...]:
            parts = term.parts[1:] if term.kind in ("if", "switch") else term.parts
            return parts if term.is_whole else ()

        return self._draw.is_whole and self._draw in within(verdict, parts_of=carried)

    def _guarded(self, verdicts: Term, known: Sequence[Term]) -> Term | None:
        """The tests that can rule the draw out stay outside, so that nothing is thrown for it in vain."""
        sure = list(surely_within(verdicts))
        if self._draw in sure:
            return self._drawn(verdicts, {*sure, *surely_within(*known)})
        for test in dict.fromkeys(term.parts[0] for term in sure if term.kind == "if"):
            if test.fresh or self._follows(test):
                continue
            ways = [self._assuming(verdicts, test, value) for value in (True, False)]
            if not all(map(self._follows, ways)):
                self._outside |= test.slots
                parts = [self._guarded(way, [*known, test]) if self._follows(way) else way for way in ways]
                if parts[0] is None or parts[1] is None:
                    return None
                return Term("if", None, (test, parts[0], parts[1]), test.span)
        return None

    def _assuming(self, verdicts: Term, test: Term, value: bool) -> Term:
        done = {test: const(value, test.span)}

        def visit(term: Term) -> Term:
            if term not in done:
                done[term] = rewritten(term)
            return done[term]

        def rewritten(term: Term) -> Term:
            if term is self._draw or not term.chance or (_throws(term) and not self._follows(term)):
                return term
            if term.kind == "if" and (known := visit(term.parts[0])).kind == "const":
                return visit(term.parts[1 if known.data else 2])
            new = term.rebuilt(visit)
            if new.applies(ops.invert) and new.parts[0].kind == "const":
                return const(not new.parts[0].data, new.span)
            if new is term or new.kind != "slot":
                return new
            if new.parts[0].kind == "const":
                return new.parts[0]
            # What comes before the draw is worked out once, for whoever reads it.
            return slot(self._bits, new.parts[0]) if self._follows(term) else term

        return visit(verdicts)

    def _drawn(self, verdicts: Term, sure: set[Term]) -> Term | None:
        """None if it needs something that may not be worked out beforehand."""
        harmless: dict[Term, bool] = {}

        def is_harmless(term: Term) -> bool:
            if term not in harmless:
                is_safe = not (_throws(term) or term.fresh) and _cannot_fail(term)
                harmless[term] = term in sure or (is_safe and all(map(is_harmless, term.parts)))
            return harmless[term]

        def is_early(term: Term) -> bool:
            return term.chance and not (term.fresh or term.free or self._follows(term)) and is_harmless(term)

        inside = within(verdicts, parts_of=lambda term: () if is_early(term) else term.parts)
        early = set(filter(is_early, inside))
        strays = [term for term in inside if _throws(term) and not (term in early or self._follows(term))]
        outside = reduce(or_, [term.slots for term in early], self._outside)
        if any(term.data & outside for term in strays) or any(map(_holds_dice, early)):
            return None
        arguments: list[Term] = []
        body = hoisted(verdicts, arguments, early=early)
        return Term("draw", self._solver(body, len(arguments)), tuple(arguments), self._draw.span)


def _cannot_fail(term: Term) -> bool:
    """Whatever its parts may do."""
    if term.safe or term.kind in ("if", "slot"):
        return True
    return (
        term.kind == "apply" and applied(term.data, term.span, *[const(0, term.span)] * len(term.parts)).safe
    )


def _holds_dice(term: Term) -> bool:
    """Whether its value may show a throw's faces, which would then have to be listed."""

    def shown(one: Term) -> tuple[Term, ...]:
        if one.is_whole or one.kind == "draw":
            return ()
        return one.parts[1:] if one.kind in ("if", "switch") else one.parts

    return any(one.kind == "throw" for one in within(term, parts_of=shown))
