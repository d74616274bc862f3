"""A fight in progress: offers, triggers and choices. Left to itself, it follows the policies."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from traceback import walk_tb
from typing import Any, NamedTuple

from rulewright.base.errors import Fault
from rulewright.check.play.encounters import LoweredEncounter
from rulewright.play.compiled import CompiledBook, Move
from rulewright.play.state import State, Unfinished
from rulewright.play.things import Event, Thing
from rulewright.roll.compiler import Function, placed

Arguments = Sequence[Any]
Pick = tuple[Move, Arguments]


class Offering(NamedTuple):
    """The maneuvers that a fighter may pick from."""

    actor: Thing
    moves: Sequence[Move]
    filled: Sequence[tuple[str, Any]]
    taken: dict[Move, int]
    event: Event | None
    """Where it is a trigger that is offered."""


class Lineup:
    """An encounter, compiled once for any number of runners."""

    def __init__(self, compiled: CompiledBook, encounter: LoweredEncounter) -> None:
        self.compiled = compiled
        self.encounter = encounter
        program = encounter.program
        self.fight = compiled.link(program, encounter.fight)
        self.fighters = [(one.name, compiled.link(program, one.rule)) for one in encounter.entrants]
        rules = {rule for one in encounter.entrants for rule in one.policies.values()}
        functions = {rule: compiled.certain.function(rule, program) for rule in rules}
        self.policies = {
            one.name: {compiled.moves[name]: functions[rule] for name, rule in one.policies.items()}
            for one in encounter.entrants
            if one.policies
        }


class Runner(State):
    def __init__(self, lineup: Lineup, rng: Random) -> None:
        State.__init__(self, lineup.compiled, rng, lineup.encounter.rounds)
        self.lineup = lineup
        self.policies: Mapping[str, Mapping[Move, Function]] = lineup.policies
        self.actor: Thing | None = None
        """Whose player a `choose` asks."""
        self._running: set[tuple[Move, Thing]] = set()

    def set_up(self) -> None:
        lineup = self.lineup
        self.begin_with(lineup.fight(self), [(name, make(self)) for name, make in lineup.fighters])

    def play(self) -> bool:
        """Plays the encounter out. False if it reached its limit of rounds."""
        try:
            self.compiled.moves["encounter"].perform(self, self.fight, None)
        except Unfinished:
            return False
        return True

    def standing(self) -> list[str]:
        """The sides that have someone who is not out."""
        is_out = self.compiled.is_out
        return list(
            {self.field(fighter, "side"): None for fighter in self.fighters if not is_out(self, fighter)}
        )

    def acting(self, actor: Thing | None) -> None:
        self.actor = actor

    # Offers

    def offer(self, moves: Sequence[Move], actor: Thing, filled: Sequence[tuple[str, Any]]) -> None:
        offering = Offering(actor, moves, filled, {}, None)
        taken, is_out, deed = offering.taken, self.compiled.is_out, self.deed
        while not is_out(self, actor) and (option := self.decide(offering)):
            move, arguments = option
            taken[move] = taken.get(move, 0) + 1
            self.effects -= 1
            if self.effects < 0:
                self.too_many_effects()
            self.deed = deed if move.is_quiet else (move, actor)
            move.perform(self, *arguments)
        self.deed = deed

    def decide(self, offering: Offering) -> Pick | None:
        return self.by_policy(offering)

    def candidates(self, offering: Offering, move: Move) -> list[Arguments]:
        """Every combination of the move's `from` lists, legal or not."""
        arguments = [self.fight, offering.event, offering.actor, *move.blanks]
        given = set()
        for name, value in offering.filled:
            if (position := move.positions.get(name)) is not None:
                arguments[position] = value
                given.add(position)
        found: list[Any] = [arguments]
        for position, listing in move.options:
            if position not in given:
                found = [
                    [*so_far[:position], value, *so_far[position + 1 :]]
                    for so_far in found
                    for value in listing(self, *so_far)
                ]
                self.spend(len(found))
        return found

    def is_used_up(self, offering: Offering, move: Move, arguments: Arguments) -> bool:
        return move.most is not None and offering.taken.get(move, 0) >= move.most(self, *arguments)

    def legal(self, offering: Offering, move: Move) -> Iterator[Arguments]:
        admit = move.admit
        for arguments in self.candidates(offering, move):
            if (admit is None or admit(self, *arguments).__class__ is not int) and not self.is_used_up(
                offering, move, arguments
            ):
                yield arguments

    def by_policy(self, offering: Offering) -> Pick | None:
        """The option that the policies rate highest, the earliest on a tie; None if none is above 0."""
        if offering.actor not in self.fighters:
            return None
        own = self.policies.get(offering.actor.name) if self.policies else None
        best, highest = None, 0
        for move in offering.moves:
            policy = own.get(move, move.policy) if own else move.policy
            if policy is not None:
                for arguments in self.legal(offering, move):
                    if (rating := policy(self, *arguments)) > highest:
                        best, highest = (move, arguments), rating
        return best

    # Triggers

    def react(self, triggers: Sequence[tuple[Move, Thing | None]], event: Event) -> bool:
        """Tries each trigger with the fighter beside it, or else with them all. True if any ran."""
        ran, fight, running, asker = False, self.fight, self._running, self.actor
        for move, only in triggers:
            admit, blanks = None if move.options else move.admit, move.blanks
            fighters = fight[self._fighters_at]
            for actor in fighters if only is None else (only,) if only in fighters else ():
                if running and (move, actor) in running:
                    continue
                if admit is not None and admit(self, fight, event, actor, *blanks).__class__ is int:
                    continue
                option = (
                    self.decide(Offering(actor, (move,), (), {}, event))
                    if move.policy
                    else (move, (fight, event, actor, *blanks))
                )
                if option:
                    running.add((move, actor))
                    deed = self.deed
                    if deed is None or (move.policy and not move.is_quiet):
                        self.deed = (move, actor)
                    move.perform(self, *option[1])
                    running.remove((move, actor))
                    ran, self.actor, self.deed = True, asker, deed
                    if event.cancelled:
                        return True
        return ran

    def cancel(self, event: Event) -> None:
        event.cancelled = True

    def is_stopped(self, move: Move, arguments: Arguments, event: Event, payments: tuple[Any, ...]) -> bool:
        return self.why_stopped(move, arguments, event, payments) is not None

    def why_stopped(
        self, move: Move, arguments: Arguments, event: Event, payments: tuple[Any, ...]
    ) -> int | None:
        """After its triggers: -1 if it was cancelled, or the index of the requirement that now fails."""
        if event.cancelled:
            return -1
        if move.admit is None:
            return None
        self.repay(move, payments, 1)
        verdict = move.admit(self, *arguments)
        self.repay(move, payments, -1)
        return verdict if isinstance(verdict, int) and not move.maneuver.bars[verdict].is_cost else None


def dice_seed(seed: int, steps: int) -> str:
    """What a fight's generator is seeded with, once it has taken this many steps."""
    return f"{seed} {steps}"


def placed_in_play(error: Fault | RecursionError, compiled: CompiledBook) -> Fault:
    """Like `placed`; a fight that would not end also shows the maneuvers that were running."""
    fault = placed(error, compiled.program.limits)
    if fault.code == "limit":
        rules = [
            frame.f_globals["RULE"]
            for frame, _ in walk_tb(error.__traceback__)
            if frame.f_code.co_name == "rule" and "RULE" in frame.f_globals
        ]
        chain = [rule.name for rule in rules if rule.name in compiled.moves and rule.kind == "maneuver"]
        if len(chain) > 14:
            chain[6:-7] = ["..."]
        if chain:
            fault.message += f": {' -> '.join(chain)}"
            fault.hint = "give one of these a 'requires', 'costs' or 'most' that stops it"
    return fault
