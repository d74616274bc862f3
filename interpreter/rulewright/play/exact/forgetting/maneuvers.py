"""Goes through maneuvers, offers, triggers and expiries, as `Runner` would play them."""

from collections.abc import Callable, Mapping, Sequence
from math import inf
from operator import or_
from typing import Any, NamedTuple

from rulewright.check.fights.encounters import LoweredEncounter
from rulewright.play.compiled import CompiledBook
from rulewright.play.exact.forgetting.facts import (
    ANY,
    UNREAD,
    WHOLE,
    Facts,
    Field,
    is_known,
    members,
)
from rulewright.play.exact.forgetting.formulas import LONGEST_UNROLLED, Reader, Scope, field_of
from rulewright.play.exact.forgetting.summaries import Summary
from rulewright.play.things import Thing
from rulewright.program import operations as ops
from rulewright.program.maneuvers import (
    ACTOR,
    EVENT,
    FIGHT,
    OLD_VALUE,
    THING,
    Do,
    Effect,
    End,
    Formula,
    Give,
    Listeners,
    Maneuver,
    Offer,
    Place,
    Set,
    WatchedField,
    WorkOut,
)
from rulewright.program.nodes import Apply, If, Node, Ref, Var
from rulewright.program.rules import Rule, rule_id


class Setting(NamedTuple):
    compiled: CompiledBook
    encounter: LoweredEncounter
    deciding: bool
    round_rises: bool
    """Whether all that is ever done to the round is to add to it."""
    horizon: Any = -inf
    """Later rounds than this are not told apart."""


