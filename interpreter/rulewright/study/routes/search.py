"""Lists the places that do a hold's deeds too, and that can be come to without passing through any hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulewright.base.progress import worked
from rulewright.check.places import ON_JOINING, QUIET
from rulewright.report.changes import Difference
from rulewright.report.changes_report import Route, Seam
from rulewright.report.wiring import Owner, Part, Vertex, Wiring
from rulewright.study.routes.consequences import consequences_of
from rulewright.study.routes.deeds import TAGS, WORTH_TELLING, Deed, Deeds, arguments_of
from rulewright.study.routes.events import deeds_of_effect, deeds_of_maneuver
from rulewright.study.routes.holds import Hold, holds_of
from rulewright.study.routes.likeness import likeness
from rulewright.study.routes.sources import sources_of

_BESIDE_THE_BEST = 0.62
"""A route is left out if it is less likely than this share of the likeliest one from the same hold."""
_FEW = 7
_NOT_IN_PLAY, _OF_A_KIND = 0.8, 1.25
_VERBS = {"rules": "call", "tables": "look up", "maneuvers": "do", "sheets": "set", TAGS: "carry"}
_SEAMS = {"rules": "rule", "tables": "table", "maneuvers": "maneuver", "sheets": "field", TAGS: "tag"}


class _Found(NamedTuple):
    weight: float
    part: Part
    deed: Deed
    hold: Hold
    kind: str = ""
    """A tag that this maneuver has in common with the held one."""


def other_routes(before: Wiring, after: Wiring, found: Sequence[Difference]) -> list[Route]:
    """The likeliest first."""
    holds, seams = holds_of(before, after, found)
    return _Search(before, after, holds, seams).routes() if holds else []


def _deeds_of(deeds: Deeds, hold: Hold) -> Iterator[Deed]:
    if hold.part is None:
        yield from deeds_of_maneuver(deeds, hold.owner, hold.words)
    elif hold.part.effect:
        yield from deeds_of_effect(deeds, hold.part, hold.words)
    elif hold.part in deeds.live:
        yield from (*sources_of(deeds, hold.part), *consequences_of(deeds, hold.part))


class _Search:
    def __init__(self, before: Wiring, after: Wiring, holds: list[Hold], seams: set[str]) -> None:
        self._wiring = before
        self._after = after
        self._deeds = deeds = Deeds(before)
        held = {hold.owner for hold in holds if hold.kind == "maneuver"}
        adjusted = {hold.owner for hold in holds if hold.kind == "value" and hold.owner.section == "rules"}
        self._done: list[tuple[Hold, list[Deed]]] = []
        for hold in holds:
            # A caller's step may hand a changed rule something new, which its other callers then lack.
            reached = held | ({hold.owner} if hold.kind == "value" else adjusted)
            done = (one for one in _deeds_of(deeds, hold) if one.what not in reached)
            self._done.append((hold, [one for one in done if not _is_at_a_seam(one, seams)]))
            worked("looking for other routes", 2_000)
        values = [hold.part for hold in holds if hold.part and hold.kind == "value"]
        onward = [deed for hold, done in self._done if hold.kind == "value" for deed in done]
        self._decided = {deed.site for deed in onward if isinstance(deed.site, Part)}
        self._fed = self._fed_by(values)
        self._feeding = before.reached_from(
            argument
            for part in values
            if part.kind == "inputs"
            for site in deeds.sites[part.owner]
            if (argument := arguments_of(site).get(part.name))
        )
        """What is worked out on the way to a held input."""
        # A trigger does not alter the values within its maneuver, so their routes are sought with only them closed.
        closed: list[Vertex] = [*values]
        closed += (deed.site for deed in onward if deed.input and deeds.is_shared(deed.what, deed.site))
        closed += (deed.site for deed in onward if deed.what.section == TAGS)
        self._left_of_values = before.reached_from([*deeds.starts, *deeds.loose_rules], closed)
        for hold in holds:
            closed += [hold.part] if hold.part else before.effects(hold.owner.name)
        self._left_of_effects = before.reached_from(deeds.starts, closed)

    def _fed_by(self, values: list[Part]) -> set[Vertex]:
        """All that is worked out from the held values, with each input to which every caller passes one."""
        wiring, starts = self._wiring, list(values)
        inputs = [
            part for part in wiring.all_parts() if part.kind == "inputs" and self._deeds.sites.get(part.owner)
        ]
        while True:
            fed = wiring.resting_on(starts)
            more = [
                part
                for part in inputs
                if part not in fed
                and all(arguments_of(site).get(part.name) in fed for site in self._deeds.sites[part.owner])
            ]
            if not more:
                return fed
            starts += more

    def _left(self, hold: Hold) -> set[Vertex]:
        return self._left_of_values if hold.kind == "value" else self._left_of_effects

    def routes(self) -> list[Route]:
        by_owner: dict[Owner, list[_Found]] = defaultdict(list)
        for hold, done in self._done:
            found = self._of_a_kind(hold, [one for deed in done for one in self._like(hold, deed)])
            least = max([WORTH_TELLING, *(one.weight * _BESIDE_THE_BEST for one in found)])
            worked("looking for other routes", 50 * len(found))
            sizes = Counter(one.deed for one in found)
            for one in found:
                # Where the value is passed on to be suffered, the one or two others that do so are always news.
                is_onward = one.deed.input and sizes[one.deed] <= 2 and not self._deeds.throws(one.deed.site)
                if one.weight >= (WORTH_TELLING if is_onward else least):
                    by_owner[one.part.owner].append(one)

        def weight(found: list[_Found]) -> float:
            """Each further deed that it has in common counts for a little."""
            return max(one.weight for one in found) + 0.02 * min(len({one.deed.what for one in found}), 4)

        ranked = sorted(by_owner.values(), key=weight, reverse=True)
        return self._without_echoes([self._route(max(found, key=lambda one: one.weight)) for found in ranked])

    def _without_echoes(self, routes: list[Route]) -> list[Route]:
        """In a long list, a rule is no news if it only serves routes like it, or maneuvers that are named already."""
        kept: list[Route] = []
        for route in routes:
            sites = self._deeds.sites[Owner(route.section, route.name)]
            callers = {self._wiring.part_of(site).owner.name for site in sites}
            alike = {one.name for one in routes if one.what == route.what}
            named = {name for one in kept if one.what != route.what for name in (one.name, *one.used_by)}
            is_echo = route.used_by and (callers <= alike or named.issuperset(route.used_by))
            if not (len(routes) > _FEW and route.section == "rules" and is_echo):
                kept.append(route)
        return kept

    def _like(self, hold: Hold, deed: Deed) -> Iterator[_Found]:
        sites = [site for site in self._deeds.sites[deed.what] if self._is_other(site, hold, deed)]
        alike = [likeness(self._wiring, deed, site, hold.words) for site in sites]
        # Where no call is much like the held one, the least unlike are still the routes.
        scale = 1.0 if deed.what.section == "sheets" else min(max(alike, default=1.0), 1.0)
        for site, share in zip(sites, alike, strict=True):
            part = self._wiring.part_of(site)
            share *= 1.0 if site in self._deeds.played else _NOT_IN_PLAY
            yield _Found(hold.weight * deed.weight * share / scale, part, deed, hold)

    def _is_other(self, site: Vertex, hold: Hold, deed: Deed) -> bool:
        owner, ours = self._wiring.part_of(site).owner, self._wiring.part_of(deed.site).owner
        passed = site if deed.what.section == TAGS else arguments_of(site).get(deed.input)
        is_feeding = deed.what.section == TAGS and site in self._feeding
        is_held = is_feeding or passed in self._fed or site in self._decided or site not in self._left(hold)
        return (
            not is_held and owner not in (hold.owner, ours) and owner.name in self._after.model[owner.section]
        )

    def _of_a_kind(self, hold: Hold, found: list[_Found]) -> list[_Found]:
        """Where most maneuvers that share a tag with the held one are routes, the book has named that kind of event."""
        maneuvers, routes = self._wiring.model["maneuvers"], {one.part.owner.name for one in found}
        for tag in maneuvers[hold.owner.name].tags if hold.kind == "maneuver" else ():
            kin = {name for name, entry in maneuvers.items() if tag in entry.tags} - {hold.owner.name}
            if tag not in (QUIET, ON_JOINING, *self._deeds.offered_tags) and 2 * len(kin & routes) > len(kin):
                return [
                    one._replace(weight=one.weight * _OF_A_KIND, kind=tag)
                    if one.part.owner.name in kin
                    else one
                    for one in found
                ]
        return found

    def _route(self, found: _Found) -> Route:
        _, part, deed, hold, kind = found
        seam = Seam("tag", deed.tag) if deed.tag else Seam(_SEAMS[deed.what.section], deed.what.name)
        if seam.kind == "rule":
            value = self._wiring.part(deed.what, deed.input or "result", "inputs", "result")
            is_plain = value and value.type and not value.type.is_record
            seam = Seam("step", value.path) if value and is_plain else seam
        return Route(
            name=part.owner.name,
            section=part.owner.section,
            part=part.name,
            verb=_VERBS[deed.what.section],
            what=deed.what.name,
            like=self._wiring.part_of(deed.site).path,
            hold=hold.part.path if hold.part else hold.owner.name,
            used_by=self._used_by(part, self._left(hold)),
            seam=Seam("maneuvers", kind) if kind and deed.what.section != "sheets" else seam,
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


def _is_at_a_seam(deed: Deed, seams: set[str]) -> bool:
    return deed.tag in seams or (deed.what.section in (TAGS, "sheets") and deed.what.name in seams)
