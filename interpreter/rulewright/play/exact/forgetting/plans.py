"""For each place in the rules, what to leave out of a fight that stands there; and the leaving out."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from rulewright.base.errors import Fault
from rulewright.check.fights.encounters import LoweredEncounter
from rulewright.play.compiled import CompiledBook
from rulewright.play.exact.forgetting.clocks import Clocks
from rulewright.play.exact.forgetting.facts import ANY, UNREAD, WHOLE, Alike, Field
from rulewright.play.exact.forgetting.formulas import TooIntricate
from rulewright.play.exact.forgetting.future import stack_of
from rulewright.play.exact.forgetting.summaries import Summary
from rulewright.play.exact.forgetting.survey import Survey
from rulewright.play.frames import Frame
from rulewright.play.position import Position
from rulewright.play.state import State
from rulewright.play.things import Thing
from rulewright.program.maneuvers import FIGHT, WHOLE_FIGHT
from rulewright.program.rules import rule_id


class Rewrite(NamedTuple):
    """Of a thing's fields, each by its position."""

    blanks: list[tuple[int, Any]]
    copies: list[tuple[int, Thing]]
    blurs: list[tuple[int, Alike]]

    def make(self, thing: Thing) -> None:
        for at, value in self.blanks:
            thing[at] = value
        for at, model in self.copies:
            thing[at] = copy = Thing(model)
            copy.name, copy.sheet = model.name, model.sheet
        for at, alike in self.blurs:
            thing[at] = alike[thing[at]]


class Plan(NamedTuple):
    named: dict[str, Rewrite]
    """The fight's, and each fighter's."""
    others: dict[str, Rewrite]
    """By sheet."""
    keys: list[tuple[str, int]]
    """The fields that will not change again, and now only put lists in order."""
    orders: Alike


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
        self._alike: dict[Any, Alike] = {}
        try:
            self._survey = survey = Survey(compiled, encounter, deciding, start)
        except (TooIntricate, RecursionError, Fault):
            self._keeps_all = True
            return
        self._keeps_all, self._facts, self._clocks = False, survey.facts, Clocks(survey)
        self._latches = [
            (owner.name, field[1], Alike(survey.facts.glances[field].of))
            for owner, field in survey.latches.values()
        ]

    @property
    def makes_offers(self) -> bool:
        """Whether the fight can come to any."""
        return self._keeps_all or self._survey.whole.makes_offers

    def apply(self, state: State, frames: Sequence[Frame]) -> None:
        """Rewrites its things. Up to the limit of rounds, the fight then goes on just as it would have."""
        if not (plan := self._plan_for(state, frames, named := {**state.cast, FIGHT: state.fight})):
            return
        for name, rewrite in plan.named.items():
            rewrite.make(named[name])
        for sheet, rewrite in plan.others.items():
            for thing in state.live[sheet] if sheet in state.live else self._gear(state, sheet):
                rewrite.make(thing)
        if plan.keys:
            values = plan.orders[tuple([named[name][at] for name, at in plan.keys])]
            for (name, at), value in zip(plan.keys, values, strict=True):
                named[name][at] = value
        self._clocks.turn_back(state)

    def forgotten(self, state: State, frames: Sequence[Frame]) -> set[tuple[str, int]]:
        """The fields that no longer matter at all, each as its owner's name and its position."""
        plan = self._plan_for(state, frames, {**state.cast, FIGHT: state.fight})
        named = plan.named.items() if plan else ()
        return {(name, at) for name, one in named for at, _ in (*one.blanks, *one.copies)}

    def _gear(self, state: State, sheet: str) -> list[Thing]:
        fields = [
            (at, type) for _, at, type in self._compiled.holding["fighter"] if (type.of or type).name == sheet
        ]
        return [
            x
            for at, type in fields
            for one in state.cast.values()
            for x in (one[at] if type.of else [one[at]])
        ]

    def _plan_for(self, state: State, frames: Sequence[Frame], named: dict[str, Thing]) -> Plan | None:
        if self._keeps_all:
            return None
        survey, stack = self._survey, stack_of(frames)
        least = min(state.fight[survey.round[1]], survey.setting.horizon)
        latches = [alike[named[name][at]] for name, at, alike in self._latches]
        if (key := (stack, least, *latches)) not in self._plans:
            self._plans[key] = None
            try:
                if not stack or stack[-1][0] == rule_id("maneuver", WHOLE_FIGHT):
                    rest = survey.rest_of(stack, least, dict(zip(survey.latches, latches, strict=True)))
                    self._plans[key] = self._plan(rest)
            except (TooIntricate, RecursionError):
                self._keeps_all = True
        return self._plans[key]

    def _plan(self, rest: Summary) -> Plan:
        facts, conditions = self._facts, self._compiled.program.conditions
        named, others = (defaultdict[str, Rewrite](lambda: Rewrite([], [], [])) for _ in range(2))
        keys: dict[int, tuple[Thing, Field]] = {}
        for (owner, field), cell in facts.cells.items():
            sheet, at = field
            differs = cell & facts.varying or (sheet in conditions and facts.common.get(field) is ANY)
            is_there = owner is not None or (sheet != "fighter" and facts.exists(sheet))
            if not (differs and is_there) or field in facts.the_runners:
                continue
            rewrite = others[sheet] if owner is None else named[owner.name]
            if not cell & (rest.reads | rest.sorts):
                self._blank(rewrite, owner, field)
            elif facts.views.get(field, WHOLE) != WHOLE:
                rewrite.blurs.append((at, self._blur(field)))
            elif (
                owner is not None
                and not cell & (rest.reads | rest.writes)
                and at not in self._compiled.with_records[sheet]
            ):
                keys[cell] = owner, field
        return Plan(
            {name: one for name, one in named.items() if any(one)},
            {sheet: one for sheet, one in others.items() if any(one)},
            [(owner.name, field[1]) for owner, field in keys.values()],
            self._alike.setdefault(sum(keys), Alike(partial(self._as_keys, keys))),
        )

    def _as_keys(self, keys: dict[int, tuple[Thing, Field]], values: tuple[Any, ...]) -> Any:
        supposed, latches = dict(zip(keys, values, strict=True)), self._survey.latches
        looks = [self._facts.glances[keys[cell][1]].of(supposed[cell]) for cell in keys if cell in latches]
        orders = self._survey.orders(supposed)
        return (None, values) if orders is None else (orders, *looks)

    def _blur(self, field: Field) -> Alike:
        return self._alike.setdefault(field, Alike(self._facts.views.get(field, UNREAD).of))

    def _blank(self, rewrite: Rewrite, owner: Thing | None, field: Field) -> None:
        (sheet, at), compiled = field, self._compiled
        if field == self._survey.round:
            rewrite.blanks.append((at, self._blur(field)[max(self._survey.setting.horizon, 1)]))
        elif at not in compiled.with_records[sheet]:
            if owner is None:
                rewrite.blurs.append((at, self._alike.setdefault((field, None), Alike(lambda _: None))))
            else:
                rewrite.blanks.append((at, owner[at]))
        # A change to gear is announced only if someone holds it.
        elif all(one.sheet in (FIGHT, "fighter") for one in compiled.program.watched.values()):
            name, _, type = next(one for one in compiled.stored(sheet) if one[1] == at)
            if type.of or (name == "source" and sheet in compiled.program.conditions):
                rewrite.blanks.append((at, () if type.of else None))
            elif (
                owner is not None
                and type.kind == "sheet"
                and type.name != "fighter"
                and not compiled.with_records[type.name]
            ):
                rewrite.copies.append((at, owner[at]))
