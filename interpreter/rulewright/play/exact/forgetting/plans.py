"""For each place in the rules, what to leave out of a fight that stands there; and the leaving out."""

from collections.abc import Sequence
from math import inf
from random import Random
from typing import Any, NamedTuple

from rulewright.base.errors import Fault
from rulewright.check.fights.encounters import LoweredEncounter
from rulewright.play.compiled import CompiledBook
from rulewright.play.exact.forgetting.facts import ANY, UNREAD, WHOLE, Facts, Field, View, is_known, members
from rulewright.play.exact.forgetting.formulas import Reader, Scope, TooIntricate
from rulewright.play.exact.forgetting.maneuvers import Future, Stack
from rulewright.play.frames import Frame, Performing
from rulewright.play.moves import FIRST_INPUT
from rulewright.play.position import Position, position_of, restore
from rulewright.play.runner import Lineup, Runner
from rulewright.play.state import State
from rulewright.play.things import Thing
from rulewright.program.maneuvers import FIGHT, WHOLE_FIGHT
from rulewright.program.rules import rule_id

_FARTHEST_HORIZON = 4


class Alike(dict[Any, Any]):
    """For each value, the first that was met of those that look the same."""

    def __init__(self, look: Any) -> None:
        self._look, self._first = look, dict[Any, Any]()

    def __missing__(self, value: Any) -> Any:
        self[value] = found = self._first.setdefault(self._look(value), value)
        return found


class Rewrite(NamedTuple):
    """Of one thing's fields, each by its position."""

    blanks: list[tuple[int, Any]]
    things: list[tuple[int, Thing]]
    """Each is given a copy of this."""
    blurs: list[tuple[int, Alike]]


class Plan(NamedTuple):
    named: list[tuple[str | None, Rewrite]]
    """Each fighter's, and the fight's."""
    others: list[tuple[str, Rewrite]]
    """By sheet."""
    keys: list[tuple[str | None, int]]
    """Fields that are now only sorted by."""
    orders: Alike | None


