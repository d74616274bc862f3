"""An encounter, and what can be done with one: fight it, simulate it, and work it out exactly."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from rulewright.api.book import Book, engine_of
from rulewright.api.parties import Party, live_party
from rulewright.ask.odds import Odds
from rulewright.base.errors import InputError, RulewrightError
from rulewright.base.limits import Limits
from rulewright.base.progress import OnProgress, watching
from rulewright.fight.encounter import CheckedEncounter, encounter_from_roster, load_encounter
from rulewright.fight.encounter_file import Sides, parse_encounter
from rulewright.fight.joining import joined
from rulewright.fight.live import LiveFight
from rulewright.fight.party import PartyUpdate
from rulewright.fight.questions import Question
from rulewright.fight.sheets import Sheet
from rulewright.load.combining import combined
from rulewright.load.shelves import Reference
from rulewright.report.fight_events import FightEvent
from rulewright.report.simulation.figures import Figures
from rulewright.simulate.watching import WorkersLost
from rulewright.simulate.workers import Workers
from rulewright.study.scenarios import Scenario, Scene
from rulewright.study.simulating import fight_of, simulate
from rulewright.study.simulation import SimulationResults

if TYPE_CHECKING:
    from rulewright.study.exact.results import ExactResult

_Results = TypeVar("_Results")


class Encounter:
    """The start of a fight. Like a `Book`, it is immutable and can be pickled."""

    def __init__(self, checked: CheckedEncounter, book: Book | None = None) -> None:
        """Use `load`, `loads` or `of`."""
        self._checked = checked
        self._book = book or Book(checked.book)

    @classmethod
    def load(
        cls,
        encounter: Reference,
        *books: Reference,
        root: Reference | None = None,
        limits: Limits | None = None,
    ) -> "Encounter":
        """From a file, or a bundled encounter's name. Any further `books` are laid over those that it names."""
        return cls(load_encounter(encounter, books, root, limits))

    @classmethod
    def loads(cls, text: str | bytes, book: Book, *, name: str = "<encounter>") -> "Encounter":
        """From an encounter file's text, played by `book` whatever books the text names."""
        engine = engine_of(book)
        return cls(CheckedEncounter(engine, parse_encounter(name, text, engine.limits)), book)

    @classmethod
    def of(cls, book: Book, sides: Sides) -> "Encounter":
        """From each side's roster entries: `{"crew": "scout", "patrol": ["3*guard", "captain"]}`."""
        return cls(encounter_from_roster(engine_of(book), sides), book)

    def __repr__(self) -> str:
        return f"<Encounter {self.title}>"

    @property
    def title(self) -> str:
        return self._checked.title

    @property
    def book(self) -> Book:
        return self._book

    @property
    def sides(self) -> tuple[str, ...]:
        return self._checked.sides

    def with_book(self, book: Book) -> "Encounter":
        """The same fighters, by other rules."""
        return Encounter(CheckedEncounter(engine_of(book), self._checked.file), book)

    def with_party(self, party: Party, side: str | None = None) -> "Encounter":
        """The members take that side's place, or form a side called `party`. Their books are laid over its own."""
        own, theirs = self._checked.book, live_party(party)
        book = own.for_book(combined(own.book, theirs.book.book))
        for name, value in own.book.constants_set() if book is not own else ():
            book = book.with_constants({name: value})
        return Encounter(joined(book, self._checked.file, theirs.file, side))

    def start(
        self, *, seed: int | None = None, auto: Iterable[str] = (), real_dice: bool | Iterable[str] = False
    ) -> "Fight":
        """Plays up to the first question. The `auto` sides follow their policies; `real_dice` asks for every throw, or some sides'."""
        return Fight(LiveFight.start(self._checked, seed, auto, real_dice), self)

    def simulate(
        self,
        runs: int = 1000,
        *,
        seed: int | None = None,
        of: str | Iterable[str] = (),
        jobs: int = 1,
        executor: "Executor | None" = None,
        progress: Callable[["Simulation"], object] | None = None,
    ) -> "Simulation":
        """Plays it `runs` times by the policies. `of` holds formulas over the final state.

        The runs are shared among `jobs` processes, or on an `executor`, which is left running. `progress` is
        called a few times a second with the simulation so far, and stops it there by returning True.
        If the workers are lost, a `SimulationError` holds the runs so far.
        """
        scenario = Scenario.of(self._checked)
        return simulated(
            scenario, partial(Simulation, self, scenario), runs, seed, of, Workers(jobs, executor), progress
        )

    def exact(self, *, best: str | None = None, progress: OnProgress | None = None) -> "ExactResult":
        """Works out how it ends, without sampling: by the policies, or with the side `best` playing its best.

        If it is too big, or `progress` stops it by returning True, the rest is in the `error_bound`.
        """
        return _exactly(Scene(self._checked), best, progress)


