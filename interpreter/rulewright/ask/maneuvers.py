"""Rolls a maneuver, or gives its odds: on its own, or as an option in a fight."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

from rulewright.ask.engine import Engine, public_error
from rulewright.ask.odds import Odds
from rulewright.ask.roll import Roll
from rulewright.ask.seeds import Sample
from rulewright.ask.typed import Inputs, NamedInputs, typed_if_any, typed_values
from rulewright.base.advice import NOTHING_CHANGED, to_be_estimated
from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault
from rulewright.base.progress import worked
from rulewright.base.wording import printable
from rulewright.check.fights.encounters import LoweredEncounter
from rulewright.check.fights.trials import ManeuverQuery, lower_trial
from rulewright.check.places import QUIET
from rulewright.check.queries import ask, notes_of
from rulewright.odds.answers import LOOSEST_BOUND, TOO_SELDOM, never_given, where_given
from rulewright.odds.outcomes import exported
from rulewright.odds.work import Spread, Weights
from rulewright.play.compiled import CompiledBook
from rulewright.play.frames import Frame
from rulewright.play.log import LoggedRunner
from rulewright.play.moves import Move
from rulewright.play.option_words import title_of
from rulewright.play.position import position_of, restore
from rulewright.play.runner import ROLLS_OF_A_MANEUVER, Arguments, Lineup, Runner, placed_in_play
from rulewright.play.state import Unfinished
from rulewright.play.stepping import StepRunner
from rulewright.program.maneuvers import Maneuver
from rulewright.report.explanation import Explanation
from rulewright.report.fight_events import FightEvent, story_lines, trace_text
from rulewright.report.grid import wrapped
from rulewright.report.headline import Headline
from rulewright.report.state_changes import StateChanges
from rulewright.roll.sources import ListedDice, Source
from rulewright.values.words import capitalised, in_words

_WORK_A_TRY = 200
_WIDTH = 100


class Start:
    """What a maneuver is given, and the state that its changes are told against."""

    def __init__(self, runner: Runner, arguments: Arguments) -> None:
        self.arguments = arguments
        self.changes = StateChanges(runner)


Prepare = Callable[[Runner, Move], Start]
"""Puts a new runner in the state before the maneuver."""


def going_back(runner: Runner, start: Start, frames: Sequence[Frame] = ()) -> Prepare:
    """Has each new runner take over this one's state as it is now, things and all, with any `frames` to finish first."""
    position, things = position_of(runner, frames)

    def prepare(new: Runner, move: Move) -> Start:
        restore(new, position, things)
        return start

    return prepare


class Played(NamedTuple):
    result: Any
    answer: str
    """The result in words."""
    events: list[FightEvent]


class ManeuverRoll(Roll):
    """Its explanation is the story of what happened."""

    def __init__(self, title: str, seed: int | None, played: Played, notes: tuple[str, ...] = ()) -> None:
        super().__init__(title, played.result, seed, Explanation, notes)
        self._played = played

    def __str__(self) -> str:
        return printable(f"{self._title}{'.' if ': ' in self._played.answer else ':'} {self._played.answer}")

    def explain(self, *, full: bool = False) -> str:
        return story_of(self, "explain(full=True)", _WIDTH, full=full)

    def to_json(self) -> dict[str, Any]:
        return {**super().to_json(), "trace": [event.to_json() for event in self._played.events]}

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_played": self._played}


def played_in(roll: Roll) -> Played:
    assert isinstance(roll, ManeuverRoll)
    return roll._played


def story_of(roll: Roll, how: str, width: int, *, full: bool) -> str:
    """`how` is the way to ask for it in full."""
    events = played_in(roll).events
    trace = trace_text(events)
    more = [trace] if full else [f"  ({how} shows every step)"] * bool(trace)
    return "\n".join(filter(None, [*wrapped(str(roll), width), *story_lines(events, width), *more]))


