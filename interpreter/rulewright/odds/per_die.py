"""A sum or a count over the faces of a throw, where each face may throw more dice or be judged against others.

If nothing else reads the throw, its dice add to the answer independently. So the formula is solved for a list of
just one face, and the faces of the whole throw are never listed.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from rulewright.odds import throws
from rulewright.odds.patterns import COUNTING, is_known, judged
from rulewright.odds.states import Mixture
from rulewright.odds.steps import Source
from rulewright.odds.terms import Term, applied, const, hoisted, surely_within, within
from rulewright.odds.work import Spread, Work
from rulewright.program import operations as ops
from rulewright.values.dice import Die, Pool

Solver = Callable[[Term, int], Source]
"""Given a term, and how many arguments it has."""


class _PerDie:
    """Its arguments are those of `one_face`, with the pool in place of the list."""

    def __init__(self, one_face: Source, position: int) -> None:
        self._one_face, self._position = one_face, position
        self.safe = one_face.safe

    def spread(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        return work.solved(self._solve, arguments)

    def _solve(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        added = partial(self._added_by, work, arguments)
        dice = throws.dice_of(work, arguments[self._position])
        kinds = [(added(die), count) for die, count in dice if not die.symbols]
        return throws.added_up(work, kinds) if all(die.weights for die, _ in kinds) else Spread({}, 1)

    def _added_by(self, work: Work, arguments: tuple[Any, ...], die: Die) -> Spread:
        before, after = arguments[: self._position], arguments[self._position + 1 :]
        faces, sides = work.solved(throws.one_die, die)
        mixture = Mixture(work)
        for face, ways in faces.items():
            weights, total = self._one_face.spread(work, (*before, (face,), *after))
            mixture.add((), weights, ways, sides * total)
        rows, total = mixture.table()
        return Spread(rows.get((), {}), total)


class _Alike:
    """Its arguments are how many members a list has, and then those of `one_member`."""

    def __init__(self, one_member: Source) -> None:
        self._one_member = one_member
        self.safe = one_member.safe

    def spread(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        return work.solved(self._solve, arguments)

    def _solve(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        if not arguments[0]:
            return Spread({0: 1}, 1)
        one = self._one_member.spread(work, arguments[1:])
        return throws.added_up(work, [(one, arguments[0])]) if one.weights else one


def _all_alike(term: Term, solver: Solver) -> Term | None:
    """A sum or a count in which each member throws the same dice, whatever the member is."""
    if (
        not (term.applies(ops.sum_of, ops.length) and term.is_whole and term.parts[0].kind == "each")
        or term.lasts
    ):
        return None
    (bit, sorts), (source, test, _, item), span = term.parts[0].data, term.parts[0].parts, term.span
    if term.data is ops.length:
        item = applied(ops.last, span, item, const(1, span), is_whole=True)
    if test.kind != "const" or not test.data:
        item = Term("if", None, (test, item, const(0, span)), span, True)
    if sorts or item.free & bit or item.slots or not item.fresh:
        return None
    arguments: list[Term] = []
    one_member = solver(hoisted(item, arguments), len(arguments))
    return Term(
        "draw", _Alike(one_member), (applied(ops.length, span, source, is_whole=True), *arguments), span, True
    )


def die_by_die(root: Term, solver: Solver) -> Term:
    """Slots with one reader must have been written out, so that a throw which is in none is not shared."""

    @cache
    def visit(term: Term) -> Term:
        if not term.chance:
            return term
        each = _each_face(term)
        return ((_per_die(term, each, solver) if each else _all_alike(term, solver)) or term).rebuilt(visit)

    return visit(root)


def _each_face(term: Term) -> Term | None:
    """The `each` that goes through the faces. None also where a tally can read them, which is quicker."""
    if not term.applies(*COUNTING) or term.lasts or (term.data is ops.sum_of and not term.is_whole):
        return None
    each, faces = term, term.parts[0]
    while faces.kind == "each":
        each, faces = faces, faces.parts[0]
    if each is term or not (faces.applies(ops.faces) and faces.parts[0].kind == "throw"):
        return None
    is_tally = each is term.parts[0] and all(is_known(part, each.data[0]) for part in each.parts[1:])
    return None if is_tally else each


def _has_numbers(pool: Pool) -> bool:
    return any(count > 0 and not die.symbols for die, count in pool.dice)


def _per_die(term: Term, each: Term, solver: Solver) -> Term | None:
    faces, test, _, item = each.parts
    pool, span = faces.parts[0].parts[0], term.span
    # What all the faces share is worked out first. If that can fail, every face must be sure to need it.
    needed = [] if pool.fresh else [test, item] if test.kind == "const" and test.data else [test]
    shared = {part for part in within(term) if part.chance and not (part.fresh or part.free & ~term.free)}
    early = {part for part in shared if part.safe} | shared.intersection(surely_within(*needed))
    arguments: list[Term] = []
    one_face = hoisted(term, arguments, early={faces, *early})
    if one_face.slots:
        return None
    if term.data is ops.all_of:
        one_face = applied(ops.invert, span, one_face)
    source = _PerDie(solver(one_face, len(arguments)), arguments.index(faces))
    parts = tuple([pool if part is faces else part for part in arguments])
    count = Term("draw", source, parts, span, True)
    if not all(part.safe or part is faces for part in arguments):
        count = Term("if", None, (applied(_has_numbers, span, pool), count, const(0, span)), span, True)
    return judged(term.data, count)
