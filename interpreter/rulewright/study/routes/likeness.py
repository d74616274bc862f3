"""How alike two places are that do the same deed. 1 is ordinary, and 0 is no route at all."""

from rulewright.program import operations as ops
from rulewright.program.maneuvers import OLD_VALUE, End, Give, Set
from rulewright.program.nodes import Apply, Const, Node, Var
from rulewright.report.wiring import Part, Vertex, Wiring
from rulewright.study.routes.deeds import Deed, arguments_of

_UNLIKE, _ALIKE = 0.75, 1.2


def likeness(wiring: Wiring, deed: Deed, site: Vertex, words: frozenset[str]) -> float:
    if deed.what.section == "sheets":
        assert isinstance(site, Part) and isinstance(deed.site, Part)
        return _of_effects(wiring, deed.site, site, words)
    ours, theirs = arguments_of(deed.site), arguments_of(site)
    # A call that leaves out the input which the held value goes into is about something else.
    found = _UNLIKE if deed.input and deed.input not in theirs else 1.0
    for name in sorted(ours.keys() | theirs.keys()):
        one, other = ours.get(name), theirs.get(name)
        if any(isinstance(node, Const) and node.type.kind == "ladder" for node in (one, other)):
            # A word that is written into a call says what the call is for.
            is_same = isinstance(one, Const) and isinstance(other, Const) and one.value == other.value
            is_open = any(node and not isinstance(node, Const) for node in (one, other))
            found *= _ALIKE if is_same else 1.0 if is_open else _UNLIKE
        elif one and other and (read := wiring.field_read(one)):
            found *= 1.1 if read == wiring.field_read(other) else 1.0
    return min(max(found, _UNLIKE), _ALIKE)


def _of_effects(wiring: Wiring, ours: Part, theirs: Part, words: frozenset[str]) -> float:
    """Healing sets the same field as harm, and is no route to it."""
    (way, word), (other_way, other_word) = _way(wiring, ours), _way(wiring, theirs)
    way, other_way = way or _way_beside(wiring, ours), other_way or _way_beside(wiring, theirs)
    if way * other_way < 0:
        return 0.0
    if other_word and (other_word == word or other_word in words):
        return 1.1 if other_way > 0 or other_word == word else _UNLIKE
    if way:
        return 1.0 if other_way else 0.65 if way > 0 else 0.0
    return 0.9 if other_way >= 0 else _UNLIKE


def _way_beside(wiring: Wiring, part: Part) -> int:
    """A maneuver that sets one word or another, by the case, goes the same way in each."""
    beside = (one for one in wiring.parts[part.owner] if wiring.field_set(one) == wiring.field_set(part))
    return next((way for way, word in (_way(wiring, one) for one in beside) if way and word), 0)


def _way(wiring: Wiring, part: Part) -> tuple[int, str]:
    """Whether an effect raises its field (1) or lowers it (-1), if that is plain; and the word that it sets."""
    action = part.effect and part.effect.action
    if not isinstance(action, Set):
        return isinstance(action, Give) - isinstance(action, End), ""
    node = action.value.node
    # The field's own bounds are wrapped round the new value.
    while isinstance(node, Apply) and node.operation in (ops.larger, ops.smaller):
        if _is_old(node.arguments[0]):
            return 1 if node.operation is ops.larger else -1, ""
        node = node.arguments[0]
    if isinstance(node, Const) and node.type.kind == "ladder":
        words = wiring.program.ladders[node.type.name]
        return (node.value == len(words) - 1) - (node.value == 0), words[node.value]
    if isinstance(node, Const):
        return (node.value is True) - (not node.value), ""
    if isinstance(node, Apply) and node.arguments and _is_old(node.arguments[0]):
        if node.operation is ops.shift and isinstance(by := node.arguments[1], Const):
            return 1 if by.value > 0 else -1, ""
        raises = node.operation in (ops.add, ops.join, ops.add_pools)
        return raises - (node.operation in (ops.subtract, ops.without, ops.subtract_pools)), ""
    return 0, ""


def _is_old(node: Node) -> bool:
    return isinstance(node, Var) and node.name == OLD_VALUE
