"""A fight that its caller drives one step at a time, and that may keep itself in a file."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import cached_property
from os import fspath
from pathlib import Path
from random import Random
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.ask.odds import Odds
from rulewright.ask.seeds import checked_seed, sampling
from rulewright.ask.typed import formula_text
from rulewright.base.errors import BookError, Fault, InputError
from rulewright.base.limits import Limits
from rulewright.base.storage import replace_file
from rulewright.base.wording import listed, suggest
from rulewright.check.fights.encounters import identifier
from rulewright.check.fights.examples import GM
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.encounter_file import Joined
from rulewright.fight.foresight import option_trials
from rulewright.fight.history import History
from rulewright.fight.joining import joined
from rulewright.fight.keeping import (
    NO_PARTY,
    kept,
    notes_on_edits,
    outing_into,
    with_a_latecomer,
    with_the_party,
)
from rulewright.fight.namesakes import named_again
from rulewright.fight.outings import Outing, outing_of, unchanged_since
from rulewright.fight.party import LiveParty, PartyUpdate
from rulewright.fight.party_file import PartyFile
from rulewright.fight.questions import bar_formulas, question_of
from rulewright.fight.replaying import Setup, first_position, played, replayed
from rulewright.fight.saves import damaged_save, dump, has_been_edited, history_in, references_of, undump
from rulewright.fight.sheets import Sheet, sheet_of
from rulewright.fight.story import Story, Told
from rulewright.fight.throwing import handful_or_entry, last_throw, steps_for
from rulewright.fight.typed_words import step_words, understood, with_names
from rulewright.load.shelves import Reference, checked_limits
from rulewright.play.answers import PASS, chosen
from rulewright.play.carrying import change_sides, pack
from rulewright.play.option_words import label_words
from rulewright.play.position import Position, fields_of
from rulewright.play.runner import dice_seed, placed_in_play
from rulewright.play.stepping import ASK_EVERYTHING, Choosing, Control, Step, StepRunner, Throwing
from rulewright.play.things import Thing
from rulewright.report.fight_events import FightEvent
from rulewright.values.notation import spoken
from rulewright.values.words import fighter_words

RealDice = bool | Iterable[str]
"""Everyone's, nobody's, or those of some sides."""


class LiveFight:
    """`api.fights.Fight` says what each method does. A step plays on a copy, so one that fails changes nothing."""

    def __init__(self, setup: Setup, history: History, loaded_from: str = "") -> None:
        self.setup = setup
        self.encounter = setup.encounter
        self._engine = setup.encounter.engine
        self.loaded_from = loaded_from
        self._path: Path | None = None
        self.on_disk: bytes | None = None
        with _reporting(setup, loaded_from):
            self.history, self._runner = history, replayed(setup, history.last)
            self.pending = question_of(self._engine, self._runner)
        self._story = Story(setup, history.last.end)

    @classmethod
    def start(
        cls,
        encounter: CheckedEncounter,
        seed: int | None,
        auto: Iterable[str] = (),
        real_dice: RealDice = False,
    ) -> "LiveFight":
        control = Control(_known_sides(auto, encounter.sides), _known_throwers(real_dice, encounter.sides))
        seed = checked_seed(seed)
        return cls._begun(
            Setup(encounter, seed, references_of(encounter.book), None, outing_of(encounter, seed)), control
        )

    @classmethod
    def _begun(cls, setup: Setup, control: Control) -> "LiveFight":
        with _reporting(setup):
            return cls(setup, played(setup, History(control), control)[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return LiveFight, (self.setup, self.history, self.loaded_from)

    # Keeping

    @classmethod
    def load(cls, path: Reference, *, keep_saving: bool = True, limits: Limits | None = None) -> "LiveFight":
        try:
            if not Path(path).is_file():
                raise BookError(f"there is no saved fight '{fspath(path)}'")
            content = Path(path).read_bytes()
        except OSError as error:
            raise BookError(f"'{fspath(path)}' cannot be read: {error.strerror}") from None
        fight = cls._loaded(content, fspath(path), Path(path).resolve().parent, limits)
        if keep_saving:
            fight._path, fight.on_disk = Path(path).absolute(), content
        return fight

    @classmethod
    def loads(cls, text: str | bytes, *, limits: Limits | None = None) -> "LiveFight":
        if not isinstance(text, str | bytes | bytearray):
            raise InputError("loads takes the text that dumps gave; for a file, use load")
        return cls._loaded(text, "<saved fight>", None, limits)

    @classmethod
    def _loaded(cls, text: str | bytes, name: str, folder: Path | None, limits: Limits | None) -> "LiveFight":
        setup, saved = undump(text, name, folder, checked_limits(limits))
        with _reporting(setup, name):
            return cls(setup, history_in(saved, setup), name)

    def dumps(self) -> str:
        return dump(self.setup, self.history, None)

    def save(self, path: Reference) -> None:
        path = Path(path).absolute()
        self._write(path, self.on_disk if path == self._path else None)

    def _write(self, path: Path, expected: bytes | None) -> None:
        standing = {
            "sides": self.sides,
            "round": spoken(self._runner.field(self._runner.fight, "round")),
            "who": (self.pending and (self.pending.who or self.pending.thrower)) or "",
            "outcome": self.outcome or "",
        }
        content = dump(self.setup, self.history, path.resolve().parent, standing).encode()
        replace_file(path, content, expected)
        self._path, self.on_disk = path, content

    # Playing

    def _play(self, history: History, control: Control = ASK_EVERYTHING) -> list[FightEvent]:
        unchanged = min(self.history.last.end, history.last.end)
        with self._reporting():
            history, runner = played(self.setup, history, control)
            question = question_of(self._engine, runner)
            told = self._engine.log_teller(runner).events(unchanged) if runner.step > unchanged else []
        before = self.history, self._runner, self.pending
        self.history, self._runner, self.pending = history, runner, question
        try:
            if self._path:
                self._write(self._path, self.on_disk)
        except BaseException:
            self.history, self._runner, self.pending = before
            raise
        self._story.go_on_from(unchanged, told)
        return [event for _, event in told if event.text]

    def _step(self, *steps: Step) -> list[FightEvent]:
        history = self.history.with_steps(list(steps))._replace(undone=())
        return self._play(history, history.control)

    def answer(self, answer: str | Sequence[int]) -> list[FightEvent]:
        asked = self._runner.question
        if asked is None:
            raise InputError("the fight is over, so there is nothing to answer")
        if isinstance(asked, Throwing):
            meant = handful_or_entry(asked.handful, answer, self._rng)
            return self.throw(meant) if isinstance(meant, str) else self._step(meant)
        text = self._understood(formula_text("answer", answer))
        if not isinstance(asked, Choosing):
            return self._step({"answer": text} if text == PASS else {"answer": text, "new": True})
        if (label := chosen(text, list(asked.choices), asked.subject)) is None:
            choices = [label_words(one, asked.type) for one in asked.choices]
            raise InputError(f"'{text}' is not one of the choices; {suggest(text, choices)}")
        return self._step({"answer": label})

    def follow_with(self, answer: str) -> list[FightEvent]:
        """One of the options, as part of what the person did last, so that one undo takes back both."""
        return self._step({"answer": answer, "auto": True, "follows": True})

    def _rng(self) -> Random:
        return Random(dice_seed(self.setup.seed, self.history.last.end))

    def throw(self, entry: str) -> list[FightEvent]:
        """All the dice that are thrown together, as one thing to undo. Raises `Unfinished` if it needs more."""
        if not (self.pending and self.pending._request):
            raise InputError("no dice are waiting to be thrown")
        return self._step(*steps_for(self.pending._request, entry, self._rng))

    def correct(self) -> None:
        """Goes back to just before the last throw of real dice."""
        if not (last := last_throw(self.history)):
            raise InputError("there is no throw of real dice to correct")
        history = self.history
        for _ in range(last.since + 1):
            history = history.taken_back() or history
        self._play(history)

    def _understood(self, answer: str) -> str:
        return understood(self.pending, answer.strip()) if self.pending else answer

    def in_words(self, answer: str) -> str:
        return step_words({"answer": self._understood(answer)}, self.pending)

    def working(self) -> str:
        """The trace of the rules that are waiting for an answer."""
        is_in_a_rule = isinstance(self._runner.question, Choosing | Throwing)
        return self._engine.log_teller(self._runner).so_far() if is_in_a_rule else ""

    def bars(self, maneuver: str) -> list[str]:
        with self._reporting():
            self._runner.refill()
            return bar_formulas(self._runner, maneuver)

    def undo(self) -> None:
        with self._reporting():
            history = self.history.taken_back()
        if history is None:
            raise InputError("there is nothing to undo")
        self._play(history)

    def redo(self) -> list[FightEvent]:
        if not self.history.undone:
            raise InputError("there is nothing to redo; it follows an undo, with no other step between")
        with self._reporting():
            *undone, steps = self.history.undone
            return self._play(self.history.with_steps(steps)._replace(undone=tuple(undone)))

    def control(
        self, *, auto: Iterable[str] | None = None, real_dice: RealDice | None = None
    ) -> list[FightEvent]:
        old = self.history.control
        new = Control(
            old.auto if auto is None else _known_sides(auto, self.sides),
            old.real_dice if real_dice is None else _known_throwers(real_dice, self.sides),
        )
        throwers = [set(one.throwing(self.sides)) for one in (old, new)]
        is_same = set(new.auto) == set(old.auto) and throwers[0] == throwers[1]
        return [] if is_same else self._step({"control": {"from": old, "to": new}})

    def hand_dice(self, sides: Sequence[str], *, real: bool) -> list[FightEvent]:
        """Changes who throws for these sides, or with none for everyone, and leaves the rest as they are."""
        meant, now = _known_sides(sides, self.sides), self.history.control.throwing(self.sides)
        if not sides or tuple(sides) == ("all",):
            return self.control(real_dice=real)
        return self.control(real_dice=[*now, *meant] if real else [one for one in now if one not in meant])

    def odds(
        self,
        answer: str,
        *,
        of: str | None = None,
        given: str | None = None,
        sample: int | None = None,
        seed: int | None = None,
    ) -> Odds:
        how, text = sampling(sample, seed), self._understood(formula_text("answer", answer))
        if isinstance(of, str):
            of = with_names(of, (one.name for one in self._runner.fighters))
        with self._reporting():
            trials = option_trials(self.setup, self.history.last, text, of, given, is_sampled=bool(how))
        return trials.odds(how)

    # The GM's hand

    def set(self, field: str, to: Any) -> list[FightEvent]:
        return self._step({"edit": {"set": field, "to": formula_text("to", to)}})

    def give(self, condition: str, to: str) -> list[FightEvent]:
        return self._step({"edit": {"give": condition, "to": to}})

    def end(self, conditions: str) -> list[FightEvent]:
        return self._step({"edit": {"end": conditions}})

    def do(self, maneuver: str) -> list[FightEvent]:
        return self._step({"edit": {"do": maneuver}})

    def wait(self, seconds: Any) -> list[FightEvent]:
        text = formula_text("seconds", seconds)
        if self.value(f"({text}) < 0"):
            raise InputError("time cannot run backwards; to take a step back, undo it")
        return self.set("fight.time", f"value + ({text})")

    def add(
        self, name: str, side: str, entry: str | None = None, fields: Mapping[str, Any] | None = None
    ) -> list[FightEvent]:
        written = {field: formula_text(field, value) for field, value in (fields or {}).items()}
        written = {"from": entry, **written} if entry else written
        outing = self.setup.outing
        if outing and identifier(name) in self.absent(outing.file(self.encounter.book.limits)):
            raise InputError(f"'{name}' is in the party; bring in that member, or choose another name")
        return self._step({"edit": {"add": name, "side": side, "fields": written}})

    def absent(self, party: PartyFile) -> dict[str, str]:
        """The members who have had no part in it, with their names as written."""
        return {name: written for name, written in party.names.items() if name not in self._runner.cast}

    def bring_in(self, name: str, party: PartyFile, side: str | None = None) -> list[FightEvent]:
        """A member who is late, with their own sheet. They are kept like the others."""
        if not (self.setup.outing and self.encounter.party):
            raise InputError(NO_PARTY)
        if (member := identifier(name)) not in (absent := self.absent(party)):
            raise InputError(f"no member called '{name}' is missing from the fight; {suggest(name, absent)}")
        fields, outing = with_a_latecomer(self.setup, party, member)
        edit = {"add": absent[member], "side": side or self.encounter.party.side, "fields": fields}
        events = self._step({"edit": edit})
        self.go_out(outing, [member])
        return events

    def remove(self, name: str) -> list[FightEvent]:
        return self._step({"edit": {"remove": name}})

    # Going on to other things

    def carry(
        self, into: CheckedEncounter, who: Iterable[str] | None = None, *, seed: int | None = None
    ) -> "LiveFight":
        chosen = None if who is None else list(who)
        sheets = self.fighters
        for name in chosen or ():
            known = [*(sheet.name for sheet in sheets), *self.sides]
            if name not in known:
                raise InputError(f"there is no fighter or side called '{name}'; {suggest(name, known)}")
        party = self.encounter.party
        survivors = [one.name for one in sheets if not one.out and (not party or one.side == party.side)]
        named = [one.name for one in sheets if {one.name, one.side} & {*(chosen or ())}]
        names = survivors if chosen is None else named
        into, members = with_the_party(self.setup, into), self._members()
        names = list(dict.fromkeys([*members, *names]))
        fallen, notes = named_again(sheets, names, into)
        return self._carried(into, names + fallen, members, same_place=False, seed=seed, notes=notes)

    def restart(self, into: CheckedEncounter, *, seed: int | None = None) -> "LiveFight":
        names = self._runner.names
        return self._carried(with_the_party(self.setup, into), names, names, same_place=True, seed=seed)

    def under(self, book: Engine, party: PartyFile | None = None) -> "LiveFight":
        """`restart`, by its books and its party as they have been edited, with the constants that were set for it."""
        for name, value in self.encounter.book.book.constants_set():
            book = book.with_constants({name: value})
        file = self.encounter.file
        return self.restart(joined(book, file, party, None) if party else CheckedEncounter(book, file))

    def _members(self) -> list[str]:
        party = self.encounter.party
        return [name for name in party.members if name in self._runner.cast] if party else []

    def _carried(
        self,
        into: CheckedEncounter,
        names: list[str],
        advancing: list[str],
        *,
        same_place: bool,
        seed: int | None,
        notes: Sequence[str] = (),
    ) -> "LiveFight":
        """Those who are `advancing` take from `into` whatever this fight has not changed."""
        runner, (auto, real_dice), seed = self._runner, self.history.control, checked_seed(seed)
        outing, party = outing_into(self.setup, into, seed)
        gone = [name for name in self._members() if into.party and name not in into.party.members]
        names, advancing = ([name for name in some if name not in gone] for some in (names, advancing))
        notes = [*notes, *(f"{fighter_words(name)} is no longer in the party, and leaves" for name in gone)]
        if party and self.setup.outing:
            notes += notes_on_edits(self.setup.outing.file(into.book.limits), party)
        unchanged = unchanged_since(runner, advancing, self.setup.encounter, self.setup.outing, party)
        carried = pack(
            runner, [runner.cast[name] for name in names], same_place=same_place, unchanged=unchanged
        )
        if into.party and self.encounter.party:
            change_sides(carried, self.encounter.party.side, into.party.side)
        newcomers = [name for name in into.party.members if name not in runner.cast] if into.party else []
        carried |= {"notes": notes, "joining": newcomers}
        sides = {*into.sides, *(runner.field(runner.cast[name], "side") for name in names), GM}
        setup = Setup(into, seed, references_of(into.book), carried, outing)
        if isinstance(real_dice, tuple):
            real_dice = tuple(side for side in real_dice if side in sides) or False
        return self._begun(setup, Control(tuple(side for side in auto if side in sides), real_dice))

    def keep(
        self, party: LiveParty, *, anyway: bool = False, whom: Mapping[str, str] | None = None
    ) -> PartyUpdate:
        whom, is_over = whom or {}, not self.pending
        update, outing = kept(
            self.setup, self._runner, party, self.newcomers(), whom, anyway=anyway, is_over=is_over
        )
        self.go_out(outing, whom)
        return update

    def go_out(self, outing: Outing | None, joining: Iterable[str] = ()) -> None:
        """Notes how the party's file stands, and who count as its members from now on."""
        before = self.setup
        if (party := self.encounter.party) and outing:
            known = outing.file(self.encounter.book.limits).names
            members = tuple(name for name in dict.fromkeys([*party.members, *joining]) if name in known)
            if members != party.members:
                self._enrol(party._replace(members=members))
        if outing != before.outing or self.setup is not before:
            self.setup = replace(self.setup, outing=outing)
            if self._path:
                self._write(self._path, self.on_disk)

    def _enrol(self, party: Joined) -> None:
        self.encounter = CheckedEncounter(self.encounter.book, self.encounter.file._replace(party=party))
        self.setup = replace(self.setup, encounter=self.encounter)

    def take_party(self, party: Joined) -> None:
        """Makes a party of some who are in it already."""
        self._enrol(party)
        self.go_out(outing_of(self.encounter, self.setup.seed))

    def begun_again(self, encounter: CheckedEncounter) -> "LiveFight":
        """With whoever was carried into it, and before its first throw."""
        return self._begun(replace(self.setup, encounter=encounter), Control((), True))

    def newcomers(self) -> dict[str, dict[str, Any]]:
        """By name, the `side` and `fields` of each whom the GM has added."""
        edits = (step["edit"] for step in self.history.steps() if "add" in step.get("edit", ()))
        return {identifier(edit["add"]): edit for edit in edits}

    # Reading

    @contextmanager
    def reading(self) -> Iterator[None]:
        """For work on `runner`, whose faults it places."""
        with self._reporting():
            self._runner.refill()
            yield

    @property
    def runner(self) -> StepRunner:
        """Stopped at the question. It is only to be read."""
        return self._runner

    def _reporting(self) -> AbstractContextManager[None]:
        return _reporting(self.setup, self.loaded_from)

    def told(self, most: int | None = None) -> list[Told]:
        """The events, or the latest of them, each with the number of the step that brought it about."""
        return [one for one in self.told_and_untold(most) if one[1].text]

    def told_and_untold(self, most: int | None) -> list[Told]:
        with self._reporting():
            return self._story.latest(self.history, most)

    def traced(self, after: int = -1) -> list[FightEvent]:
        """Since that many steps, with the stretches of the trace of which nothing is told."""
        with self._reporting():
            return self._story.since(self.history, after)

    @cached_property
    def _first_position(self) -> Position:
        with self._reporting():
            return first_position(self.setup, self.history)

    def _sheets(self, things: Iterable[Thing]) -> list[Sheet]:
        runner, founding = self._runner, self._runner.founding
        with self._reporting():
            stills = zip(founding, self._first_position.things, strict=True)
            at_start = {thing: fields_of(runner, still, founding) for thing, still in stills}
            return [sheet_of(self._engine, runner, thing, at_start) for thing in things]

    @property
    def fighters(self) -> list[Sheet]:
        runner = self._runner
        order = [fighter for fighter in runner.field(runner.fight, "order") if fighter in runner.fighters]
        return self._sheets(dict.fromkeys([*order, *runner.fighters]))

    @property
    def state(self) -> Sheet:
        return self._sheets([self._runner.fight])[0]

    @property
    def sides(self) -> tuple[str, ...]:
        fighting = (self._runner.field(fighter, "side") for fighter in self._runner.fighters)
        return tuple(dict.fromkeys([*self.encounter.sides, *fighting]))

    @property
    def outcome(self) -> str | None:
        if self.pending:
            return None
        if self._runner.rounds_left < 0:
            return "unfinished: it has reached its limit of rounds"
        return self.verdict

    @property
    def verdict(self) -> str | None:
        """How it was decided, which is known all through its aftermath."""
        if (victors := self._runner.victors) is None:
            return None
        return (
            f"won by {victors[0]}"
            if len(victors) == 1
            else f"over, with {listed(victors) or 'nobody'} standing"
        )

    @property
    def winner(self) -> str | None:
        victors = () if self.pending or self._runner.rounds_left < 0 else self._runner.victors or ()
        return victors[0] if len(victors) == 1 else None

    def value(self, formula: str) -> Any:
        runner = self._runner
        query = runner.lower_view(runner.typed("formula", formula))
        with self._reporting():
            runner.refill()
            return self._engine.fast.exporter()(runner.view(query), query.type)

    def edited_books(self, *, root: Reference | None = None) -> tuple[str, ...]:
        return self.setup.references if has_been_edited(self.setup, root) else ()


