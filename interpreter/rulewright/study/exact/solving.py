"""Works one fight out by one book."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from random import Random

from rulewright.base.errors import InputError
from rulewright.base.wording import listed, suggest
from rulewright.check.places import AFTERCARE, REST
from rulewright.check.queries import Checked
from rulewright.fight.encounter import CheckedEncounter
from rulewright.load.roles import house_rules
from rulewright.play.exact.fights import FightGraph
from rulewright.play.exact.graph import WatchedGraph
from rulewright.play.exact.showing import NO_SECRETS, Secrets
from rulewright.play.moves import FIRST_INPUT
from rulewright.play.option_words import title_of
from rulewright.program.maneuvers import Offer
from rulewright.report.exact.advice import Advice, hints_of, worths_of
from rulewright.report.exact.answers import NOT_BEGUN, Answer, Occasion
from rulewright.simulate.exact.best import BestFight
from rulewright.simulate.exact.blind import BlindGraph
from rulewright.simulate.exact.results import BestPlay
from rulewright.simulate.exact.solving import ExactFight
from rulewright.study.exact.lead_in import LeadInGraph
from rulewright.study.exact.pasts import pasts_of
from rulewright.study.exact.secrets import may_hide, rolled_in_secret
from rulewright.study.midfight.forks import Fork, Script
from rulewright.study.midfight.lead_in import LeadIn
from rulewright.study.scenarios import Scene

_AS_GOOD_AS_ALONE = 2e-7


def side_called(scene: Scene, name: str) -> str:
    """In any letter case. Raises `InputError`."""
    if not isinstance(name, str):
        raise InputError(f"best play is for one side, by its name: {suggest('', _sides(scene))}")
    sides = _sides(scene)
    if found := [side for side in sides if side == name] or [
        side for side in sides if _plain(side) == _plain(name)
    ]:
        return found[0]
    for fighter, side in scene.cast.items():
        if _plain(name) in (_plain(fighter), _plain(fighter.rstrip("0123456789"))):
            raise InputError(
                f"'{name}' is a fighter, and best play is for a whole side; did you mean '{side}'?"
            )
    raise InputError(f"there is no side called '{name}'; {suggest(name, sides)}")


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())


def _sides(scene: Scene) -> list[str]:
    return list(dict.fromkeys([*scene.encounter.sides, *scene.cast.values()]))


def occasion_of(scene: Scene) -> Occasion:
    """The limit counts the rounds that are played, whatever number the first is given."""
    encounter, standing = scene.encounter, scene.standing
    if standing:
        first, played = (
            standing.start.round,
            standing.setup.encounter.lowered.rounds - standing.now.rounds_left,
        )
    else:
        runner = LeadIn(encounter, [], Random(0))
        with encounter.placing_faults():
            runner.set_up()
        first, played = runner.field(runner.fight, "round"), 0
    last = first + max(encounter.lowered.rounds - played, 0)
    return Occasion(encounter.title, _sides(scene), first, last, standing.start if standing else None)


def not_begun(scene: Scene, side: str | None) -> Answer:
    usual = Answer(occasion_of(scene), NOT_BEGUN)
    return Answer(usual.occasion, NOT_BEGUN, Advice(side, 1.0), usual) if side else usual


class Solving:
    """It can be stopped at any moment and still answer. It holds all its positions, so keep only the answer."""

    def __init__(self, scene: Scene, side: str | None) -> None:
        """`side` plays its best."""
        self._scene, self._occasion = scene, occasion_of(scene)
        self._limits = scene.encounter.engine.limits
        self._rounds = self._occasion.last_round - self._occasion.first_round, self._occasion.first_round
        self._secrets, self._notes = NO_SECRETS, list[str]()
        self._solver: ExactFight | BestFight | None = None
        self._blind: BlindGraph | None = None
        self._best: Answer | None = None
        with self._placing_faults():
            if side:
                book, is_fixed = scene.encounter.engine.book, scene.encounter.lineup.is_fixed
                self._secrets = rolled_in_secret(book, is_set_up_by_dice=not is_fixed)
                graph = self._graph(side, self._secrets)
                self._blind = BlindGraph(graph) if may_hide(book.program, self._secrets) else None
                self._solver = BestFight(self._blind or graph, side, self._limits, *self._rounds)
            else:
                self._solver = self._by_policies()

    def _by_policies(self) -> ExactFight:
        return ExactFight(self._graph(None, NO_SECRETS), self._limits, *self._rounds)

    def _graph(self, side: str | None, secrets: Secrets) -> WatchedGraph:
        encounter, rounds_left = self._scene.encounter, self._rounds[0]
        compiled = encounter.engine.branching_play
        graph_from = partial(FightGraph, compiled, encounter.lowered, side=side, secrets=secrets)
        if (standing := self._scene.standing) is None:
            return graph_from(None)
        pasts, is_whole = pasts_of(standing, secrets) if side else ([(standing, 1.0)], True)
        if not is_whole:
            self._notes.append(
                "This fight has had too many unseen rolls to weigh them all, so best play takes some as known."
                " Its chance may be too high."
            )
        try:
            position = standing.position_by(Script((), side))
            if position.rounds_left == rounds_left and not pasts[1:]:
                return graph_from(position)
        except Fork:
            pass
        return LeadInGraph(pasts, side, secrets, rounds_left, graph_from)

    @contextmanager
    def _placing_faults(self) -> Iterator[None]:
        standing = self._scene.standing
        with standing.reporting() if standing else nullcontext(), self._scene.encounter.placing_faults():
            yield

    def work(self) -> None:
        """Reports progress. Raises `RulewrightError` if the book fails."""
        with self._placing_faults():
            if isinstance(self._solver, BestFight):
                self._solver.work()
                self._best = self.answer()
                if self._best.both[0].error_bound <= _AS_GOOD_AS_ALONE:
                    return
                # With no decisions in it, the same fight has far fewer positions.
                self._solver = self._blind = None
                gc.collect()
                self._solver = self._by_policies()
            assert self._solver
            self._solver.work()

    @property
    def spent(self) -> float:
        return self._solver.spent if self._solver and not self._best else 1.0

    def answer(self) -> Answer:
        if isinstance(self._solver, ExactFight):
            usual = Answer(self._occasion, self._solver.settled())
            if self._best is None:
                return usual
            return replace(self._best, usual=min(usual, self._best.both[0], key=lambda one: one.error_bound))
        if self._best or self._solver is None:
            assert self._best
            return self._best
        found = self._solver.best_play()
        notes = [
            *self._notes,
            *([_on_guessing(self._secrets)] if self._blind and self._blind.has_guessed else []),
        ]
        advice = _advice(self._scene.encounter, found, notes)
        return Answer(self._occasion, found.best, advice, Answer(self._occasion, found.usual))


def _on_guessing(secrets: Secrets) -> str:
    if not secrets.sources:
        return "Some dice are thrown before a question that does not show them, so this play makes no use of those."
    return (
        f"The book keeps {listed(secrets.sources)} from the players, so this play makes no use of that."
        " It guesses from how the fight has stood at each of its questions."
    )


def _offers(book: Checked) -> list[Offer]:
    actions = (one.action for maneuver in book.program.maneuvers.values() for one in maneuver.effects)
    return [action for action in actions if isinstance(action, Offer)]


def on_what_has_no_policy(scene: Scene) -> Iterator[str]:
    """A house rule's maneuver that only best play would make."""
    model, program = book = scene.encounter.engine.book
    house, entrants = house_rules(model.layers), scene.encounter.lowered.entrants
    if idle := [
        title_of(program.maneuvers[name])
        for name in dict.fromkeys(name for offer in _offers(book) for name in offer.maneuvers)
        if program.maneuvers[name].policy is None
        and model["maneuvers"][name].layer in house
        and {REST, AFTERCARE}.isdisjoint(model["maneuvers"][name].tags)
        and not any(name in one.policies for one in entrants)
    ]:
        yield (
            f"With no policy, {listed(idle)} {'are' if idle[1:] else 'is'} never made here;"
            " try --best SIDE. Best play needs no policy."
        )


def _advice(encounter: CheckedEncounter, found: BestPlay, notes: list[str]) -> Advice:
    book = encounter.engine.book
    maneuvers, entries = book.program.maneuvers, book.model["maneuvers"]
    offered = {
        name: {filled for filled, _ in offer.filled} for offer in _offers(book) for name in offer.maneuvers
    }
    offered |= {name: set() for name, one in maneuvers.items() if one.is_trigger and one.policy}
    met = [use.name for use in found.uses if use.name in maneuvers and not use.subject]
    never = {
        name: title_of(maneuvers[name])
        for name in offered
        if name not in met and not {REST, AFTERCARE}.intersection(entries[name].tags)
    }
    not_tried = [
        f"{name}.{given}"
        for name in met
        for given in list(maneuvers[name].rule.inputs)[FIRST_INPUT:]
        if given not in maneuvers[name].options and given not in offered.get(name, ())
    ]
    hints, worths = hints_of(found, maneuvers), worths_of(found, maneuvers)
    return Advice(found.side, found.at_most, hints, worths, never, not_tried, notes)
