"""A fight that its caller drives one answer at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import fspath
from pathlib import Path
from random import Random
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.ask.maneuvers import ManeuverTrials, from_state, trial_of
from rulewright.ask.odds import Odds
from rulewright.ask.seeds import checked_seed, sampling
from rulewright.ask.typed import formula_text
from rulewright.base.errors import BookError, Fault, InputError
from rulewright.base.limits import Limits
from rulewright.base.storage import replace_file
from rulewright.base.wording import listed, suggest
from rulewright.check.play.examples import GM
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.questions import ROLL, Question, Sheet, question_of, sheet_of, stored_values
from rulewright.fight.saves import Setting, damaged_save, dump, has_been_edited, references_of, undump
from rulewright.load.shelves import Reference, checked_limits
from rulewright.odds.answers import Progress
from rulewright.play.answers import PASS, TypedAnswer, matching, resolve
from rulewright.play.carrying import Unpacking, pack
from rulewright.play.runner import Offering, dice_seed, placed_in_play
from rulewright.play.session import Choosing, Session, Step
from rulewright.report.fight_log import FightEvent
from rulewright.roll.sources import faces_given, read_faces


class LiveFight:
    """Each step gives the events that it led to. One that fails raises, and leaves the fight as it was."""

    def __init__(self, setting: Setting, rng: Random | None = None) -> None:
        """Use `CheckedEncounter.start`, `load` or `loads`."""
        self._path: Path | None = None
        self._on_disk: bytes | None = None
        self._engine = setting.encounter.engine
        self._setting = setting
        self._events: list[tuple[int, FightEvent]] | None = None
        """Each with its place in the log. A fight that is loaded for one answer never needs the old ones."""
        self._replay(setting, rng)

    # Saving

    @classmethod
    def load(cls, path: Reference, *, keep_saving: bool = True, limits: Limits | None = None) -> "LiveFight":
        """Resumes a saved fight, and by default goes on saving each step to its file."""
        try:
            if not Path(path).is_file():
                raise BookError(f"there is no saved fight '{fspath(path)}'")
            content = Path(path).read_bytes()
        except OSError as error:
            raise BookError(f"'{fspath(path)}' cannot be read: {error.strerror}") from None
        fight = cls._resumed(content, fspath(path), Path(path).resolve().parent, limits)
        if keep_saving:
            fight._path, fight._on_disk = Path(path).absolute(), content
        return fight

    @classmethod
    def loads(cls, text: str | bytes, *, limits: Limits | None = None) -> "LiveFight":
        if not isinstance(text, str | bytes | bytearray):
            raise InputError("loads takes the text that dumps gave; for a file, use load")
        return cls._resumed(text, "<saved fight>", None, limits)

    @classmethod
    def _resumed(
        cls, text: str | bytes, name: str, folder: Path | None, limits: Limits | None
    ) -> "LiveFight":
        setting = undump(text, name, folder, checked_limits(limits))
        try:
            return cls(setting)
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
            # What was carried in is too loosely shaped for a schema to vouch for.
            if setting.carried is None:
                raise
            raise damaged_save(name, "the fighters that were carried into it cannot be read") from None

    def dumps(self) -> str:
        """The whole fight, with the text of its books."""
        return dump(self._setting, None)

    def save(self, path: Reference) -> None:
        """Writes the fight, and from now on each step before it returns. It overwrites no other file."""
        path = Path(path).absolute()
        self._write(self._setting, path, self._on_disk if path == self._path else None)

    def _write(self, setting: Setting, path: Path, expected: bytes | None) -> None:
        content = dump(setting, path.resolve().parent).encode()
        replace_file(path, content, expected)
        self._path, self._on_disk = path, content

    def __reduce__(self) -> tuple[Any, ...]:
        return LiveFight, (self._setting,)

    def copy(self) -> "LiveFight":
        return LiveFight(self._setting)

    # Playing

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (Fault, RecursionError) as error:
            fault = placed_in_play(error, self._engine.logged_play)
            if fault.code == "damaged-save":
                raise BookError(f"{fault.message}; {fault.hint}") from None
            if fault.span is None and fault.code != "limit":
                raise InputError(f"{fault.message}; {fault.hint}") from None
            raise fault.public(self.encounter.file.entry.span) from None

    def _replay(self, setting: Setting, rng: Random | None = None) -> None:
        with self._reporting():
            session = _set_up(setting, rng)
            at_start = {thing: stored_values(session, thing) for thing in (session.fight, *session.fighters)}
            session.replay()
            question = question_of(self._engine, session)
        setting = replace(setting, steps=tuple(session.steps))
        if self._path:
            self._write(setting, self._path, self._on_disk)
        self._setting, self._session, self._question, self._at_start = setting, session, question, at_start

    def _advance(self, setting: Setting) -> list[FightEvent]:
        told = len(self._session.log)
        self._replay(setting)
        fresh = self._engine.log_teller(self._session).events(told)
        if self._events is not None:
            self._events += fresh
        return [event for _, event in fresh]

    def _step(self, step: Step) -> list[FightEvent]:
        return self._advance(replace(self._setting, steps=(*self._setting.steps, step)))

    @property
    def pending(self) -> Question | None:
        """None once the fight is over."""
        return self._question

    def answer(self, answer: str | Sequence[int]) -> list[FightEvent]:
        """An option's `answer`, with any `name=value` for its open inputs; or for dice their faces, or `roll`."""
        session, asked = self._session, self._session.question
        if asked is None:
            raise InputError("the fight is over, so there is nothing to answer")
        if not isinstance(asked, Offering | Choosing):
            if answer == ROLL:
                rng = Random(dice_seed(self.seed, len(session.steps)))
                return self._step({"faces": asked.handful.roll(rng)})
            faces = read_faces(answer) if isinstance(answer, str) else faces_given(answer)
            if wrong := asked.handful.check(faces):
                raise InputError(wrong)
            return self._step({"faces": faces})
        text = formula_text("answer", answer).strip()
        if isinstance(asked, Choosing):
            if (label := matching(text, list(asked.choices))) is None:
                raise InputError(f"'{text}' is not one of the choices; {suggest(text, asked.choices)}")
            return self._step({"answer": label})
        if text == PASS:
            return self._step({"answer": PASS})
        with self._reporting():
            session.refill()
            option, typed = resolve(session, asked, TypedAnswer.read(text), session.evaluate)
        return self._step(
            {"answer": " ".join([str(option), *(f"{name}={value}" for name, value in typed.items())])}
        )

    def odds(
        self,
        answer: str,
        *,
        of: str | None = None,
        given: str | None = None,
        sample: int | None = None,
        seed: int | None = None,
        progress: Callable[[Progress], object] | None = None,
    ) -> Odds:
        """What an action may lead to, as `Book.odds` gives it, if everyone else follows their policies."""
        with self._reporting():
            # A session of its own, whose things can be changed freely.
            session = _set_up(self._setting)
            session.replay()
            if not (isinstance(asked := session.question, Offering) and asked.event is None):
                raise InputError("odds are given for an action, and nobody is being asked for one")
            option, _ = resolve(session, asked, TypedAnswer.read(answer), session.evaluate)
        trial = trial_of(
            self._engine, option.move.name, of, given, {name: session.cast[name] for name in session.names}
        )
        experiment = ManeuverTrials(
            self._engine, self.encounter.lowered, trial, from_state(session, option.arguments)
        )
        return experiment.odds(sampling(sample, seed), progress)

    def undo(self) -> None:
        """Takes back the last answer, throw or edit that a person gave, and all that followed from it."""
        steps = self._setting.steps
        given = [index for index, step in enumerate(steps) if not step.get("auto")]
        if not given:
            raise InputError("there is nothing to undo")
        self._replay(replace(self._setting, steps=steps[: given[-1]]))
        if self._events is not None:
            self._events = [event for event in self._events if event[0] < len(self._session.log)]

    def control(
        self, *, auto: Iterable[str] | None = None, real_dice: bool | None = None
    ) -> list[FightEvent]:
        """Changes which sides follow their policies, or who throws the dice."""
        setting = self._setting
        sides = setting.auto if auto is None else _known_sides(auto, self.sides)
        return self._advance(
            replace(setting, auto=sides, real_dice=setting.real_dice if real_dice is None else real_dice)
        )

    # The GM's hand. Each argument is a formula, in which fighters go by their names.

    def set(self, field: str, to: Any) -> list[FightEvent]:
        """`set("Scout.wounds", "value + 1")`. The field's bounds hold."""
        return self._step({"edit": {"set": field, "to": formula_text("to", to)}})

    def give(self, condition: str, to: str) -> list[FightEvent]:
        return self._step({"edit": {"give": condition, "to": to}})

    def end(self, conditions: str) -> list[FightEvent]:
        """`end("Scout.dazed")`"""
        return self._step({"edit": {"end": conditions}})

    def do(self, maneuver: str) -> list[FightEvent]:
        """Performs any maneuver out of turn: `do("rest(Scout)")`."""
        return self._step({"edit": {"do": maneuver}})

    def wait(self, seconds: Any) -> list[FightEvent]:
        """Lets time pass, so that clocks run out."""
        text = formula_text("seconds", seconds)
        if self.value(f"({text}) < 0"):
            raise InputError("time cannot run backwards; to take a step back, undo it")
        return self.set("fight.time", f"value + ({text})")

    def add(
        self, name: str, side: str, entry: str | None = None, fields: Mapping[str, Any] | None = None
    ) -> list[FightEvent]:
        """A fighter from a roster entry, with some fields changed. They act last in this round."""
        written = {field: formula_text(field, value) for field, value in (fields or {}).items()}
        return self._step(
            {"edit": {"add": name, "side": side, "fields": {"from": entry, **written} if entry else written}}
        )

    def remove(self, name: str) -> list[FightEvent]:
        return self._step({"edit": {"remove": name}})

    def carry(
        self, into: CheckedEncounter, who: Iterable[str] | None = None, *, seed: int | None = None
    ) -> "LiveFight":
        """Starts the next fight with these fighters or sides as they are; by default, all who are not out."""
        chosen = None if who is None else list(who)
        sheets = self.fighters
        for name in chosen or ():
            known = [*(sheet.name for sheet in sheets), *self.sides]
            if name not in known:
                raise InputError(f"there is no fighter or side called '{name}'; {suggest(name, known)}")
        names = [
            sheet.name
            for sheet in sheets
            if (not sheet.out if chosen is None else sheet.name in chosen or sheet.side in chosen)
        ]
        return self._carried(into, names, same_place=False, seed=seed)

    def under(self, book: Engine) -> "LiveFight":
        """`restart`, by its books as they have been edited, with the constants that were set for it."""
        for name, value in self.encounter.book.book.constants_set():
            book = book.with_constants({name: value})
        return self.restart(CheckedEncounter(book, self.encounter.file))

    def restart(self, into: CheckedEncounter, *, seed: int | None = None) -> "LiveFight":
        """Everyone as and where they are, in a new round of `into`: this encounter with its books as edited."""
        return self._carried(into, self._session.names, same_place=True, seed=seed)

    def _carried(
        self, into: CheckedEncounter, names: list[str], *, same_place: bool, seed: int | None
    ) -> "LiveFight":
        session = self._session
        carried = pack(session, [session.cast[name] for name in names], same_place=same_place)
        sides = {*into.sides, *(session.field(session.cast[name], "side") for name in names), GM}
        auto = tuple(side for side in self.auto if side in sides)
        return LiveFight(
            Setting(into, checked_seed(seed), auto, self.real_dice, references_of(into.book), carried)
        )

    # Reading

    @property
    def encounter(self) -> CheckedEncounter:
        return self._setting.encounter

    @property
    def seed(self) -> int:
        return self._setting.seed

    @property
    def auto(self) -> tuple[str, ...]:
        return self._setting.auto

    @property
    def real_dice(self) -> bool:
        return self._setting.real_dice

    @property
    def events(self) -> list[FightEvent]:
        if self._events is None:
            self._events = self._engine.log_teller(self._session).events()
        return [event for _, event in self._events]

    def _sheet(self, thing: Any) -> Sheet:
        return sheet_of(self._engine, self._session, thing, self._at_start.get(thing, {}))

    @property
    def fighters(self) -> list[Sheet]:
        """In this round's order."""
        session = self._session
        order = [fighter for fighter in session.field(session.fight, "order") if fighter in session.fighters]
        return [self._sheet(fighter) for fighter in dict.fromkeys([*order, *session.fighters])]

    @property
    def state(self) -> Sheet:
        """The fight's own fields and conditions: `round`, `time`, and whatever the books add."""
        return self._sheet(self._session.fight)

    @property
    def sides(self) -> tuple[str, ...]:
        session = self._session
        return tuple(
            dict.fromkeys(
                [*self.encounter.sides, *(session.field(fighter, "side") for fighter in session.fighters)]
            )
        )

    @property
    def outcome(self) -> str | None:
        """In words; None while it goes on."""
        if self._question:
            return None
        if not self._session.is_finished:
            return "unfinished: it has reached its limit of rounds"
        return (
            f"won by {self.winner}"
            if self.winner
            else f"over, with {listed(self._standing()) or 'nobody'} standing"
        )

    @property
    def winner(self) -> str | None:
        standing = self._standing()
        return (
            standing[0]
            if self._question is None and self._session.is_finished and len(standing) == 1
            else None
        )

    def _standing(self) -> list[str]:
        with self._reporting():
            self._session.refill()
            return self._session.standing()

    def value(self, formula: str) -> Any:
        """A formula without chance over the state: `Scout.wounds`, `count(fight.waiting)`."""
        session = self._session
        query = session.lower_view(session.typed("formula", formula))
        with self._reporting():
            session.refill()
            return self._engine.fast.exporter()(session.view(query), query.type)

    def edited_books(self, *, root: Reference | None = None) -> tuple[str, ...]:
        """Its top books' ids or paths, if the files are no longer those that it is played by; otherwise none.

        With `root`, no book outside that folder is read, and any such counts as changed.
        """
        return self._setting.references if has_been_edited(self._setting, root) else ()