class Forgetting:
    def __init__(
        self,
        compiled: CompiledBook,
        encounter: LoweredEncounter,
        deciding: bool,
        start: Position | None = None,
    ) -> None:
        """Unless someone is `deciding`, only policies pick. A fight that is under way needs its `start`."""
        self._compiled = compiled
        self._plans: dict[Any, Plan | None] = {}
        self._blurs: dict[Field, Alike] = {}
        self._orders: dict[int, Alike] = {}
        self._future: Future | None = None
        try:
            self._future = self._survey(encounter, deciding, start)
        except (TooIntricate, RecursionError, Fault):
            return
        facts = self._facts
        self._round_at, self._time_at = self._future.round[1], facts.field(FIGHT, "time")[1]
        self._shifts_time = (FIGHT, self._time_at) not in facts.views
        self._clocks = [
            (name, lasts[1], not facts.everyones[lasts] & facts.varying)
            for name in compiled.program.conditions
            if facts.exists(name) and (lasts := facts.field(name, "lasts"))
        ]

    def _survey(self, encounter: LoweredEncounter, deciding: bool, start: Position | None) -> Future:
        lineup = Lineup(CompiledBook(self._compiled.certain, self._compiled.certain), encounter)
        sample = Runner(lineup, Random(0))
        if start:
            restore(sample, start)
        else:
            sample.set_up()
        self._facts = facts = Facts(sample, position_of(sample, sample.suspended)[1])
        future = Future(self._compiled, encounter, facts, deciding)
        for name in self._compiled.program.conditions:
            facts.note_change(facts.everyones[facts.field(name, "holder")])
        if not (start or lineup.is_fixed):
            makers = [
                (facts.fight, encounter.fight),
                *((facts.cast[x.name], x.rule) for x in encounter.entrants),
            ]
            for thing, rule in makers:
                record = future.call(rule, {})
                for at in self._compiled.fields[thing.sheet].values():
                    if not (isinstance(record, tuple) and is_known(record[at])):
                        facts.note_change(facts.cells[thing, (thing.sheet, at)])
        facts.have_grown = True
        while facts.have_grown:
            facts.have_grown, future.calls, future.performances, future.sortings = False, {}, {}, []
            future.apart(future.rest_of, _stack_of(sample.suspended))
        facts.are_settled = True
        latest = facts.views.get(future.round, UNREAD).before_rising().exact_to
        if future.round_rises and 0 <= latest < inf:
            future.horizon = min(int(latest) + 1, _FARTHEST_HORIZON)
        return future

    def apply(self, state: State, frames: Sequence[Frame]) -> None:
        """Rewrites its things. The fight then goes on just as it would have, but for its round and its clock."""
        if not (plan := self._plan_for(state, frames)):
            return
        fight, cast = state.fight, state.cast
        for name, rewrite in plan.named:
            _rewrite(cast[name] if name else fight, rewrite)
        for sheet, rewrite in plan.others:
            for thing in state.live[sheet] if sheet in state.live else self._gear(state, sheet):
                _rewrite(thing, rewrite)
        if plan.orders is not None:
            owners = [(cast[name] if name else fight, at) for name, at in plan.keys]
            values = plan.orders[tuple([thing[at] for thing, at in owners])]
            for (thing, at), value in zip(owners, values, strict=True):
                thing[at] = value
        shift = fight[self._time_at] if self._shifts_time else 0
        fight[self._time_at] -= shift
        for name, lasts_at, is_fixed in self._clocks:
            for condition in state.live[name]:
                condition.given_at = (
                    0 if is_fixed and condition[lasts_at] is None else condition.given_at - shift
                )

    def forgotten(self, state: State, frames: Sequence[Frame]) -> set[tuple[str, int]]:
        """The fields that no longer matter at all: each fighter's name, and a position."""
        plan = self._plan_for(state, frames)
        named = plan.named if plan else ()
        return {(name, at) for name, one in named if name for at, _ in (*one.blanks, *one.things)}

    def _gear(self, state: State, sheet: str) -> list[Thing]:
        held = [
            one[at] if type.of else (one[at],)
            for _, at, type in self._compiled.holding["fighter"]
            if (type.of or type).name == sheet
            for one in state.cast.values()
        ]
        return [thing for things in held for thing in things]

    def _plan_for(self, state: State, frames: Sequence[Frame]) -> Plan | None:
        if not (future := self._future):
            return None
        key = _stack_of(frames), min(state.fight[self._round_at], future.horizon)
        if key not in self._plans:
            is_in_fight = not frames or frames[-1][0] == rule_id("maneuver", WHOLE_FIGHT)
            try:
                self._plans[key] = self._plan(future, *key) if is_in_fight else None
            except (TooIntricate, RecursionError):
                self._future = self._plans[key] = None
        return self._plans[key]

    def _plan(self, future: Future, stack: Stack, least: Any) -> Plan:
        facts, future.least, future.nodes = self._facts, least, 0
        rest = future.apart(future.rest_of, stack)
        rewrites: dict[Any, Rewrite] = {}
        keys: dict[int, tuple[str | None, int]] = {}
        for (owner, field), cell in facts.cells.items():
            sheet, at = field
            differs = cell & facts.varying or (
                owner is None
                and facts.common.get(field) is ANY
                and sheet in self._compiled.program.conditions
            )
            if (
                not differs
                or self._is_the_engines(field)
                or (owner is None and (sheet == "fighter" or not facts.exists(sheet)))
            ):
                continue
            name = None if owner is None or owner is facts.fight else owner.name
            rewrite = rewrites.setdefault((owner is None and sheet, name), Rewrite([], [], []))
            if not cell & (rest.reads | rest.sorts):
                self._blank(rewrite, owner, field, future)
            elif (view := facts.views[field]) != WHOLE:
                rewrite.blurs.append((at, self._blur(field, view)))
            elif (
                owner is not None
                and not cell & (rest.reads | rest.writes)
                and at not in self._compiled.with_records[sheet]
            ):
                keys[cell] = name, at
        orders = self._orders.setdefault(sum(keys), Alike(lambda values: self._order(future, keys, values)))
        return Plan(
            [(name, one) for (sheet, name), one in rewrites.items() if not sheet and any(one)],
            [(sheet, one) for (sheet, _), one in rewrites.items() if sheet and any(one)],
            list(keys.values()),
            orders if keys else None,
        )

    def _is_the_engines(self, field: Field) -> bool:
        """Whether the runner itself looks after it."""
        conditions, facts = self._compiled.program.conditions, self._facts
        if field[0] in conditions and field in (
            facts.field(field[0], "holder"),
            facts.field(field[0], "lasts"),
        ):
            return True
        lists = [(one.kept_in.sheet, one.kept_in.position) for one in conditions.values()]
        return field in (*lists, (FIGHT, self._time_at))

    def _blur(self, field: Field, view: View) -> Alike:
        return self._blurs.setdefault(field, Alike(view.of))

    def _blank(self, rewrite: Rewrite, owner: Thing | None, field: Field, future: Future) -> None:
        (sheet, at), compiled = field, self._compiled
        if field == future.round:
            view = self._facts.views.get(field, UNREAD)
            rewrite.blanks.append((at, self._blur(field, view)[max(future.horizon, 1)]))
        elif at not in compiled.with_records[sheet]:
            if owner is None:
                rewrite.blurs.append((at, self._blurs.setdefault((sheet, ~at), Alike(lambda _: None))))
            else:
                rewrite.blanks.append((at, owner[at]))
        # A change to gear is announced only if someone holds it.
        elif owner is not None and all(
            one.sheet in (FIGHT, "fighter") for one in compiled.program.watched.values()
        ):
            first = owner[at]
            if next(type for _, position, type in compiled.stored(sheet) if position == at).of:
                rewrite.blanks.append((at, ()))
            elif (
                isinstance(first, Thing)
                and first.sheet != "fighter"
                and not compiled.with_records[first.sheet]
            ):
                rewrite.things.append((at, first))

    def _order(self, future: Future, cells: dict[int, Any], values: tuple[Any, ...]) -> Any:
        """How each list that is sorted by these cells comes out. The values themselves, if that cannot be told."""
        reader, orders = Reader(future.program, self._facts, dict(zip(cells, values, strict=True))), []
        for node, scope, variables, source, _ in (one for one in future.sortings if one.cells & sum(cells)):
            again, keys = Scope(scope.rule, scope.given, scope.is_blind, dict(scope.steps)), []
            for item in source if isinstance(source, tuple) else members(source):
                again.variables = {**variables, node.variable: item}
                keys.append(reader.value(node.order or node, again))
            if not all(map(is_known, keys)):
                return values, None
            # Those that tie stay as they were listed, if that is known.
            ranked = list(zip(keys, range(len(keys)), strict=True)) if isinstance(source, tuple) else keys
            orders.append(tuple([sum(other < one for other in ranked) for one in ranked]))
        return None, tuple(orders)


def _stack_of(frames: Sequence[Frame]) -> Stack:
    return tuple(
        [
            (
                one[0],
                one[1],
                getattr(one[4][FIRST_INPUT - 1], "name", None) if len(one[4]) >= FIRST_INPUT else None,
            )
            if isinstance(one, Performing)
            else one.__class__
            for one in frames
        ]
    )


def _rewrite(thing: Thing, rewrite: Rewrite) -> None:
    for at, value in rewrite.blanks:
        thing[at] = value
    for at, model in rewrite.things:
        thing[at] = copy = Thing(model)
        copy.name, copy.sheet = model.name, model.sheet
    for at, alike in rewrite.blurs:
        thing[at] = alike[thing[at]]
