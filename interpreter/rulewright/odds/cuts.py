"""Cuts a loop's pass after a draw, so that the states which it leads to merge before the next is made.

Two draws of ten values each then make twenty moves from a state, and not a hundred.
"""

from collections.abc import Callable

from rulewright.odds.terms import Term, applied, const, hoisted, next_state, surely_within, within


def cut_short(root: Term, rest_of_pass: Callable[[Term, int], object]) -> Term:
    """The first part of the pass. It leads to a state that holds the rest of the pass, and then its arguments."""
    terms = within(root)
    draws = [term for term in terms if term.kind == "draw"]
    if len(draws) < 2 or root.loops:
        return root
    inputs = len({term.data for term in terms if term.kind == "param" and term.is_whole})
    for draw in surely_within(root):
        if draw.kind == "draw" and draw.safe and not any(part.chance for part in draw.parts):
            arguments: list[Term] = []
            rest = hoisted(root, arguments, early=_decided_by(draw, terms))
            # Unless the draw has gone into an input, there would be as many states as there had been moves.
            if sum([part.is_whole or part is draw for part in _distinct(arguments)]) <= inputs:
                return applied(
                    next_state, root.span, const(rest_of_pass(rest, len(arguments)), root.span), *arguments
                )
    return root


def _distinct(arguments: list[Term]) -> list[Term]:
    return list({term.data if term.kind == "param" else term: term for term in arguments}.values())


def _decided_by(draw: Term, terms: list[Term]) -> set[Term]:
    known: dict[Term, bool] = {draw: True}

    def is_known(term: Term) -> bool:
        if term not in known:
            known[term] = not term.chance or (term.kind != "draw" and all(map(is_known, term.parts)))
        return known[term]

    return {term for term in terms if term.chance and term.safe and is_known(term)}
