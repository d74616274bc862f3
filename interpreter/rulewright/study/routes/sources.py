"""Follows a held value back, to the nearest calls and tags that it comes from."""

from collections.abc import Iterator

from rulewright.program.nodes import Call, If, Switch
from rulewright.report.wiring import Owner, Part, Vertex
from rulewright.study.routes.deeds import A_STEP_AWAY, TAGS, WORTH_TELLING, Deed, Deeds, tags_on
from rulewright.values.types import BOOLEAN, Type

A_TAG = 1.42
"""A book's own word that two steps are the same event outweighs a call that they merely share."""


def sources_of(deeds: Deeds, start: Part, weight: float = 1.0) -> Iterator[Deed]:
    """It goes on into a rule that nothing else calls."""
    wiring, type = deeds.wiring, start.type
    is_base = deeds.is_a_base_rule(start.owner) and start.owner.section == "rules"
    # Each with whether no tag has been met on the way.
    waiting: list[tuple[Vertex, float, bool]] = [(start, weight, True)]
    seen: set[Vertex] = set()
    for vertex, weight, is_untagged in waiting:
        if vertex in seen or weight < WORTH_TELLING:
            continue
        seen.add(vertex)
        following = list(wiring.needs(vertex))
        if isinstance(vertex, Part):
            if is_untagged and vertex.type == type:
                yield from (Deed(Owner(TAGS, tag), vertex, A_TAG * weight) for tag in tags_on(vertex))
            is_untagged &= not tags_on(vertex)
            weight *= 1 if vertex is start or vertex.kind == "result" else A_STEP_AWAY
        elif isinstance(vertex, Call):
            what = deeds.done_at(vertex)
            if what:
                is_own = wiring.home[vertex] is start and vertex.type == type and what.section == "rules"
                share = 1 if deeds.throws(vertex) else 0.9 if is_own and not is_base else 0.5
                yield Deed(what, vertex, weight * share, tag=_last_tag(deeds, what, type))
            following = (
                following[len(vertex.arguments) :] if what and not deeds.is_shared(what, vertex) else []
            )
            weight *= A_STEP_AWAY
        elif isinstance(vertex, If | Switch) and vertex.type != BOOLEAN:
            following = following[1:]
        # What a modifier of the game adds is no part of the event.
        waiting += [(one, weight, is_untagged) for one in following if one not in wiring.modifier_of]


def rolls_in(deeds: Deeds, part: Part, weight: float) -> Iterator[Deed]:
    return (deed for deed in sources_of(deeds, part, weight) if deeds.throws(deed.site))


def _last_tag(deeds: Deeds, rule: Owner, type: Type | None) -> str:
    """Slots come after those that they need, so this is the nearest to the result."""
    tags = [tag for part in deeds.wiring.parts[rule] if part.type == type for tag in tags_on(part)]
    return tags[-1] if tags else ""
