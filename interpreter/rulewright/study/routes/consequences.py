"""Follows a held value on, to the first calls, tags and effects that it goes into."""

from collections.abc import Iterator

from rulewright.program import operations as ops
from rulewright.program.maneuvers import Set
from rulewright.program.nodes import Apply, Call, Each, If, Node, Throw
from rulewright.report.wiring import Owner, Part, Vertex
from rulewright.study.routes.deeds import (
    A_STEP_AWAY,
    ONLY_DECIDES,
    TAGS,
    WORTH_TELLING,
    Deed,
    Deeds,
    arguments_of,
    tags_on,
)
from rulewright.study.routes.events import deeds_of_maneuver
from rulewright.study.routes.sources import A_TAG, rolls_in
from rulewright.values.types import BOOLEAN


def consequences_of(deeds: Deeds, start: Part) -> list[Deed]:
    """It goes on into a rule or a maneuver that nothing else calls, and out through a result."""
    flow = _Flow(deeds, start)
    found = list(flow.follow())
    if any(
        deed.input and deed.what.section == "rules" and deeds.is_shared(deed.what, deed.site)
        for deed in found
    ):
        return found
    # A bonus that is passed to no roll belongs to the roll that it is added to.
    return found + [deed for step, weight in flow.sums for deed in rolls_in(deeds, step, 0.85 * weight)]


class _Flow:
    def __init__(self, deeds: Deeds, start: Part) -> None:
        self._deeds = deeds
        self._wiring = deeds.wiring
        self._start = start
        self._waiting: list[tuple[Vertex, float, str]] = [(start, A_STEP_AWAY, "")]
        """Each with the field that holds the value, while that is in a record."""
        self.sums: list[tuple[Part, float]] = []
        """The steps that are numbers, and that the value goes into."""

    def follow(self) -> Iterator[Deed]:
        seen: set[tuple[Vertex, str]] = set()
        for vertex, weight, field in self._waiting:
            if (vertex, field) in seen or weight < WORTH_TELLING:
                continue
            seen.add((vertex, field))
            if (
                isinstance(vertex, Part)
                and vertex is not self._start
                and not field
                and weight >= ONLY_DECIDES
            ):
                yield from (Deed(Owner(TAGS, tag), vertex, A_TAG * weight) for tag in tags_on(vertex))
                if vertex.kind == "steps" and vertex.type and vertex.type.is_numeric:
                    self.sums.append((vertex, weight))
            for user in filter(self._deeds.live.__contains__, self._wiring.needed_by[vertex]):
                is_a_deed = isinstance(user, Call) or (isinstance(user, Part) and user.effect)
                if isinstance(vertex, Node) and is_a_deed:
                    yield from self._into(user, vertex, weight, field)
                elif passed := self._passed_on(vertex, user, field):
                    self._waiting.append((user, weight * passed[0], passed[1]))

    def _into(self, site: Vertex, node: Node, weight: float, field: str) -> Iterator[Deed]:
        deeds, what = self._deeds, self._deeds.done_at(site)
        if what is None:
            return
        name = next((name for name, argument in arguments_of(site).items() if argument is node), "")
        given = self._wiring.part(what, name, "inputs")
        if given and isinstance(site, Call) and site not in self._wiring.resting_on([given]):
            # The rule is told this only so that house rules can read it.
            return
        action = site.effect.action if isinstance(site, Part) and site.effect else None
        is_stored = isinstance(action, Set) and node is action.value.node
        if what.section in ("rules", "tables"):
            is_a_chart = what.section == "tables" and deeds.is_a_base_rule(what)
            share = (
                0.6 if is_a_chart else 1.0 if deeds.throws(site) or self._comes_to_something(site) else 0.5
            )
        else:
            is_an_amount = (name and node.type != BOOLEAN) or is_stored
            share = (1.0 if is_an_amount else 0.9 if not name else ONLY_DECIDES) * (
                1.0 if deeds.fields_set(what) & deeds.vital else 0.75
            )
        yield Deed(what, site, weight * share, name, self._first_tag(given) if given else "")
        if is_stored:
            # A maneuver may keep a value in a field for a while, so that other maneuvers can alter it.
            effects = self._wiring.effects(self._wiring.part_of(site).owner.name)
            reads = (one for part in effects for one in part.nodes if self._wiring.field_read(one) == what)
            self._waiting += [(read, weight * A_STEP_AWAY, "") for read in reads if what not in deeds.vital]
        elif deeds.is_shared(what, site):
            return
        elif given:
            self._waiting.append((given, weight * A_STEP_AWAY, field))
        elif what.section == "maneuvers":
            yield from deeds_of_maneuver(deeds, what, frozenset(), weight * ONLY_DECIDES)

    def _comes_to_something(self, call: Vertex) -> bool:
        """Whether what the call gives is thrown, suffered or given as a result, and not only tested or sorted by."""
        waiting, seen = [call], {call}
        for vertex in waiting:
            if isinstance(vertex, Throw) or self._deeds.throws(vertex) or vertex in self._deeds.loose_rules:
                return True
            if isinstance(vertex, Part) and (vertex.effect or tags_on(vertex)):
                return True
            users = [
                one for one in self._wiring.needed_by[vertex] if one not in seen and not _decides(vertex, one)
            ]
            seen.update(users)
            waiting += users
        return False

    def _first_tag(self, given: Part) -> str:
        within = self._wiring.resting_on([given])
        parts = (
            part for part in self._wiring.parts[given.owner] if part in within and part.type == given.type
        )
        return next((tag for part in parts for tag in tags_on(part)), "")

    def _passed_on(self, vertex: Vertex, user: Vertex, field: str) -> tuple[float, str] | None:
        """How much of the value is left in `user`, and in which of its fields."""
        if isinstance(vertex, Part) and isinstance(user, Call):
            is_base = self._deeds.is_a_base_rule(vertex.owner)
            # A rule that all kinds of roll are made with is itself the event, wherever its result goes.
            if is_base and vertex.rule.chance:
                return None
            # A step that a caller reads comes in a record beside the result, unless it is all that is read.
            is_beside = vertex.kind in ("inputs", "steps") and "@" in user.type.name
            return ONLY_DECIDES if is_base else A_STEP_AWAY, vertex.name if is_beside else field
        if isinstance(user, Part) or isinstance(vertex, Part):
            return 1.0, field
        if vertex in self._wiring.modifier_of and user not in self._wiring.modifier_of:
            return ONLY_DECIDES, field
        if picked := self._wiring.picked(user):
            record, name = picked
            if "@" in record.name and name == "result":
                return 1.0, field
            if field or "@" in record.name:
                return (1.0, "") if name == field else None
        if isinstance(user, Apply) and user.operation is ops.last and vertex is not user.arguments[-1]:
            return None
        if isinstance(user, Apply) and user.operation is ops.gather and user.type.kind == "result":
            fields, at = self._wiring.program.records[user.type].items(), user.arguments.index(vertex)
            return 1.0, next((name for name, one in fields if one.position == at), "")
        return ONLY_DECIDES if _decides(vertex, user) else 1.0, field


def _decides(vertex: Vertex, user: Vertex) -> bool:
    if isinstance(vertex, Part) or isinstance(user, Part):
        return False
    is_test = isinstance(user, If) and vertex is user.test and user.type != BOOLEAN
    is_sifted = isinstance(user, Each) and vertex is not user.item
    return is_test or is_sifted or (user.type == BOOLEAN and vertex.type != BOOLEAN)