@contextmanager
def _reporting(setup: Setup, loaded_from: str = "") -> Iterator[None]:
    try:
        yield
    except (Fault, RecursionError) as error:
        fault = placed_in_play(error, setup.encounter.lineup.compiled)
        if fault.code == "damaged-save":
            raise BookError(f"{fault.message}; {fault.hint}") from None
        if fault.span is None and fault.code != "limit":
            raise InputError(f"{fault.message}; {fault.hint}") from None
        raise fault.public(setup.encounter.file.entry.span) from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        # Checkpoints, steps and carried fighters are too loosely shaped for a schema to vouch for.
        if not loaded_from:
            raise
        raise damaged_save(loaded_from, "what it holds does not fit its books") from None


def _known_sides(auto: Iterable[str], sides: Sequence[str]) -> tuple[str, ...]:
    chosen = tuple(dict.fromkeys([auto] if isinstance(auto, str) else auto))
    if "all" in chosen and "all" not in sides:
        chosen = tuple(dict.fromkeys([*sides, *(side for side in chosen if side != "all")]))
    for side in chosen:
        if side not in (*sides, GM):
            raise InputError(f"there is no side called '{side}'; {suggest(side, dict.fromkeys(sides))}")
    return chosen


def _known_throwers(real_dice: RealDice, sides: Sequence[str]) -> bool | tuple[str, ...]:
    if not isinstance(real_dice, Iterable):
        return bool(real_dice)
    named = [real_dice] if isinstance(real_dice, str) else list(real_dice)
    chosen = _known_sides(named, sides)
    return ("all" in named and "all" not in sides) or {*sides, GM} <= set(chosen) or chosen or False
