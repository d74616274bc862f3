"""What the book does where a house rule has taken hold of it: the calls that it makes, and the fields that it sets.

Each is weighed by how likely it is to be the event that the house rule is about, from 0 to about 1.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from rulewright.check.places import QUIET
from rulewright.check.records import FIGHTER
from rulewright.program import operations as ops
from rulewright.program.maneuvers import Do, Offer, Set, WorkOut
from rulewright.program.nodes import Apply, Call, Each, If, Node, Switch
from rulewright.report.wiring import Owner, Part, Vertex, Wiring, field_of
from rulewright.study.holds import Hold
from rulewright.values.types import BOOLEAN

WORTH_TELLING = 0.5
TAGS = "tags"
"""Stands as the section of a deed that is to carry a tag."""

_A_STEP_AWAY = 0.93
_A_CALL_AWAY = 0.85
_ONLY_DECIDES = 0.75
"""For a value that is tested, rather than passed on."""
_CALLERS_OF_A_BASE_RULE = 3
_OUT = field_of(FIGHTER.name, "out")


class Deed(NamedTuple):
    what: Owner
    """The rule, table or maneuver that is called, the field that is set, or the tag that is carried."""
    site: Vertex
    weight: float
    input: str = ""
    """The input of the call that the held value is passed to."""


class Deeds:
    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        maneuvers = wiring.program.maneuvers
        actions = [part.effect.action for part in wiring.all_parts() if part.effect]
        self.offered = {name for one in actions if isinstance(one, Offer) for name in one.maneuvers}
        done = {one.maneuver for one in actions if isinstance(one, Do)} - self.offered
        self.starts = [one for one in wiring.all_parts() if one.effect and one.owner.name not in done]
        """The effects of whatever is offered, triggered or left to the GM."""
        self.loose_rules = [
            part
            for part in wiring.all_parts()
            if part.owner.section == "rules" and part.kind == "result" and not wiring.needed_by[part]
        ]
        """The results of the rules that are only ever rolled on their own."""
        self._live = wiring.reached_from([*self.starts, *self.loose_rules])
        self._vital = set(wiring.fields_behind([_OUT]) if maneuvers else ())
        self._below: dict[str, set[Owner]] = {}

    def done_at(self, site: Vertex) -> Owner | None:
        if isinstance(site, Call):
            called = self._wiring.owner_of(site.rule)
            return called if called.section in ("rules", "tables") else None
        if isinstance(site, Part) and site.effect:
            action = site.effect.action
            return (
                Owner("maneuvers", action.maneuver)
                if isinstance(action, Do)
                else self._wiring.field_set(site)
            )
        return None

    @cached_property
    def sites(self) -> dict[Owner, list[Vertex]]:
        """All the places that do each deed. What only policies and requirements work out is none."""
        wiring = self._wiring
        found: dict[Owner, list[Vertex]] = defaultdict(list)
        for part in wiring.all_parts():
            for site in (
                (part, *part.nodes) if part.owner.section in ("rules", "maneuvers", "conditions") else ()
            ):
                if site in self._live and (what := self.done_at(site)):
                    found[what].append(site)
        for tag, parts in wiring.tagged.items():
            found[Owner(TAGS, tag)] += parts if tag != QUIET else []
        return found

    def of(self, hold: Hold) -> Iterator[Deed]:
        if hold.part is None:
            yield from self._of_maneuver(hold.owner.name, hold.words, 1.0)
        elif hold.part.effect:
            yield from self._of_effect(hold.part, hold.words)
        elif hold.part in self._live:
            yield from self._behind(hold.part, 1.0)
            yield from self._ahead(hold.part)

    def _is_shared(self, what: Owner) -> bool:
        return len({self._wiring.part_of(site) for site in self.sites[what]}) > 1

    def _tags_on(self, part: Part, weight: float) -> list[Deed]:
        return [Deed(Owner(TAGS, tag), part, 1.2 * weight) for tag in part.tags if tag != QUIET]

    # Values

    def _behind(self, start: Part, weight: float) -> Iterator[Deed]:
        """The nearest calls that the value comes from, and that others make too."""
        wiring = self._wiring
        waiting: list[tuple[Vertex, float, bool]] = [(start, weight, True)]
        seen: set[Vertex] = set()
        type = start.roots[0].type if start.roots else None
        for vertex, weight, is_untagged in waiting:
            if vertex in seen or weight < WORTH_TELLING:
                continue
            seen.add(vertex)
            following = list(wiring.needs(vertex))
            if isinstance(vertex, Part):
                tags = self._tags_on(vertex, weight)
                if (
                    tags
                    and is_untagged
                    and (vertex is start or any(one.type == type for one in vertex.roots))
                ):
                    yield from tags
                is_untagged &= not tags
                weight *= 1 if vertex is start or vertex.kind == "result" else _A_STEP_AWAY
            elif isinstance(vertex, Call):
                what = self.done_at(vertex)
                if what and self._is_shared(what):
                    throws = wiring.program.rules[vertex.rule].chance
                    is_own = wiring.home[vertex] is start and vertex.type == type
                    yield Deed(what, vertex, weight * (1 if throws else 0.9 if is_own else 0.5))
                following = following[len(vertex.arguments) :] if what and not self._is_shared(what) else []
                weight *= _A_STEP_AWAY
            elif isinstance(vertex, If | Switch) and vertex.type != BOOLEAN:
                following = following[1:]
            # What a modifier of the game adds is no part of the event.
            waiting += [(one, weight, is_untagged) for one in following if one not in wiring.modifier_of]

    def _ahead(self, start: Part) -> Iterator[Deed]:
        """The first calls and effects that the value goes into, and that others make too."""
        wiring = self._wiring
        # Each with the field that holds the value, while that is in a record.
        waiting: list[tuple[Vertex, float, str]] = [(start, _A_STEP_AWAY, "")]
        seen: set[tuple[Vertex, str]] = set()
        for vertex, weight, field in waiting:
            if (vertex, field) in seen or weight < WORTH_TELLING:
                continue
            seen.add((vertex, field))
            if isinstance(vertex, Part) and vertex is not start and not field:
                yield from self._tags_on(vertex, weight) if weight >= _ONLY_DECIDES else ()
                if any(root.type.is_numeric for root in vertex.roots) and vertex.kind == "steps":
                    # A bonus belongs to the roll that it is added to.
                    yield from self._rolls_in(vertex, weight * _A_CALL_AWAY)
            for user in wiring.needed_by[vertex]:
                if user not in self._live or (isinstance(user, Call) and self._is_of_a_base_roll(vertex)):
                    continue
                what = self.done_at(user)
                if isinstance(vertex, Node) and (
                    isinstance(user, Call) or (isinstance(user, Part) and user.effect)
                ):
                    name = _input_of(user, vertex)
                    is_passed = bool(name) or _is_new_value(user, vertex)
                    if what and (what.section == "sheets" or self._is_shared(what)):
                        yield Deed(what, user, weight * self._stake(user, what, is_passed), name)
                    elif what and name and (given := wiring.part(what, name, "inputs")):
                        waiting.append((given, weight * _A_STEP_AWAY, field))
                    elif what and what.section == "maneuvers":
                        yield from self._of_maneuver(what.name, frozenset(), weight * _ONLY_DECIDES)
                elif passed := self._passed_on(vertex, user, field):
                    waiting.append((user, weight * passed[0], passed[1]))

    def _stake(self, site: Vertex, what: Owner, is_passed: bool) -> float:
        if what.section in ("rules", "tables"):
            return 1.0
        matters = what in self._vital or bool(self._vital & self._set_below(what))
        return (1.0 if is_passed else 0.9) * (1.0 if matters else 0.75)

    def _is_of_a_base_roll(self, vertex: Vertex) -> bool:
        """A rule that all kinds of roll are made with is itself the event, wherever its result goes."""
        if not (isinstance(vertex, Part) and vertex.rule.chance):
            return False
        callers = {self._wiring.part_of(site).owner for site in self.sites[vertex.owner]}
        return len(callers) >= _CALLERS_OF_A_BASE_RULE

    def _passed_on(self, vertex: Vertex, user: Vertex, field: str) -> tuple[float, str] | None:
        """How much of the value is left in `user`, and in which of its fields."""
        if isinstance(vertex, Part) and isinstance(user, Call) and vertex.kind in ("inputs", "steps"):
            # A caller reads this step. It comes in a record beside the result, unless it is all that is read.
            return 1.0, vertex.name if "@" in user.type.name else field
        if isinstance(user, Part) or isinstance(vertex, Part):
            return _A_STEP_AWAY if isinstance(user, Call) else 1.0, field
        if vertex in self._wiring.modifier_of and user not in self._wiring.modifier_of:
            return _ONLY_DECIDES, field
        if picked := self._wiring.picked(user):
            record, name = picked
            if "@" in record.name and name == "result":
                return 1.0, field
            if field or "@" in record.name:
                return (1.0, "") if name == field else None
        if isinstance(user, Apply) and user.operation is ops.last and vertex is not user.arguments[-1]:
            return None
        if isinstance(user, Apply) and user.operation is ops.gather and user.type.kind == "result":
            fields = self._wiring.program.records[user.type].items()
            at = user.arguments.index(vertex)
            return 1.0, next((name for name, one in fields if one.position == at), "")
        is_test = (isinstance(user, If) and vertex is user.test and user.type != BOOLEAN) or (
            isinstance(user, Each) and vertex is not user.item
        )
        is_compared = user.type == BOOLEAN and vertex.type != BOOLEAN
        return _ONLY_DECIDES if is_test or is_compared else 1.0, field

    # Effects and maneuvers

    def _of_effect(self, part: Part, words: frozenset[str]) -> Iterator[Deed]:
        assert part.effect
        action, what = part.effect.action, self.done_at(part)
        if what:
            yield Deed(what, part, 1.0)
        if what and isinstance(action, Do) and not self._is_shared(what):
            yield from self._of_maneuver(what.name, words, _A_STEP_AWAY)
        elif isinstance(action, WorkOut | Set):
            rolled = action.step if isinstance(action, WorkOut) else action.value
            yield from self._rolls_in(replace(part, roots=(rolled.node,)), _ONLY_DECIDES if what else 1.0)

    def _rolls_in(self, part: Part, weight: float) -> Iterator[Deed]:
        for deed in self._behind(part, weight):
            if isinstance(deed.site, Call) and self._wiring.program.rules[deed.site.rule].chance:
                yield deed

    def _of_maneuver(self, start: str, words: frozenset[str], weight: float) -> Iterator[Deed]:
        """All that it comes to do, weighed by what the house rule names, and by what can put a fighter out."""
        wiring, owner = self._wiring, Owner("maneuvers", start)
        own = {part.name for part in wiring.parts[owner] if part.kind in ("inputs", "steps")}
        altered = self._set_below(owner)
        named = self._fields_named(words - own) & altered
        waiting, seen = [(start, weight)], {start}
        for name, weight in waiting:
            for part in wiring.parts[Owner("maneuvers", name)]:
                if part.kind == "steps" and part in self._live:
                    is_chosen = name in self.offered and not named
                    share = 0.95 if name == start and part.name in words else 0.65 if is_chosen else 0
                    yield from self._rolls_in(part, weight * share)
            effects = wiring.effects(name)
            for part in effects:
                if what := self.done_at(part):
                    share = 1.0 if len(effects) == 1 else self._share(what, named, altered)
                    yield Deed(what, part, weight * share)
                    if what.section == "maneuvers" and what.name not in seen:
                        seen.add(what.name)
                        if not self._is_shared(what):
                            waiting.append((what.name, weight * _A_STEP_AWAY))
                        elif len(effects) > 1:
                            waiting.append((what.name, weight * _A_CALL_AWAY))

    def _share(self, what: Owner, named: set[Owner], altered: set[Owner]) -> float:
        """Of one deed among those of a maneuver, which between them alter the fields in `altered`."""
        fields = self._set_below(what) or {what}
        if what in named:
            return 1.0 if what in self._vital else 0.85
        if fields & named:
            return 0.7
        if fields & self._vital:
            return 0.75 if not named else 0.0 if named & self._vital else 0.6
        return 0.0 if named or altered & self._vital or self._is_quiet(what) else 0.7

    def _fields_named(self, words: frozenset[str]) -> set[Owner]:
        """Nearly every trigger asks whether someone is out, which says nothing of what it is about."""
        records = self._wiring.program.records.items()
        fields = {field_of(type.name, name) for type, has in records for name in words & has.keys()}
        return set(self._wiring.fields_behind(fields - {_OUT}))

    def _is_quiet(self, what: Owner) -> bool:
        name, _, field = what.name.partition(".")
        model = self._wiring.model
        entry = model[what.section].get(name)
        written = (entry and entry.part(field)) or model["conditions"].get(field) if field else entry
        return bool(written and QUIET in written.tags)

    def _set_below(self, what: Owner) -> set[Owner]:
        """The fields that a maneuver sets, itself or through those that it does."""
        if what.section != "maneuvers":
            return set()
        if what.name not in self._below:
            found, waiting = {what}, [what]
            while waiting:
                more = {
                    one for part in self._wiring.effects(waiting.pop().name) if (one := self.done_at(part))
                } - found
                found |= more
                waiting += (one for one in more if one.section == "maneuvers")
            self._below[what.name] = {one for one in found if one.section == "sheets"}
        return self._below[what.name]


def arguments_of(site: Vertex) -> dict[str, Node]:
    if isinstance(site, Call):
        return dict(site.arguments)
    action = site.effect.action if isinstance(site, Part) and site.effect else None
    return {name: given.node for name, given in action.arguments} if isinstance(action, Do) else {}


def _input_of(site: Vertex, argument: Node) -> str:
    return next((name for name, node in arguments_of(site).items() if node is argument), "")


def _is_new_value(site: Vertex, node: Node) -> bool:
    action = site.effect.action if isinstance(site, Part) and site.effect else None
    return isinstance(action, Set) and node is action.value.node