def start(
    encounter: CheckedEncounter, seed: int | None, auto: Iterable[str] = (), real_dice: bool = False
) -> LiveFight:
    sides = _known_sides(auto, encounter.sides)
    return LiveFight(Setting(encounter, checked_seed(seed), sides, real_dice, references_of(encounter.book)))


def _set_up(setting: Setting, rng: Random | None = None) -> Session:
    encounter = setting.encounter
    rng = rng or Random(dice_seed(setting.seed, len(setting.steps)))
    session = Session(
        encounter.engine.book, encounter.lineup, setting.steps, setting.auto, setting.real_dice, rng
    )
    session.set_up()
    if setting.carried:
        given = () if setting.carried["same_place"] else encounter.file.entry.values("fight")
        unpacking = Unpacking(session, setting.carried, encounter.sides, given)
        unpacking.unpack()
        for note in unpacking.notes:
            session.record("note", note)
    return session


def _known_sides(auto: Iterable[str], sides: Sequence[str]) -> tuple[str, ...]:
    chosen = tuple(dict.fromkeys([auto] if isinstance(auto, str) else auto))
    if "all" in chosen and "all" not in sides:
        chosen = tuple(dict.fromkeys([*sides, *(side for side in chosen if side != "all")]))
    for side in chosen:
        if side not in (*sides, GM):
            raise InputError(f"there is no side called '{side}'; {suggest(side, dict.fromkeys(sides))}")
    return chosen
