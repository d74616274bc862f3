"""The calls that a book makes, the fields that it sets and the tags that it carries, with every place that does each."""

from collections import defaultdict
from typing import NamedTuple

from rulewright.check.places import QUIET
from rulewright.check.records import FIGHTER
from rulewright.program.maneuvers import Do, Offer
from rulewright.program.nodes import Call, Node
from rulewright.report.wiring import Owner, Part, Vertex, Wiring, field_of

TAGS = "tags"
"""Stands as the section of a deed that is to carry a tag."""
OUT = field_of(FIGHTER.name, "out")

WORTH_TELLING = 0.5
A_STEP_AWAY = 0.93
ONLY_DECIDES = 0.75
"""For a value that is tested, rather than passed on."""

_CALLERS_OF_A_BASE_RULE = 3


class Deed(NamedTuple):
    what: Owner
    """The rule, table or maneuver that is called, the field that is set, or the tag that is carried."""
    site: Vertex
    weight: float
    """How likely it is to be the event that the house rule is about, from 0 to about 1."""
    input: str = ""
    """The input of the call that the held value is passed to."""
    tag: str = ""
    """One within the call, which marks that same value."""


class Deeds:
    def __init__(self, wiring: Wiring) -> None:
        self.wiring = wiring
        parts = list(wiring.all_parts())
        actions = [part.effect.action for part in parts if part.effect]
        self.offered = {name for one in actions if isinstance(one, Offer) for name in one.maneuvers}
        effects = (
            one for entry in wiring.model["maneuvers"].values() for one in entry.entries("effects").values()
        )
        self.offered_tags = {word.text for effect in effects for word in effect.words("offer")}
        done = {one.maneuver for one in actions if isinstance(one, Do)} - self.offered
        self.starts = [part for part in parts if part.effect and part.owner.name not in done]
        """The effects of whatever is offered, triggered or left to the GM."""
        results = (part for part in parts if part.owner.section == "rules" and part.kind == "result")
        self.loose_rules = [part for part in results if not wiring.needed_by[part]]
        """The results of the rules that are only ever rolled on their own."""
        self.live = wiring.reached_from([*self.starts, *self.loose_rules])
        """What only policies and requirements work out is not."""
        self.played = wiring.reached_from(self.starts) if self.starts else self.live
        self.vital = set(wiring.fields_behind([OUT]))
        self.sites: dict[Owner, list[Vertex]] = defaultdict(list)
        for part in parts:
            is_an_entry = part.owner.section in ("rules", "maneuvers", "conditions")
            for site in (part, *part.nodes) if is_an_entry else ():
                if site in self.live and (what := self.done_at(site)) and what != part.owner:
                    self.sites[what].append(site)
        for tag, tagged in wiring.tagged.items():
            self.sites[Owner(TAGS, tag)] += tagged
        self._below: dict[Owner, set[Owner]] = {}

    def done_at(self, site: Vertex) -> Owner | None:
        if isinstance(site, Call):
            called = self.wiring.owner_of(site.rule)
            return called if called.section in ("rules", "tables") else None
        if not (isinstance(site, Part) and site.effect):
            return None
        action = site.effect.action
        return Owner("maneuvers", action.maneuver) if isinstance(action, Do) else self.wiring.field_set(site)

    def is_shared(self, what: Owner, site: Vertex) -> bool:
        """Whether another part does it too, in play."""
        part_of = self.wiring.part_of
        return any(other in self.played and part_of(other) is not part_of(site) for other in self.sites[what])

    def is_a_base_rule(self, owner: Owner) -> bool:
        return len({self.wiring.part_of(site).owner for site in self.sites[owner]}) >= _CALLERS_OF_A_BASE_RULE

    def throws(self, site: Vertex) -> bool:
        return isinstance(site, Call) and self.wiring.program.rules[site.rule].chance

    def fields_set(self, what: Owner) -> set[Owner]:
        """By a deed: its own field, or all that a maneuver sets, itself or through those that it does."""
        if what not in self._below:
            found, waiting = {what}, [what]
            while waiting:
                if (done := waiting.pop()).section == "maneuvers":
                    more = set(filter(None, map(self.done_at, self.wiring.effects(done.name)))) - found
                    found |= more
                    waiting += more
            self._below[what] = {one for one in found if one.section == "sheets"}
        return self._below[what]


def tags_on(part: Part) -> list[str]:
    return [tag for tag in part.tags if tag != QUIET]


def arguments_of(site: Vertex) -> dict[str, Node]:
    if isinstance(site, Call):
        return dict(site.arguments)
    action = site.effect.action if isinstance(site, Part) and site.effect else None
    return {name: given.node for name, given in action.arguments} if isinstance(action, Do) else {}
