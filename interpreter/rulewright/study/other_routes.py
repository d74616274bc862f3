"""The rules and maneuvers that do the same as something that a house rule has taken hold of, and that it leaves alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulewright.base.progress import worked
from rulewright.check.places import QUIET
from rulewright.program import operations as ops
from rulewright.program.maneuvers import OLD_VALUE, End, Give, Set
from rulewright.program.nodes import Apply, Const, Node, Var
from rulewright.report.changes import Difference
from rulewright.report.changes_report import Route, Seam
from rulewright.report.wiring import Owner, Part, Vertex, Wiring
from rulewright.study.deeds import TAGS, WORTH_TELLING, Deed, Deeds, arguments_of
from rulewright.study.holds import Hold, holds_of

_BESIDE_THE_BEST = 0.62
"""A route is left out if it is less likely than this share of the likeliest one from the same hold."""
_VERBS = {"rules": "call", "tables": "look up", "maneuvers": "do", "sheets": "set", TAGS: "carry"}
_SEAMS = {"rules": "rule", "tables": "table", "maneuvers": "maneuver", "sheets": "field", TAGS: "tag"}


class _Found(NamedTuple):
    weight: float
    part: Part
    deed: Deed
    hold: Hold
    left: set[Vertex]


def other_routes(before: Wiring, after: Wiring, found: Sequence[Difference]) -> list[Route]:
    """The likeliest first."""
    holds, seams = holds_of(before, after, found)
    return _Search(before, after, holds, seams).routes() if holds else []


class _Search:
    def __init__(self, before: Wiring, after: Wiring, holds: list[Hold], seams: set[str]) -> None:
        self._wiring = before
        self._after = after
        self._deeds = deeds = Deeds(before)
        self._done: list[tuple[Hold, list[Deed]]] = []
        held = {hold.owner for hold in holds if hold.kind == "maneuver"}
        for hold in holds:
            done = [one for one in deeds.of(hold) if one.what.name not in seams and one.what not in held]
            self._done.append((hold, done))
            worked("looking for other routes", 2_000)
        # A route is one that can be come to without passing through anything that is held. A trigger does not
        # alter the values within its maneuver, so the routes of a value are sought with only the values closed.
        values = [(hold, done) for hold, done in self._done if hold.kind == "value"]
        closed: list[Vertex] = [hold.part for hold, _ in values if hold.part]
        closed += [
            deed.site for _, done in values for deed in done if deed.input or deed.what.section == TAGS
        ]
        self._touched = {deed.site for _, done in values for deed in done if isinstance(deed.site, Part)}
        """The effects that a held value already decides."""
        self._fed = before.resting_on(hold.part for hold, _ in values if hold.part)
        self._played = before.reached_from(deeds.starts, closed)
        self._left_of_values = self._played | before.reached_from(deeds.loose_rules, closed)
        for hold in holds:
            closed += [hold.part] if hold.part else before.effects(hold.owner.name)
        self._left_of_effects = before.reached_from(deeds.starts, closed)

    def routes(self) -> list[Route]:
        by_owner: dict[Owner, list[_Found]] = defaultdict(list)
        for hold, done in self._done:
            found = [one for deed in done for one in self._like(hold, deed)]
            least = max([WORTH_TELLING, *(one.weight * _BESIDE_THE_BEST for one in found)])
            for one in found:
                if one.weight >= least:
                    by_owner[one.part.owner].append(one)

        def weight(found: list[_Found]) -> float:
            """Each further deed that it has in common counts for a little."""
            return max(one.weight for one in found) + 0.02 * min(len({one.deed.what for one in found}), 4)

        ranked = sorted(by_owner.values(), key=weight, reverse=True)
        return [self._route(max(found, key=lambda one: one.weight)) for found in ranked]

    def _like(self, hold: Hold, deed: Deed) -> Iterator[_Found]:
        left = self._left_of_values if hold.kind == "value" else self._left_of_effects
        sites = [
            site for site in self._deeds.sites[deed.what] if site in left and self._is_other(site, hold, deed)
        ]
        likeness = [self._likeness(deed, site, hold) for site in sites]
        # Where no call is much like the held one, the least unlike are still the routes.
        scale = 1.0 if deed.what.section == "sheets" else min(max(likeness, default=1.0), 1.0)
        for site, alike in zip(sites, likeness, strict=True):
            weight = hold.weight * deed.weight * alike / scale
            is_played = site in self._played or not self._deeds.starts
            yield _Found(weight if is_played else 0.85 * weight, self._wiring.part_of(site), deed, hold, left)

    def _is_other(self, site: Vertex, hold: Hold, deed: Deed) -> bool:
        owner = self._wiring.part_of(site).owner
        if owner in (hold.owner, self._wiring.part_of(deed.site).owner):
            return False
        is_fed = arguments_of(site).get(deed.input) in self._fed or (
            deed.what.section == TAGS and site in self._fed
        )
        return not is_fed and site not in self._touched and owner.name in self._after.model[owner.section]

    def _likeness(self, deed: Deed, site: Vertex, hold: Hold) -> float:
        if deed.what.section == "sheets":
            assert isinstance(site, Part) and isinstance(deed.site, Part)
            return self._likeness_of_effects(deed.site, site, hold)
        ours, theirs = arguments_of(deed.site), arguments_of(site)
        # A call that leaves out the input which the held value goes into is about something else.
        likeness = 0.7 if deed.input and deed.input not in theirs else 1.0
        for name in sorted(ours.keys() | theirs.keys()):
            one, other = ours.get(name), theirs.get(name)
            if any(isinstance(node, Const) and node.type.kind == "ladder" for node in (one, other)):
                # A word that is written into a call says what the call is for.
                is_same = isinstance(one, Const) and isinstance(other, Const) and one.value == other.value
                is_open = any(node and not isinstance(node, Const) for node in (one, other))
                likeness *= 1.2 if is_same else 1.0 if is_open else 0.7
            elif one and other and (read := self._wiring.field_read(one)):
                likeness *= 1.1 if read == self._wiring.field_read(other) else 1.0
        return min(max(likeness, 0.7), 1.2)

    def _likeness_of_effects(self, ours: Part, theirs: Part, hold: Hold) -> float:
        """Healing sets the same field as harm, and is no route to it."""
        (way, word), (other_way, other_word) = self._way(ours), self._way(theirs)
        if way * other_way < 0:
            return 0.0
        if other_word and (other_word == word or other_word in hold.words):
            return 1.1 if other_way or other_word == word else 0.8
        if way:
            return 1.0 if other_way else 0.65
        return 0.9 if other_way >= 0 else 0.75

    def _way(self, part: Part) -> tuple[int, str]:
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
            words = self._wiring.program.ladders[node.type.name]
            return (node.value == len(words) - 1) - (node.value == 0), words[node.value]
        if isinstance(node, Const):
            return (node.value is True) - (not node.value), ""
        if isinstance(node, Apply) and node.arguments and _is_old(node.arguments[0]):
            if node.operation is ops.shift and isinstance(by := node.arguments[1], Const):
                return 1 if by.value > 0 else -1, ""
            raises = node.operation in (ops.add, ops.join, ops.add_pools)
            return raises - (node.operation in (ops.subtract, ops.without, ops.subtract_pools)), ""
        return 0, ""

    def _route(self, found: _Found) -> Route:
        part, what, hold = found.part, found.deed.what, found.hold
        like = self._wiring.part_of(found.deed.site)
        return Route(
            part.owner.name,
            part.owner.section,
            part.name,
            _VERBS[what.section],
            what.name,
            like.path,
            hold.part.path if hold.part else hold.owner.name,
            self._used_by(part, found.left),
            self._seam(found.deed),
        )

    def _used_by(self, part: Part, left: set[Vertex]) -> tuple[str, ...]:
        """For a rule or a quiet maneuver, which a GM may never have met: the nearest maneuvers that come to it."""
        wiring = self._wiring
        found: dict[str, None] = {}
        waiting: list[Vertex] = [part]
        seen = set(waiting)
        for vertex in waiting:
            owner = wiring.part_of(vertex).owner
            if owner.section == "maneuvers" and not wiring.program.maneuvers[owner.name].quiet:
                found[owner.name] = None
            else:
                users = [user for user in wiring.needed_by[vertex] if user in left and user not in seen]
                seen.update(users)
                waiting += users
        return tuple(name for name in found if name != part.owner.name)

    def _seam(self, deed: Deed) -> Seam:
        given = self._wiring.part(deed.what, deed.input, "inputs")
        tags = [tag for tag in (given.tags if given else ()) if tag != QUIET]
        if tags:
            return Seam("tag", tags[0])
        return Seam(_SEAMS[deed.what.section], deed.what.name)


def _is_old(node: Node) -> bool:
    return isinstance(node, Var) and node.name == OLD_VALUE
