"""Takes the branches that the arguments decide before anything is planned.

A rule full of modifiers that do not apply is then planned as though it had none: its steps share fewer dice,
and less has to be kept.
"""

from collections.abc import Mapping

from rulewright.odds.terms import Term, chances_within, const
from rulewright.program import operations as ops


def switches_of(root: Term) -> list[Term]:
    """The tests that can be worked out beforehand, and decide whether some chance matters."""
    branchings = [term for term in chances_within(root) if term.kind == "if"]
    # A loop comes to every way of its pass, so it pays to plan them apart only if they need other dice.
    waiting = [term.parts[0] for term in branchings if not root.lasts or term.lasts or _dice_differ(term)]
    found: dict[Term, None] = {}
    seen = set()
    while waiting:
        test = waiting.pop()
        if test not in seen:
            seen.add(test)
            if test.is_settled and test.safe:
                found[test] = None
            elif test.kind in ("if", "slot"):
                waiting += test.parts
    return [test for test in found if test.kind != "const"]


def _dice_differ(branching: Term) -> bool:
    test, then, otherwise = branching.parts
    return test.chance or then.fresh or otherwise.fresh or then.slots != otherwise.slots


def decided(root: Term, values: Mapping[Term, bool]) -> Term:
    done = {test: Term("const", value, (), test.span) for test, value in values.items()}

    def visit(term: Term) -> Term:
        if not term.parts and term not in done:
            return term
        if term not in done:
            if term.kind == "if" and (test := visit(term.parts[0])).kind == "const":
                done[term] = visit(term.parts[1 if test.data else 2])
            else:
                new = term.with_parts(tuple([visit(part) for part in term.parts]))
                is_alias = new.kind == "slot" and new.parts[0].kind in ("const", "param", "slot")
                if new.applies(ops.invert) and new.parts[0].kind == "const":
                    new = const(not new.parts[0].data, new.span)
                done[term] = new.parts[0] if is_alias else new
        return done[term]

    return visit(root)