def _exactly(scene: Scene, best: str | None, progress: OnProgress | None) -> "ExactResult":
    from rulewright.study.exact.balancing import exactly
    from rulewright.study.exact.results import ExactResult

    return ExactResult(exactly(Scenario((scene,)), best, progress))


def _checked(encounter: Encounter) -> CheckedEncounter:
    if not isinstance(encounter, Encounter):
        raise InputError(f"an Encounter is needed, not {type(encounter).__name__}; Encounter.load gives one")
    return encounter._checked


def scene_of(start: "Encounter | Fight") -> Scene:
    return Scene.under_way(start._live) if isinstance(start, Fight) else Scene(_checked(start))


class Simulation(SimulationResults):
    """The counts of runs 1 to `runs`. They depend on the seed alone, not on who played them."""

    def __init__(self, encounter: Encounter, scenario: Scenario, figures: Figures, number: int = 0) -> None:
        """Use `Encounter.simulate` or `Fight.simulate`."""
        super().__init__(figures)
        self.encounter = encounter
        self._scenario, self._number = scenario, number

    def fight(self, run: int) -> "Fight":
        """Plays one run again, with a log. Runs are numbered from 1."""
        return Fight(fight_of(self._scenario, self.seed, run, self._number), self.encounter)


class SimulationError(RulewrightError):
    """The processes or the cluster that played a simulation were lost."""

    so_far: Any = None
    """The runs that had been counted, if there were any: a `Simulation`, a `DaySimulation` or a `Solution`."""


def simulated(
    scenario: Scenario,
    results: Callable[[Any], _Results],
    runs: int,
    seed: int | None,
    of: str | Iterable[str],
    workers: Workers,
    progress: Callable[[_Results], object] | None,
) -> _Results:
    so_far = None

    def is_enough(figures: Figures) -> bool:
        nonlocal so_far
        so_far = results(figures)
        return progress is not None and progress(so_far) is True

    try:
        return results(simulate(scenario, runs, seed, of, workers, is_enough))
    except WorkersLost as lost:
        error = SimulationError(str(lost))
        error.so_far = so_far
        raise error from lost.__cause__


