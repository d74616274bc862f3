"""Tells which terms hold a list of dice."""

from rulewright.odds.patterns import seen_through
from rulewright.odds.terms import Term, within
from rulewright.program import operations as ops

_SEVERAL = 4

MAKING_LISTS = {
    ops.faces, ops.keep, ops.add_rolls, ops.rising, ops.highest, ops.lowest, ops.first_few, ops.join,
    ops.without, ops.remaining,
}  # fmt: skip


def gives_list(term: Term) -> bool:
    """Whether its value is, or holds, a roll or a list that may be made of dice."""
    term = seen_through(term)
    if term.is_whole:
        return False
    if term.kind in ("draw", "call"):
        return gives_list(root) if (root := getattr(term.data, "root", None)) else term.kind == "call"
    if term.kind in ("if", "switch"):
        return any(map(gives_list, term.parts[1:]))
    if term.applies(ops.gather, ops.last, ops.field):
        return lists_rolls(term) or any(map(gives_list, term.parts))
    return term.kind in ("throw", "each") or (term.kind == "apply" and term.data in MAKING_LISTS)


def lists_rolls(term: Term) -> bool:
    """Whether it is a list or a record of several plain rolls."""
    if not (term.applies(ops.gather) and term.safe and len(term.parts) >= _SEVERAL):
        return False
    rolls = map(seen_through, term.parts)
    return all(roll.is_whole and roll.fresh and not (roll.slots or reads_faces(roll)) for roll in rolls)


def reads_faces(root: Term) -> bool:
    """Itself, or by way of what it draws from."""
    return any(
        term.applies(ops.faces)
        or (term.kind == "draw" and hasattr(term.data, "root") and reads_faces(term.data.root))
        for term in within(root)
    )
