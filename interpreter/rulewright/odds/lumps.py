"""Draws as one number those that a rule only ever reads through the same sum.

Of `aim - needed` and `needed - base`, where `needed` is `base + extra`, only `aim - base` and `extra` matter.
"""

from collections import defaultdict
from collections.abc import Iterable

from rulewright.odds.terms import Bits, Term, applied, const, slot, within
from rulewright.program import operations as ops

Form = dict[Term, int]
"""A sum: how many times each term counts in it."""


def _is_sum(term: Term) -> bool:
    if term.kind == "slot":
        return _is_sum(term.parts[0])
    return term.chance and term.applies(ops.add, ops.subtract, ops.negate) and _are_whole(term.parts)


def _are_whole(terms: Iterable[Term]) -> bool:
    return all(term.is_whole for term in terms)


def _total(form: Iterable[tuple[Term, int]], like: Term) -> Term:
    total = None
    for term, times in form:
        for _ in range(abs(times)):
            operation = ops.add if times > 0 else ops.subtract
            is_first = total is None and times > 0
            total = (
                term
                if is_first
                else applied(operation, like.span, total or const(0, like.span), term, is_whole=True)
            )
    return total or const(0, like.span)


class _Sums:
    def __init__(self, bits: Bits) -> None:
        self._bits = bits
        self._of_slots: dict[Term, Form] = {}
        self.cancels = False
        self.is_plain = True
        """False where writing the sums out would skip a term that may fail, or repeat one very often."""

    def form(self, term: Term, *, is_kept: bool = False) -> Form:
        """What a slot adds up `is_kept`, to be the same for each of its readers."""
        if not _is_sum(term):
            return {slot(self._bits, term) if is_kept and term.chance and term.kind != "slot" else term: 1}
        if term.kind == "slot":
            if term not in self._of_slots:
                self._of_slots[term] = self.form(term.parts[0], is_kept=True)
            return self._of_slots[term]
        form: Form = {}
        for at, part in enumerate(term.parts):
            sign = -1 if term.data is ops.negate or (at and term.data is ops.subtract) else 1
            for one, times in self.form(part, is_kept=is_kept).items():
                self.is_plain &= not (one.fresh and one in form)
                form[one] = form.get(one, 0) + sign * times
        self.is_plain &= all(abs(times) < 4 and (times or one.safe) for one, times in form.items())
        self.cancels |= not all(form.values())
        return {one: times for one, times in form.items() if times}


def lumped(root: Term, bits: Bits) -> Term:
    sums, forms = _Sums(bits), dict[Term, Form]()

    def parts_of(term: Term) -> tuple[Term, ...]:
        if _is_sum(term):
            forms[term] = sums.form(term)
            return tuple(forms[term])
        return term.parts

    terms = within(root, parts_of=parts_of)
    read_bare = {part for term in terms if term not in forms for part in term.parts}
    uses: dict[Term, list[tuple[Term, int]]] = defaultdict(list)
    for reader, form in forms.items():
        for term, times in form.items():
            if term.kind == "slot" and term.parts[0].fresh and term not in read_bare:
                uses[term].append((reader, times))
    alike: dict[object, Form] = defaultdict(dict)
    for term, where in uses.items():
        sign = 1 if where[0][1] > 0 else -1
        alike[tuple([(reader, sign * times) for reader, times in where])][term] = sign
    lumps = [members for members in alike.values() if len(members) > 1]
    gains = sums.cancels or any(len(uses[next(iter(members))]) > 1 for members in lumps)
    if not (gains and sums.is_plain):
        return root
    # The first of a lump stands for all of it.
    firsts = {next(iter(members)): members for members in lumps}
    others = {term for members in lumps for term in members} - firsts.keys()
    done: dict[Term, Term] = {}
    written: dict[object, Term] = {}

    def visit(term: Term) -> Term:
        if term.chance and term not in done:
            if term in firsts:
                bodies = [
                    (visit(one.parts[0]), sign * firsts[term][term]) for one, sign in firsts[term].items()
                ]
                done[term] = slot(bits, _total(bodies, term))
            else:
                done[term] = written_out(term) if term in forms else term.rebuilt(visit)
        return done.get(term, term)

    def written_out(reader: Term) -> Term:
        form = [(visit(term), times) for term, times in forms[reader].items() if term not in others]
        total, varying = _total(form, reader), [term for term, _ in form if term.chance]
        # As a slot it can be filled early, so that states need not keep the draws that it adds up.
        is_of_draws = len(varying) > 1 and all(
            term.kind == "slot" and term.parts[0].fresh for term in varying
        )
        return (
            written.setdefault(frozenset(form), slot(bits, total))
            if is_of_draws and not total.free
            else total
        )

    return visit(root)