class ManeuverTrials:
    """One maneuver, from one state, as often as an answer takes. Everyone else follows their policies."""

    def __init__(
        self, engine: Engine, encounter: LoweredEncounter, trial: ManeuverQuery, prepare: Prepare
    ) -> None:
        self._engine = engine
        self._encounter = encounter
        self._trial = trial
        self.notes = trial.query.notes
        self._prepare = prepare
        self._export = engine.fast.exporter()
        self._untold = {(place.sheet, place.name) for place in trial.maneuver.costs}
        for sheet, entry in engine.book.model["sheets"].items():
            self._untold |= {(sheet, name) for name, field in entry.entries().items() if QUIET in field.tags}

    @property
    def title(self) -> str:
        return title_of(self._trial.maneuver)

    def _ready(
        self,
        compiled: CompiledBook,
        names: Mapping[str, str] | None = None,
        watch: Callable[[Runner], None] | None = None,
    ) -> tuple[Lineup, Callable[[Runner], Any]]:
        trial = self._trial
        move = Move(compiled, trial.maneuver, trial.query.program)

        def attempt(runner: Runner) -> Any:
            start = self._prepare(runner, move)
            if watch:
                watch(runner)
            with _within_the_rounds(), _known_as(runner, names) if names else nullcontext():
                if runner.suspended:
                    runner.go_on()
                value = move.perform(runner, *start.arguments)
            return self._summary(start, runner, value) if trial.summarises else value

        return Lineup(compiled, self._encounter), attempt

    def _summary(self, start: Start, runner: Runner, result: Any) -> Any:
        is_given = self._trial.query.given
        if is_given and result == ():
            return result
        changes = tuple(start.changes.told(runner, self._export, self._untold))
        return (changes,) if is_given else changes

    def roll(
        self,
        source: Source,
        inputs: Inputs | None,
        runner_for: Callable[[Lineup], LoggedRunner] | None = None,
    ) -> Played:
        """The story calls the fighters among its `inputs` by their roster entries. A runner may have its own source."""
        engine, query = self._engine, self._trial.query
        names = _roster_names(engine, self._encounter, inputs)
        headlines: list[Headline] = []

        def watch(runner: Runner) -> None:
            if self._trial.summarises:
                headlines.append(Headline(engine.book.model, runner, self._export))
            if isinstance(runner, StepRunner):
                runner.is_set_up = True

        try:
            lineup, attempt = self._ready(engine.logged_play, names, watch)
            runner = runner_for(lineup) if runner_for else LoggedRunner(lineup, source)
            runner.chosen = True
            value = attempt(runner)
            if isinstance(source, ListedDice):
                source.check_all_used()
            result, own = self._export(value, query.type), {alias: name for name, alias in names.items()}
            events = [
                replace(one, who=own.get(one.who or "", one.who))
                for _, one in engine.log_teller(runner).events()
            ]
            if headlines:
                return Played(result, headlines[0].text(self._untold, names), events)
            return Played(result, in_words(result), events)
        except (Fault, RecursionError) as error:
            raise public_error(placed_in_play(error, engine.logged_play), query) from None

    def odds(self, sample: Sample = None) -> Odds:
        engine, query = self._engine, self._trial.query
        try:
            weights, total = self._sampled(*sample) if sample else self._exact()
            missing = total - sum(weights.values())
            found = where_given(query, weights, total)
            if not found.weights or missing >= LOOSEST_BOUND * found.total:
                raise never_given(query, TOO_SELDOM if missing or sample else "never holds")
            outcomes = exported(found, query.type, query.program, engine.fast.exporter(tuple))
        except (Fault, RecursionError) as error:
            fault = placed_in_play(error, engine.fast_play)
            if self._trial.summarises and not sample and fault.limit in ("odds_work", "outcomes"):
                to_be_estimated(fault, rolls=ROLLS_OF_A_MANEUVER, example=f"{self._trial.victim}.out")
            raise public_error(fault, query) from None
        is_idle = not (sample or missing) and len(found.weights) == 1 and self._was_so_before(weights)
        return Odds(outcomes, sample[1] if sample else None, (*self.notes, *[NOTHING_CHANGED] * is_idle))

    def _was_so_before(self, weights: Weights) -> bool:
        """Whether the answer is of the fight's state, and is the same with the maneuver's effects left out."""
        trial, compiled = self._trial, self._engine.fast_play
        if trial.reads_state:
            with suppress(Fault, RecursionError):
                runner = Runner(Lineup(compiled, self._encounter), Random(0))
                start = self._prepare(runner, Move(compiled, trial.maneuver, trial.query.program))
                idle = Move(compiled, Maneuver(trial.maneuver.rule, (), quiet=True), trial.query.program)
                return not runner.suspended and idle.perform(runner, *start.arguments) in weights
        return False

    def _exact(self) -> Spread:
        from rulewright.play.exact.maneuvers import ManeuverOdds, Ready
        from rulewright.play.quick.runner import QuickLineup

        compiled, trial = self._engine.branching_play, self._trial
        move = Move(compiled, trial.maneuver, trial.query.program)

        def prepare(runner: Runner) -> Ready:
            start = self._prepare(runner, move)
            return Ready(start.arguments, partial(self._summary, start) if trial.summarises else None)

        def counted(weights: Weights) -> int:
            return sum(weights.values()) - (weights.get((), 0) if trial.query.given else 0)

        with _within_the_rounds():
            return ManeuverOdds(QuickLineup(compiled, self._encounter), move, counted).spread(prepare)

    def _sampled(self, tries: int, seed: int) -> Spread:
        lineup, attempt = self._ready(self._engine.fast_play)
        rng = Random(seed)
        counts: dict[Any, int] = {}
        for done in range(1, tries + 1):
            value = attempt(runner := Runner(lineup, rng))
            counts[value] = counts.get(value, 0) + 1
            worked("sampling", _WORK_A_TRY + runner.work_done, done, tries)
        return Spread(counts, tries)


