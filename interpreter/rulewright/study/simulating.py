"""Sets simulations up, and runs them."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing, nullcontext
from functools import cached_property, partial
from typing import Any

from rulewright.ask.seeds import checked_seed
from rulewright.ask.typed import typed_formula
from rulewright.base.errors import InputError, RulewrightError, in_context
from rulewright.base.limits import over_limit
from rulewright.base.progress import report
from rulewright.check.fights.scenes import lower_view
from rulewright.check.places import REST
from rulewright.check.queries import Query, ask
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.live import LiveFight
from rulewright.play.quick.runner import QuickLineup
from rulewright.report.simulation.days import DayFigures
from rulewright.report.simulation.figures import Figures, Setting
from rulewright.simulate.runs import Ledger, SimulatedEncounter, play_batch
from rulewright.simulate.seeds import first_seed
from rulewright.simulate.tally import Count, Tally
from rulewright.simulate.workers import Workers
from rulewright.study.days import DayPlan, Rested, rests_in
from rulewright.study.scenarios import Scenario, Scene

Formulas = Sequence[Mapping[str, str]]
"""For each fight, those that can be read in it: by their text as it was typed, as its book can read them."""


def lowered(scene: Scene, text: str) -> Query:
    value = typed_formula("of", text)
    lower = partial(lower_view, fighters=list(scene.cast), value=value)
    return ask(scene.encounter.engine.book, value.span, lower)


def readable(scenario: Scenario, of: Sequence[str], label: str = "") -> Formulas:
    """Raises `InputError` for a formula that suits none of the fights."""
    found: list[dict[str, str]] = [{} for _ in scenario.scenes]
    for text in of:
        errors = []
        for scene, own in zip(scenario.scenes, found, strict=True):
            try:
                lowered(scene, text)
                own[text] = text
            except RulewrightError as error:
                errors.append(error)
        if len(errors) == len(found):
            # In a fight that lacks one of its fighters, that is all that would be said.
            telling = max(errors, key=lambda error: max((one.column for one in error.diagnostics), default=0))
            raise in_context(telling, f"by {label}:") if label else telling
    return found


class _Side:
    """What is simulated by one book."""

    def __init__(self, scenario: Scenario, formulas: Formulas, label: str) -> None:
        self.scenario = scenario
        try:
            self.queries = [
                {text: lowered(scene, own) for text, own in texts.items()}
                for scene, texts in zip(scenario.scenes, formulas, strict=True)
            ]
            if standing := scenario.scenes[0].standing:
                standing.check()
        except RulewrightError as error:
            raise (in_context(error, f"by {label}:") if label else error) from None
        self._shared = [text for text in formulas[0] if all(text in texts for texts in formulas)]
        """Those that a day has a value of, wherever it ends."""

    @cached_property
    def _contests(self) -> list[SimulatedEncounter]:
        return [
            SimulatedEncounter(
                QuickLineup(one.encounter.engine.counting_play, one.encounter.lowered),
                list(queries.values()),
                one.encounter.file.entry.span,
                one.standing.take_up if one.standing else None,
            )
            for one, queries in zip(self.scenario.scenes, self.queries, strict=True)
        ]

    @cached_property
    def _day(self) -> DayPlan:
        places = [[list(queries).index(text) for text in self._shared] for queries in self.queries]
        return DayPlan(self.scenario, self._contests, places)

    def ledger(self) -> Ledger:
        return self._day.simulated.ledger() if self.scenario.is_day else self._contests[0].ledger()

    def replay(self, seed: int, run: int) -> list[LiveFight | Rested]:
        if type(run) is not int or run < 1:
            raise InputError("runs are numbered from 1")
        if self.scenario.is_day:
            return list(self._day.replay(seed, run))
        return [self.scenario.scenes[0].replay(first_seed(seed) + run)]

    def figures(self, tally: Tally, seed: int, asked: int) -> Figures:
        scenes, tallies = self.scenario.scenes, tally.fights if self.scenario.is_day else (tally,)
        fights = [
            Figures(_setting(scene, own), queries, own, seed, asked)
            for scene, queries, own in zip(scenes, self.queries, tallies, strict=True)
        ]
        if not self.scenario.is_day:
            return fights[0]
        members = {name: "" for scene in scenes for name in scene.members}
        setting = Setting(
            ", then ".join(one.title for one in fights), (), members, (), 0, fights[0].setting.start
        )
        return DayFigures(
            setting,
            {text: self.queries[0][text] for text in self._shared},
            tally,
            seed,
            asked,
            fights,
            [scene.encounter.party.side for scene in scenes if scene.encounter.party],
            self._rests,
            all(scene.encounter.engine.lasting.death for scene in scenes),
        )

    @cached_property
    def _rests(self) -> list[dict[str, str]]:
        rests = [rests_in(scene, self.scenario.between) for scene in self.scenario.scenes[1:]]
        return [{text: one.maneuver for text, one in own.items()} for own in rests]


def _setting(scene: Scene, tally: Tally) -> Setting:
    encounter, standing = scene.encounter, scene.standing
    entries, made = encounter.engine.book.model["maneuvers"], {name for name, _ in tally.uses}
    # That nobody rests in a fight is no news.
    counted = [
        name
        for name in encounter.engine.counting_play.numbers
        if name in made or REST not in entries[name].tags
    ]
    sides = tuple(dict.fromkeys([*encounter.sides, *scene.cast.values()]))
    return Setting(
        encounter.title,
        sides,
        scene.cast,
        counted,
        encounter.lowered.rounds,
        standing.start if standing else None,
    )


class SimulationPlan:
    """By one book, or by two with the same seeds. A worker is sent this, and compiles it itself."""

    def __init__(
        self,
        scenarios: Sequence[Scenario],
        seed: int,
        formulas: Sequence[Formulas],
        labels: Sequence[str] = ("",),
    ) -> None:
        """Each has an item for each book. Raises `InputError`."""
        self.scenarios, self.seed = tuple(scenarios), seed
        self._formulas, self._labels = formulas, tuple(labels)
        # The last comes first, since all was written for its book.
        self._sides = list(map(_Side, scenarios[::-1], formulas[::-1], labels[::-1]))[::-1]

    @classmethod
    def of(cls, scenario: Scenario, seed: int, of: Sequence[str] = ()) -> "SimulationPlan":
        return cls([scenario], seed, [readable(scenario, of)])

    def __reduce__(self) -> tuple[Any, ...]:
        return SimulationPlan, (self.scenarios, self.seed, self._formulas, self._labels)

    def play(self, runs: range) -> Count:
        standing = self.scenarios[-1].scenes[0].standing
        with standing.reporting() if standing else nullcontext():
            return play_batch([side.ledger() for side in self._sides], self._labels, self.seed, runs)

    def replay(self, run: int, book: int = -1) -> list[LiveFight | Rested]:
        """Each fight and rest of one run, with a log."""
        return self._sides[book].replay(self.seed, run)

    def counts(self, runs: int, workers: Workers) -> Generator[Count, None, None]:
        """The count so far, after each batch."""
        encounter, so_far = self.scenarios[0].scenes[0].encounter, None
        limits = encounter.engine.limits
        with closing(workers.counts(self, runs)) as batches:
            for batch in batches:
                so_far = so_far.then(batch) if so_far else batch
                tallies = [one for tally in so_far.tallies for one in (tally, *tally.fights)]
                if any(max(len(one.values), len(one.left)) > limits.outcomes for one in tallies):
                    spans = (one.rule.origin.span for own in self._sides[0].queries for one in own.values())
                    message = "the formulas have too many different values to count"
                    raise over_limit(limits, "outcomes", message).public(
                        next(spans, encounter.file.entry.span)
                    )
                report("simulating", so_far.runs, runs)
                yield so_far

    def figures(self, count: Count, asked: int) -> list[Figures]:
        """For each book."""
        return [
            side.figures(tally, self.seed, asked)
            for side, tally in zip(self._sides, count.tallies, strict=True)
        ]


def checked_runs(runs: int) -> int:
    if type(runs) is not int or runs < 1:
        raise InputError("runs is a number of fights, at least 1")
    return runs


def formulas(of: str | Iterable[str]) -> list[str]:
    texts = list(of) if isinstance(of, Iterable) and not isinstance(of, str) else [of]
    if not all(isinstance(text, str) for text in texts):
        raise InputError("'of' takes formulas, as strings")
    return list(dict.fromkeys(texts))


def simulate(
    scenario: Scenario,
    runs: int,
    seed: int | None,
    of: str | Iterable[str],
    workers: Workers,
    is_enough: Callable[[Figures], bool],
) -> Figures:
    """`is_enough` is asked after each batch."""
    plan = SimulationPlan.of(scenario, checked_seed(seed), formulas(of))
    with workers, closing(plan.counts(checked_runs(runs), workers)) as counts:
        for count in counts:
            (figures,) = plan.figures(count, runs)
            if is_enough(figures):
                break
    return figures


def fights_of(scenario: Scenario, seed: int, run: int) -> list[LiveFight]:
    """Those of one run of a simulation, with a log."""
    return [one for one in SimulationPlan.of(scenario, seed).replay(run) if isinstance(one, LiveFight)]


def fight_of(scenario: Scenario, seed: int, run: int, number: int = 0) -> LiveFight:
    fights = fights_of(scenario, seed, run)
    if number >= len(fights):
        raise InputError(f"run {run} ended in fight {len(fights)}, and never came to this one")
    return fights[number]


def replay(encounter: CheckedEncounter, seed: int, run: int) -> LiveFight:
    return fight_of(Scenario.of(encounter), seed, run)