class Fight:
    """Each step gives the events that it led to. One that fails raises, and leaves the fight as it was."""

    def __init__(self, live: LiveFight, encounter: Encounter | None = None) -> None:
        """Use `Encounter.start`, `load` or `loads`."""
        self._live = live
        self._encounter = encounter or Encounter(live.encounter)

    def __reduce__(self) -> tuple[Any, ...]:
        return Fight, (copy(self._live), self._encounter)

    def __repr__(self) -> str:
        return f"<Fight {self.encounter.title}: {f'{self.pending.who} to answer' if self.pending else self.outcome}>"

    # Keeping

    @classmethod
    def load(cls, path: Reference, *, keep_saving: bool = True, limits: Limits | None = None) -> "Fight":
        """Resumes a saved fight, and by default goes on saving each step to its file."""
        return cls(LiveFight.load(path, keep_saving=keep_saving, limits=limits))

    @classmethod
    def loads(cls, text: str | bytes, *, limits: Limits | None = None) -> "Fight":
        return cls(LiveFight.loads(text, limits=limits))

    def dumps(self) -> str:
        """The whole fight, with the text of its books."""
        return self._live.dumps()

    def save(self, path: Reference) -> None:
        """Writes the fight, and from now on each step before it returns. It overwrites no other file."""
        self._live.save(path)

    # Playing

    @property
    def pending(self) -> Question | None:
        """None once the fight is over."""
        return self._live.pending

    def answer(self, answer: str | Sequence[int]) -> list[FightEvent]:
        """An option's `answer`, with any `name=value` for its open inputs; for dice, faces, `roll` or as `in_one_go` says."""
        return self._live.answer(answer)

    def odds(
        self,
        answer: str,
        *,
        of: str | None = None,
        given: str | None = None,
        sample: int | None = None,
        seed: int | None = None,
        progress: OnProgress | None = None,
    ) -> Odds:
        """What an option may lead to by the end of the action, as `Book.odds` gives it, if all then follow their policies."""
        with watching(progress):
            return self._live.odds(answer, of=of, given=given, sample=sample, seed=seed)

    def simulate(
        self,
        runs: int = 1000,
        *,
        book: Book | None = None,
        seed: int | None = None,
        of: str | Iterable[str] = (),
        jobs: int = 1,
        executor: "Executor | None" = None,
        progress: Callable[[Simulation], object] | None = None,
    ) -> Simulation:
        """As `Encounter.simulate`, from where it stands, and by `book` if one is given. The fight is left as it is."""
        encounter = self.encounter if book is None else self.encounter.with_book(book)
        scenario = Scenario((Scene.under_way(self._live, _checked(encounter)),))
        return simulated(
            scenario,
            partial(Simulation, encounter, scenario),
            runs,
            seed,
            of,
            Workers(jobs, executor),
            progress,
        )

    def exact(
        self, *, book: Book | None = None, best: str | None = None, progress: OnProgress | None = None
    ) -> "ExactResult":
        """As `Encounter.exact`, from where it stands, and by `book` if one is given. The fight is left as it is."""
        encounter = self.encounter if book is None else self.encounter.with_book(book)
        return _exactly(Scene.under_way(self._live, _checked(encounter)), best, progress)

    def undo(self) -> None:
        """Takes back the last answer, throw, edit or change of `control`, and all that followed from it."""
        self._live.undo()

    def redo(self) -> list[FightEvent]:
        """Puts back what the last `undo` took, with the same dice. Any other step ends the chance to."""
        return self._live.redo()

    def control(
        self, *, auto: Iterable[str] | None = None, real_dice: bool | Iterable[str] | None = None
    ) -> list[FightEvent]:
        """Changes which sides follow their policies, or who throws the dice."""
        return self._live.control(auto=auto, real_dice=real_dice)

    # The GM's hand. Each argument is a formula, in which fighters go by their names.

    def set(self, field: str, to: Any) -> list[FightEvent]:
        """`set("Scout.wounds", "value + 1")`. The field's bounds hold."""
        return self._live.set(field, to)

    def give(self, condition: str, to: str) -> list[FightEvent]:
        return self._live.give(condition, to)

    def end(self, conditions: str) -> list[FightEvent]:
        """`end("Scout.dazed")`"""
        return self._live.end(conditions)

    def do(self, maneuver: str) -> list[FightEvent]:
        """Performs any maneuver out of turn: `do("rest(Scout)")`."""
        return self._live.do(maneuver)

    def wait(self, seconds: Any) -> list[FightEvent]:
        """Lets time pass, so that clocks run out."""
        return self._live.wait(seconds)

    def add(
        self, name: str, side: str, entry: str | None = None, fields: Mapping[str, Any] | None = None
    ) -> list[FightEvent]:
        """A fighter from a roster entry, with some fields changed. They act last in this round."""
        return self._live.add(name, side, entry, fields)

    def remove(self, name: str) -> list[FightEvent]:
        return self._live.remove(name)

    def carry(self, into: Encounter, who: Iterable[str] | None = None, *, seed: int | None = None) -> "Fight":
        """Starts the next fight with these fighters or sides as they are; by default, all who are not out."""
        return self._following(self._live.carry(_checked(into), who, seed=seed), into)

    def restart(self, into: Encounter, *, seed: int | None = None) -> "Fight":
        """Everyone as and where they are, in a new round of `into`: this encounter with its books as edited."""
        return self._following(self._live.restart(_checked(into), seed=seed), into)

    @staticmethod
    def _following(live: LiveFight, into: Encounter) -> "Fight":
        return Fight(live, into if live.encounter is _checked(into) else None)

    def keep(self, party: Party, *, anyway: bool = False) -> PartyUpdate:
        """Writes what lasts to the party that it took in. If that has changed since, it takes `anyway`."""
        return self._live.keep(live_party(party), anyway=anyway)

    # Reading

    @property
    def encounter(self) -> Encounter:
        return self._encounter

    @property
    def seed(self) -> int:
        return self._live.setup.seed

    @property
    def auto(self) -> tuple[str, ...]:
        return self._live.history.control.auto

    @property
    def real_dice(self) -> bool | tuple[str, ...]:
        return self._live.history.control.real_dice

    @property
    def events(self) -> list[FightEvent]:
        return [event for _, event in self._live.told()]

    @property
    def fighters(self) -> list[Sheet]:
        """In this round's order."""
        return self._live.fighters

    @property
    def state(self) -> Sheet:
        """The fight's own fields and conditions: `round`, `time`, and whatever the books add."""
        return self._live.state

    @property
    def sides(self) -> tuple[str, ...]:
        return self._live.sides

    @property
    def outcome(self) -> str | None:
        """In words; None while it goes on."""
        return self._live.outcome

    @property
    def winner(self) -> str | None:
        return self._live.winner

    def value(self, formula: str) -> Any:
        """A formula without chance over the state: `Scout.wounds`, `count(fight.waiting)`."""
        return self._live.value(formula)

    def edited_books(self, *, root: Reference | None = None) -> tuple[str, ...]:
        """Its top books' ids or paths, if the files are no longer those that it is played by; otherwise none.

        With `root`, no book outside that folder is read, and any such counts as changed.
        """
        return self._live.edited_books(root=root)
