"""Works one fight out by one book."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from random import Random

from rulewright.base.errors import InputError
from rulewright.base.wording import suggest
from rulewright.check.places import AFTERCARE, REST
from rulewright.fight.encounter import CheckedEncounter
from rulewright.play.exact.fights import FightGraph
from rulewright.play.exact.graph import Graph
from rulewright.play.moves import FIRST_INPUT
from rulewright.play.option_words import title_of
from rulewright.program.maneuvers import Offer
from rulewright.report.exact.advice import Advice, hints_of, worths_of
from rulewright.report.exact.answers import NOT_BEGUN, Answer, Occasion
from rulewright.simulate.exact.best import BestFight
from rulewright.simulate.exact.results import BestPlay
from rulewright.simulate.exact.solving import ExactFight
from rulewright.study.exact.lead_in import LeadInGraph
from rulewright.study.exact.secrets import rolled_in_secret
from rulewright.study.midfight.forks import Fork, Script
from rulewright.study.midfight.lead_in import LeadIn
from rulewright.study.scenarios import Scene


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
        self._scene, self._side, self._occasion = scene, side, occasion_of(scene)
        first, limits = self._occasion.first_round, scene.encounter.engine.limits
        rounds_left = self._occasion.last_round - first
        with self._placing_faults():
            graph = self._graph(rounds_left)
        self._solver = (
            BestFight(graph, side, limits, rounds_left, first, rolled_in_secret(scene.encounter.engine.book))
            if side
            else ExactFight(graph, limits, rounds_left, first)
        )

    def _graph(self, rounds_left: int) -> Graph:
        encounter = self._scene.encounter
        graph_from = partial(FightGraph, encounter.engine.branching_play, encounter.lowered, side=self._side)
        if (standing := self._scene.standing) is None:
            return graph_from(None)
        try:
            position = standing.position_by(Script((), self._side))
            if position.rounds_left == rounds_left:
                return graph_from(position)
        except Fork:
            pass
        return LeadInGraph(standing, self._side, rounds_left, graph_from)

    @contextmanager
    def _placing_faults(self) -> Iterator[None]:
        standing = self._scene.standing
        with standing.reporting() if standing else nullcontext(), self._scene.encounter.placing_faults():
            yield

    def work(self) -> None:
        """Reports progress. Raises `RulewrightError` if the book fails."""
        with self._placing_faults():
            self._solver.work()

    @property
    def spent(self) -> float:
        return self._solver.spent

    def answer(self) -> Answer:
        if isinstance(self._solver, ExactFight):
            return Answer(self._occasion, self._solver.settled())
        found = self._solver.best_play()
        advice = _advice(self._scene.encounter, found)
        return Answer(self._occasion, found.best, advice, Answer(self._occasion, found.usual))


def _advice(encounter: CheckedEncounter, found: BestPlay) -> Advice:
    book = encounter.engine.book
    maneuvers, entries = book.program.maneuvers, book.model["maneuvers"]
    offers = [
        one.action
        for maneuver in maneuvers.values()
        for one in maneuver.effects
        if isinstance(one.action, Offer)
    ]
    offered = {name: {filled for filled, _ in offer.filled} for offer in offers for name in offer.maneuvers}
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
    return Advice(found.side, found.at_most, hints, worths, never, not_tried, found.notes)