def _roster_names(engine: Engine, encounter: LoweredEncounter, inputs: Inputs | None) -> dict[str, str]:
    """Two from one entry are numbered."""
    written, roles = typed_values("input", inputs), [one.name for one in encounter.entrants]
    entries = {role: written[role].text.partition("(")[0].strip() for role in roles if role in written}
    entries = {role: entry for role, entry in entries.items() if entry in engine.book.model["roster"]}
    if isinstance(inputs, NamedInputs):
        entries |= {role: name for role, name in inputs.names.items() if role in roles}
    names = {}
    for role, entry in entries.items():
        alike = [other for other in entries if entries[other] == entry]
        names[role] = capitalised(entry) + f"_{alike.index(role) + 1}" * (len(alike) > 1)
    return names if len({*names.values(), *roles}) == len(names) + len(roles) else {}


@contextmanager
def _within_the_rounds() -> Iterator[None]:
    try:
        yield
    except Unfinished:
        hint = "raise the encounter's 'rounds'"
        raise Fault("limit", "this runs into the fight's limit of rounds", hint) from None


@contextmanager
def _known_as(runner: Runner, names: Mapping[str, str]) -> Iterator[None]:
    fighters = {name: runner.cast[name] for name in names}
    for name, fighter in fighters.items():
        fighter.name, runner.cast[names[name]] = names[name], fighter
    try:
        yield
    finally:
        for name, fighter in fighters.items():
            fighter.name = name


def trial_of(
    engine: Engine,
    maneuver: Maneuver,
    of: str | None,
    given: str | None,
    cast: Mapping[str, Any],
    findings: Findings | None = None,
) -> ManeuverQuery:
    answer, test = typed_if_any("of", of), typed_if_any("given", given)
    lower = partial(lower_trial, maneuver=maneuver, of=answer, given=test, cast=cast)
    trial = ask(engine.book, maneuver.rule.origin.span, lower, findings := findings or Findings())
    return trial._replace(query=trial.query._replace(notes=engine.notes + notes_of(findings)))
