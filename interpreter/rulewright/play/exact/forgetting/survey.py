"""Goes through a whole encounter until all that holds throughout it is known."""

from collections.abc import Mapping
from functools import reduce
from math import inf
from operator import or_
from random import Random
from typing import Any

from rulewright.check.fights.encounters import LoweredEncounter
from rulewright.play.compiled import CompiledBook
from rulewright.play.exact.forgetting.facts import UNREAD, Facts, is_known, members
from rulewright.play.exact.forgetting.formulas import Reader, Scope
from rulewright.play.exact.forgetting.future import Future, Stack, stack_of
from rulewright.play.exact.forgetting.maneuvers import Setting, step_of
from rulewright.play.exact.forgetting.summaries import Summary
from rulewright.play.position import Position, restore
from rulewright.play.runner import Lineup, Runner
from rulewright.play.sheets import changed_in_play
from rulewright.program.maneuvers import FIGHT, OLD_VALUE, Set
from rulewright.program.nodes import Const, Var, walk

_FARTHEST_HORIZON = 4
_MOST_SUPPOSITIONS = 32


class Survey:
    def __init__(
        self, compiled: CompiledBook, encounter: LoweredEncounter, deciding: bool, start: Position | None
    ) -> None:
        lineup = Lineup(CompiledBook(compiled.certain, compiled.certain), encounter)
        sample = Runner(lineup, Random(0))
        if start:
            restore(sample, start)
        else:
            sample.set_up()
        self.facts = facts = Facts(sample)
        self.round = facts.field(FIGHT, "round")
        actions = [effect.action for move in compiled.by_id.values() for effect in move.maneuver.effects]
        sets = [action for action in actions if isinstance(action, Set)]
        self.setting = Setting(compiled, encounter, deciding, self._only_rises(compiled, sets))
        for name in compiled.program.conditions:
            facts.note_change(facts.everyones[facts.field(name, "holder")])
        if not (start or lineup.is_fixed):
            self._note_rolled_fields(compiled, encounter)
        stack, nodes, facts.have_grown = stack_of(sample.suspended), 0, True
        while facts.have_grown:
            facts.have_grown, self.whole = False, Future(self.setting, facts, {})
            self.whole.nodes = nodes
            self.whole.rest_of(stack)
            nodes = self.whole.nodes
        facts.are_settled = True
        latest = facts.views.get(self.round, UNREAD).before_rising().exact_to
        if self.setting.round_rises and 0 <= latest < inf:
            self.setting = self.setting._replace(horizon=min(int(latest) + 1, _FARTHEST_HORIZON))
        self._futures: dict[Any, Future] = {}
        sorted_by = reduce(or_, [one.cells for one in self.whole.sortings], 0) & facts.varying
        adjusted = {(one.place.sheet, one.place.position) for one in sets if _reads_old_value(one)}
        self.latches = {
            cell: (owner, field)
            for (owner, field), cell in facts.cells.items()
            if owner is not None and cell & sorted_by and field in facts.glances and field not in adjusted
        }
        """Cells that are sorted by and also glanced at, perhaps to see whether they have yet to be set."""

    def _only_rises(self, compiled: CompiledBook, sets: list[Set]) -> bool:
        steps = [step_of(one, self.round) for one in sets if one.place.path == "fight.round"]
        rises = [step for step in steps if isinstance(step, Const) and step.value > 0]
        changes = [place for place in changed_in_play(compiled.program) if place.path == "fight.round"]
        return len(rises) == len(changes) and "fight.round" not in compiled.watched_places

    def _note_rolled_fields(self, compiled: CompiledBook, encounter: LoweredEncounter) -> None:
        """The sample has only one of the values that they may start with."""
        facts, reader = self.facts, Reader(encounter.program, self.facts, {})
        makers = [(facts.fight, encounter.fight), *((facts.cast[x.name], x.rule) for x in encounter.entrants)]
        for thing, rule in makers:
            record = reader.call(rule, {})
            facts.knows_totals &= isinstance(record, tuple)
            for at in compiled.fields[thing.sheet].values():
                if not (isinstance(record, tuple) and is_known(record[at])):
                    facts.note_change(facts.cells[thing, (thing.sheet, at)])

    def rest_of(self, stack: Stack, least: Any, latches: Mapping[int, Any]) -> Summary:
        """What may still happen. The latches are supposed to stay as they are, but for any that then may not."""
        supposed = dict(latches)
        while (rest := self._rest_of(stack, least, supposed)).writes & sum(supposed):
            supposed = {cell: value for cell, value in supposed.items() if not cell & rest.writes}
        return rest

    def _rest_of(self, stack: Stack, least: Any, supposed: Mapping[int, Any]) -> Summary:
        if (key := tuple(supposed.items())) not in self._futures:
            if supposed and len(self._futures) >= _MOST_SUPPOSITIONS:
                return self._rest_of(stack, least, {})
            self._futures[key] = Future(self.setting, self.facts, supposed)
        future = self._futures[key]
        future.least, future.nodes = least, 0
        return future.apart(future.rest_of, stack)

    def orders(self, values: Mapping[int, Any]) -> Any:
        """How each list that is sorted by these cells comes out. None if that cannot be told."""
        reader, orders = Reader(self.whole.program, self.facts, values), []
        for node, scope, variables, source, _ in (
            one for one in self.whole.sortings if one.cells & sum(values)
        ):
            again, keys = Scope(scope.rule, scope.given, scope.is_blind, dict(scope.steps)), []
            for item in source if isinstance(source, tuple) else members(source):
                again.variables = {**variables, node.variable: item}
                keys.append(reader.value(node.order or node, again))
            if not all(map(is_known, keys)):
                return None
            # Those that tie stay as they were listed, if that is known.
            ranked = [(key, at * isinstance(source, tuple)) for at, key in enumerate(keys)]
            orders.append(tuple([sum(other < one for other in ranked) for one in ranked]))
        return tuple(orders)


def _reads_old_value(action: Set) -> bool:
    return any(isinstance(node, Var) and node.name == OLD_VALUE for node in walk(action.value.node))