class Performer(Reader):
    def __init__(self, setting: Setting, facts: Facts, supposed: Mapping[int, Any]) -> None:
        super().__init__(setting.encounter.program, facts, supposed)
        self._compiled, encounter, self._deciding, self._round_rises, self._horizon = setting
        self._policies = {facts.cast.get(one.name): one.policies for one in encounter.entrants}
        self._time, self._fighters = facts.field(FIGHT, "time"), facts.field(FIGHT, "fighters")
        self._known: dict[Any, Summary] = {}
        self._guesses: dict[Any, Summary] = {}
        """Of maneuvers that set themselves off."""
        self._running: list[tuple[Any, Any]] = []
        self.makes_offers = False
        self._early_writes = -1
        self.ticks: list[tuple[Effect, Any]] = []
        """The effects that set the clock, each with what it adds."""

    def _is_out(self, fighter: Any) -> Any:
        if "out" in self._compiled.fields["fighter"]:
            return self.read(fighter, self.facts.field("fighter", "out"))
        return self._ask(self.program.rules[rule_id("derived", "fighter.out")], fighter)

    def _ask(self, rule: Rule, *arguments: Any) -> Any:
        return self.call(rule, dict(zip(rule.inputs, arguments, strict=True)))

    def perform(self, maneuver: Maneuver, given: Mapping[str, Any]) -> None:
        if any(maneuver is key[0] for key, _ in self._running):
            # Else one that counts down would be gone through for each number.
            given = {name: value if name == ACTOR else ANY for name, value in given.items()}
        actors = [{ACTOR: one} for one in self.facts.each_of(given[ACTOR])] if ACTOR in given else [{}]
        for actor in actors:
            with self.maybe(unless=len(actors) == 1):
                inputs = tuple({FIGHT: self.facts.fight, **given, **actor}.items())
                self.then(self._summary(self._whole, maneuver, inputs))

    def _summary(self, work: Callable[..., None], *key: Any) -> Summary:
        """Where the work comes round to itself, it is gone through again until nothing more is found."""
        dated, known = (key, self.least), self._known
        if found := known.get(key) or known.get(dated):
            return found
        if dated in self._running:
            return self._guesses.setdefault(dated, Summary(least=self.least))
        self._running.append(dated)
        size = len(known)
        while True:
            found = self.apart(work, *key)
            guess = self._guesses.get(dated, found)
            wider = Summary._make([ANY, *map(or_, guess[1:5], found[1:5]), *guess[5:]])
            if wider[1:] == guess[1:]:
                break
            self._guesses[dated] = wider
            while len(known) > size:
                known.popitem()
        self._running.pop()
        known[key if found.least is None else dated] = found
        return found

    def _whole(self, maneuver: Maneuver, inputs: tuple[tuple[str, Any], ...]) -> None:
        scope = self.enter(maneuver.rule, given := dict(inputs))
        self.check_inputs(scope)
        if admitted := self._admits(maneuver, given):
            for one in maneuver.rule.inputs.values():
                self.slot(one.slot, scope)
            with self.maybe(unless=admitted is True):
                self._stages(maneuver, scope, -1)

    def _admits(self, maneuver: Maneuver, given: Mapping[str, Any]) -> Any:
        return self._verdict(self.enter(maneuver.admit, given))[0] if maneuver.admit else True

    def _verdict(self, scope: Scope) -> tuple[Any, Sequence[Any]]:
        """Whether its requirements hold, and each cost's thing."""
        verdict = scope.rule.result
        admitted: Any = True
        while isinstance(verdict, If):
            if not (test := self.value(verdict.test, scope)):
                return False, ()
            verdict, admitted = verdict.then, admitted if test is True else ANY
        return admitted, self.value(verdict, scope)[::2]

    def _stages(self, maneuver: Maneuver, scope: Scope, start: int) -> None:
        """From an effect, or with -1 from its costs."""
        before, watched = maneuver.listeners["before"], self._compiled.watched_places
        if start < 0:
            if maneuver.admit:
                payers = self._verdict(Scope(maneuver.admit, scope.given, scope.is_blind))[1]
                for place, payer in zip(maneuver.costs, payers or [ANY] * len(maneuver.costs), strict=True):
                    self.read(payer, (place.sheet, place.position))
                    self._change(payer, place)
            self._listen(before, self._event(before, scope))
        may_stop = (start < 0 and before.triggers) or (
            watched and any(one.is_essential for one in maneuver.effects)
        )
        with self.maybe(unless=not may_stop):
            for effect in maneuver.effects[max(start, 0) :]:
                self._effect(effect, scope)
                if effect.repeat_while and scope.is_blind:
                    # What is tidied up after the last loop disturbs no order, unless it is then looked at.
                    self._early_writes, self.peeks = self.writes, 0
            self._listen(maneuver.listeners["after"], self._event(maneuver.listeners["after"], scope))

    # Effects

    def _effect(self, effect: Effect, scope: Scope) -> None:
        if effect.each:
            items = self.value(effect.each[1].node, scope)
            is_listed = isinstance(items, tuple) and len(items) <= LONGEST_UNROLLED
            for item in items if is_listed else (ANY,) if isinstance(items, tuple) else members(items):
                scope.variables = {effect.each[0]: item}
                with self.maybe(unless=is_listed):
                    self._guarded(effect, scope)
        elif not effect.repeat_while or self.value(effect.repeat_while.node, scope):
            with self.maybe(unless=not effect.repeat_while):
                self._guarded(effect, scope)

    def _guarded(self, effect: Effect, scope: Scope) -> None:
        if test := self.value(effect.when.node, scope) if effect.when else True:
            with self.maybe(unless=test is True):
                self._act(effect, scope)

    def _act(self, effect: Effect, scope: Scope, *, is_under_way: bool = False) -> None:
        def value(formula: Formula, *view: Any) -> Any:
            found = self.value(formula.node, scope, *view)
            return ANY if is_under_way and not isinstance(formula.node, Ref) else found

        match action := effect.action:
            case Set(place=place):
                field, thing = (place.sheet, place.position), value(action.thing)
                scope.variables = {**scope.variables, THING: thing, OLD_VALUE: field}
                if place.path in self._compiled.watched_places:
                    self._change(thing, place, value(action.value))
                elif field == self.round and self._round_rises:
                    self.write(thing, place)
                    self.facts.note_view(field, self.facts.views.get(field, UNREAD).before_rising())
                    self.least, self.minds_round = min(self.least + 1, self._horizon), True
                elif field == self._time and (step := step_of(action, field)):
                    self.ticks.append((effect, self.value(step, scope)))
                    self.write(thing, place)
                else:
                    if field in (self.round, self._time):
                        self.read(thing, field)
                        self.ticks.append((effect, ANY))
                    view = WHOLE if field in self.facts.the_runners else self.facts.views.get(field, UNREAD)
                    self.write(thing, place, value(action.value, view))
                    self.overwrites |= self.facts.cells.get((thing, field), 0) if thing is not None else 0
                for name in filter(self.facts.exists, self.program.conditions) if field == self._time else ():
                    if self.facts.value(ANY, self.facts.field(name, "lasts")) is not None:
                        self._run_out(name)
            case Give():
                holder = value(action.holder)
                scope.variables = {**scope.variables, THING: holder}
                value(action.condition)
                condition = self.program.conditions[action.condition.node.type.innermost.name]
                if condition.most:
                    self._ask(condition.most, self.facts.fight, None, ANY)
                self._change(holder, condition.kept_in)
            case End():
                if value(action.conditions) != ():
                    self._end(action.conditions.node.type.item.name)
            case WorkOut():
                value(action.step)
            case Do():
                given = {name: value(formula) for name, formula in action.arguments}
                self.perform(self.program.maneuvers[action.maneuver], given)
            case Offer():
                self.makes_offers = True
                filled = {name: value(formula) for name, formula in action.filled}
                for actor in self.facts.each_of(value(action.actor)):
                    self._is_out(actor)
                    for name in action.maneuvers if self._deciding or self._may_fight(actor) else ():
                        maneuver = self.program.maneuvers[name]
                        given = {name: one for name, one in filled.items() if name in maneuver.rule.inputs}
                        self._offer(maneuver, {FIGHT: self.facts.fight, ACTOR: actor, **given})

    def _may_fight(self, actor: Any) -> bool:
        return bool({actor, ANY} & {*members(self.facts.value(self.facts.fight, self._fighters))})

    def _offer(self, maneuver: Maneuver, given: dict[str, Any]) -> None:
        policy = self._policies.get(given[ACTOR], {}).get(maneuver.name, maneuver.policy)
        if not (policy or self._deciding):
            return
        if name := next((name for name in maneuver.options if name not in given), None):
            options = members(self.call(maneuver.options[name], given))
            for option in members(tuple([one if isinstance(one, Thing) else ANY for one in options])):
                self._offer(maneuver, {**given, name: option})
        elif self._admits(maneuver, given):
            if maneuver.most:
                self.call(maneuver.most, given)
            rating = self.call(policy, given) if policy else 0
            if self._deciding or not is_known(rating) or rating > 0:
                with self.maybe():
                    self.perform(maneuver, given)

    # What waits on maneuvers and on fields

    def _event(self, listeners: Listeners, scope: Scope) -> Any:
        values = {name: self.value(node, scope) for name, node in listeners.reads.items()}
        return tuple(values.items())

    def _listen(self, listeners: Listeners, event: Any) -> None:
        fight = self.facts.fight
        for trigger in (self.program.maneuvers[name] for name in listeners.triggers):
            for fighter in members(self.facts.value(fight, self._fighters)):
                for actor in self.facts.each_of(fighter):
                    if trigger.policy:
                        self._offer(trigger, {FIGHT: fight, EVENT: event, ACTOR: actor})
                    else:
                        with self.maybe():
                            self.perform(trigger, {EVENT: event, ACTOR: actor})
        for ending in listeners.endings:
            if self.facts.exists(ending.condition):
                for rule in filter(None, [ending.when, ending.times]):
                    self._ask(rule, fight, event, ANY)
                self._run_out(ending.condition)

    def _change(self, thing: Any, place: Place, value: Any = ANY) -> None:
        self.write(thing, place, value)
        for field in self.program.watched.values() if place.path in self._compiled.watched_places else ():
            if place in field.rests_on:
                self.then(self._summary(self._announce, field))

    def _announce(self, field: WatchedField) -> None:
        for place in field.rests_on:
            self.read(ANY, (place.sheet, place.position))
        for listeners in field.listeners.values():
            self._listen(listeners, ANY)

    def _end(self, name: str) -> None:
        if self.facts.exists(name):
            self._change(ANY, self.program.conditions[name].kept_in)

    def _run_out(self, name: str) -> None:
        self._end(name)
        if then := self.program.conditions[name].then:
            with self.maybe():
                self.perform(then, {})


def step_of(action: Set, field: Field) -> Node | None:
    """What it adds to a field of the fight, if that is all that it does."""
    node = action.value.node
    if isinstance(node, Apply) and node.operation in (ops.add, ops.add_numbers):
        for old, step in (node.arguments, node.arguments[::-1]):
            if field_of(old) == field or (isinstance(old, Var) and old.name == OLD_VALUE):
                return step
    return None
