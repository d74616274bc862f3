"""Sets apart whatever shares no dice with the rest, to be solved on its own and remembered."""

from collections.abc import Callable
from functools import reduce
from operator import and_

from rulewright.odds.patterns import is_dice, seen_through
from rulewright.odds.terms import Bits, Term, applied, const, next_state, slot
from rulewright.program import operations as ops

_ARITHMETIC = (ops.add, ops.subtract, ops.smaller, ops.larger)


def separated(root: Term, apart: Callable[[Term], Term]) -> Term:
    """Replaces independent terms with what `apart` gives, and writes out the slots that have one reader."""
    done: dict[tuple[Term, int, bool], Term] = {}
    shared: dict[Term, Term] = {}
    drawn: dict[Term, Term] = {}

    def visit(term: Term, outside: int, is_all: bool) -> Term:
        """`outside` has the slots that may be needed apart from this term; `is_all`, that nothing else varies."""
        if not term.chance:
            return term
        if term.kind == "lasting" or (term.kind == "slot" and outside & term.data):
            if term not in shared:
                shared[term] = term.with_parts((visit(term.parts[0], _reached_without(root, term), False),))
            return shared[term]
        if term.kind == "slot":
            return visit(term.parts[0], outside, is_all)
        outside &= term.slots
        if not (outside or is_all or term.lasts or _gains_nothing(term)):
            if term not in drawn:
                drawn[term] = apart(term)
            return drawn[term]
        if (term, outside, is_all) not in done:
            parts = []
            for at, part in enumerate(term.parts):
                if part.chance:
                    beside, is_alone = _beside(term, at)
                    part = visit(part, outside | beside, is_all and is_alone)
                parts.append(part)
            done[term, outside, is_all] = term.with_parts(tuple(parts))
        return done[term, outside, is_all]

    return visit(root, 0, not root.lasts)


def _beside(term: Term, at: int) -> tuple[int, bool]:
    """The slots that the other parts may need when this one is worked out, and whether they are all fixed."""
    if term.kind == "each" and at:
        return term.slots, False
    if term.kind in ("if", "switch") and at:
        return term.parts[0].slots, False
    slots, is_alone = 0, True
    for other, part in enumerate(term.parts):
        if other != at:
            slots |= part.slots
            is_alone &= not (part.chance or part.varies)
    return slots, is_alone


def _reached_without(root: Term, left_out: Term) -> int:
    slots, seen, waiting = 0, {left_out}, [] if root is left_out else [root]
    while waiting:
        term = waiting.pop()
        slots |= term.data if term.kind in ("slot", "lasting") else 0
        for part in term.parts:
            if not part.slots & left_out.data:
                slots |= part.slots
            elif part not in seen:
                seen.add(part)
                waiting.append(part)
    return slots


def _gains_nothing(term: Term) -> bool:
    """Whether it is remembered anyway, merges no outcomes, or is best seen together with what reads it."""
    with_chance = [part for part in term.parts if part.chance]
    if term.kind == "each" or is_dice(term) or not with_chance:
        return True
    if len(with_chance) > 1 or term.kind != "apply":
        return False
    if term.data is ops.total:
        return with_chance[0].kind == "throw" and not with_chance[0].parts[0].chance
    return term.data in (ops.add, ops.subtract, ops.gather, ops.add_pools)


def with_joint_updates(root: Term, bits: Bits) -> Term:
    """In `{a: a - x, b: b - y}`, the pair of x and y often depends on far less than a and b, so it is set apart."""
    if not root.applies(next_state):
        return root
    found: dict[Term, Term] = {}
    for part in root.parts:
        _around_core(part, lambda core: found.setdefault(core, core))
    cores = list(found)
    if len(cores) < 2 or any(core.lasts for core in cores):
        return root
    if (
        all(seen_through(core).applies(ops.field) for core in cores)
        and len({seen_through(core).parts[0] for core in cores}) == 1
    ):
        return root
    if not reduce(and_, [core.slots for core in cores]):
        return root
    joint = slot(bits, applied(ops.gather, root.span, *cores))

    def field(core: Term) -> Term:
        position = const(cores.index(core), core.span)
        return applied(ops.field, core.span, joint, position, is_whole=core.is_whole)

    return root.rebuilt(lambda part: _around_core(part, field))


def _around_core(term: Term, change: Callable[[Term], Term]) -> Term:
    """Changes what is left of a term once the plain arithmetic around its chance is peeled off."""
    inner = seen_through(term)
    if not term.chance:
        return term
    if inner.applies(*_ARITHMETIC) and sum([part.chance for part in inner.parts]) == 1:
        return inner.with_parts(tuple([_around_core(part, change) for part in inner.parts]))
    return change(term)
