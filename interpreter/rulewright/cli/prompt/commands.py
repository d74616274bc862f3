"""What can be typed during a fight."""

import re
import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

import click

from rulewright.ask import asking
from rulewright.ask.roll import Roll, in_short
from rulewright.ask.seeds import source_of
from rulewright.base.errors import BookError, InputError
from rulewright.base.limits import Limits
from rulewright.base.wording import counted, listed, nearest, printable, suggest
from rulewright.check.fights.encounters import identifier
from rulewright.cli.encounters import books_named, open_encounter, open_party
from rulewright.cli.options import open_book, pairs
from rulewright.cli.prompt import display
from rulewright.cli.terminal import pen, showing_progress, story_width, width
from rulewright.fight.keeping import NO_PARTY
from rulewright.fight.live import LiveFight
from rulewright.fight.party_file import PartyFile, read_party
from rulewright.fight.questions import Question
from rulewright.fight.saves import new_save_path
from rulewright.fight.throwing import last_throw
from rulewright.fight.typed_words import folded, maneuver_in, named, step_words, with_names
from rulewright.report.fight_events import Detail, FightEvent, story_lines, trace_text
from rulewright.report.grid import columns, wrapped
from rulewright.report.party import update_lines
from rulewright.roll.by_hand.entries import Unfinished
from rulewright.roll.by_hand.typed import ROLL, words_of
from rulewright.values.notation import spoken
from rulewright.values.words import name_words

_EVENTS_ON_RESUMING = 12
_HOW_TO_ANSWER = "Answer by number, or in the words shown. Enter takes the suggestion."


class Command(NamedTuple):
    usage: str
    """It starts with the command's name."""
    doc: str
    run: Callable[..., None]
    pattern: str = "(.+)"
    """What follows its name; each group is an argument."""


def say(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(line)


class Prompt:
    def __init__(self, fight: LiveFight, *, brief: bool, path: Path | None, trace: bool = False) -> None:
        self.fight = fight
        self.path = path
        self.is_done = False
        self._is_brief, self._is_traced = brief, trace
        self._latest = self._told_upto = -1
        """The steps that had been taken before the latest events, and after."""
        self._shown: list[str] = []
        self._aside: tuple[Roll, int] | None = None
        """The latest roll on the side, and the steps that had been taken by then."""
        self._figures = ""
        self.unfinished = ""
        """An entry of real dice that the next line goes on with."""
        self.to_mend = ""
        """What the next line starts out as, for someone at a keyboard."""

    # Telling

    def keep_in(self, path: Path | None) -> None:
        """With no path, under a new name in the current folder."""
        path = path or new_save_path(self.path.parent if self.path else Path(), self.fight.encounter.title)
        self.fight.save(path)
        self.path = path

    def _heading(self) -> None:
        kept = f", saved in {self.path}" if self.path else ", not saved"
        say([printable(f"{self.fight.encounter.title} (seed {self.fight.setup.seed}{kept})")])

    def _events(self, most: int | None = None) -> list[FightEvent]:
        return [event for _, event in self.fight.told(most)]

    def begun(self) -> None:
        self._heading()
        self._shown, self._told_upto = [], -1
        self.tell(self._events())

    def resumed(self) -> None:
        self._heading()
        if self.fight.edited_books():
            click.echo("Its books have changed since it began, by an edit or an upgrade. It goes on under")
            click.echo("the old rules; type 'restart' to carry the fighters over to the new ones.")
        if (
            (outing := self.fight.setup.outing)
            and (party := self._party_file())
            and party.source.text != outing.text
        ):
            say(
                [
                    printable(
                        f"{party.source.name} has changed since; type 'restart' to bring that into the fight."
                    )
                ]
            )
        told = self.fight.told(_EVENTS_ON_RESUMING)
        self._told_upto = told[0][0] - 1 if told else -1
        self.tell([event for _, event in told])

    def tell(self, events: Sequence[FightEvent]) -> None:
        """What has happened, how everyone stands if that has changed, and what is asked."""
        steps, question = self.fight.history.last.end, self.fight.pending
        self.unfinished = ""
        if steps > self._told_upto:
            self._latest = self._told_upto
            say(
                filter(None, [trace_text(self.fight.traced(self._latest), "dice")]) if self._is_traced else ()
            )
        self._told_upto = steps
        say(() if self._is_traced else story_lines(events, story_width()))
        if not self._is_brief and (question is None or question.kind in ("action", "reaction")):
            standing = display.standing(self.fight)
            say(["", *standing] if standing != self._shown else [])
            self._shown = standing
        if question:
            is_news = question.kind != "dice" or question.so_far != self._figures
            say(display.question_lines(question, with_figures=is_news))
            self._figures = question.so_far
        else:
            say([printable(f"The fight is {name_words(self.fight.outcome or '')}.")])
            if path := self._party_path():
                say([printable(f"Type 'keep' to write what lasts to {path}.")])

    def _party_path(self) -> Path | None:
        outing = self.fight.setup.outing
        return Path(_from_here(outing.path)) if outing and outing.path else None

    def _party_file(self) -> PartyFile | None:
        """None too if it cannot be read, which only matters when it is needed."""
        with suppress(BookError):
            return read_party(path, Limits())[0] if (path := self._party_path()) else None
        return None

    # Understanding

    def obey(self, line: str) -> None:
        """A maneuver on offer outranks a command of its name, which a leading `/` still reaches."""
        question = self.fight.pending
        answers = _answers(question)
        name, _, rest = line.removeprefix("/").strip().partition(" ")
        is_answer = not line.startswith("/") and _is_an_answer(question, line)
        if name.lower() in COMMANDS and not is_answer:
            command = COMMANDS[name.lower()]
            match = re.fullmatch(command.pattern, rest.strip())
            if not match:
                raise InputError(f"write: {command.usage}")
            command.run(self, *match.groups())
            return
        known = [*answers, *COMMANDS]
        if (
            not is_answer
            and name.isidentifier()
            and name not in known
            and (close := nearest(name, known)) in COMMANDS
        ):
            raise InputError(f"there is no command or maneuver '{name}'; did you mean '{close}'?")
        try:
            entry = f"{self.unfinished} {line}"
            self.tell(
                self.fight.throw(entry) if self.unfinished else self.fight.answer(self._spelt_out(line))
            )
        except Unfinished as more:
            self.unfinished = more.so_far
            say(wrapped(more.question, width()))

    def _spelt_out(self, answer: str) -> str:
        question = self.fight.pending
        number, _, rest = answer.partition(" ")
        options = display.numbered(question) if question else []
        if not (options and re.fullmatch("[0-9]{1,9}", number)):
            return answer
        if not 1 <= int(number) <= len(options):
            raise InputError(f"there is no option {number}; they run from 1 to {len(options)}")
        return f"{options[int(number) - 1].answer} {rest}".strip()

    # Commands

    def help(self, topic: str | None) -> None:
        question = self.fight.pending
        offered = (*question.options, *question.barred) if question and topic else ()
        maneuver = _maneuver_named(question, topic or "")
        if maneuver and (options := [option for option in offered if option.maneuver == maneuver]):
            say(display.maneuver_help(options, self.fight.bars(maneuver)))
            return
        if question and question.kind == "choice" and folded(topic or "") == folded(question.subject):
            self.show(None)
            return
        if topic and topic not in COMMANDS:
            hint = suggest(topic, [*_titles(question), *COMMANDS])
            raise InputError(f"there is no help on '{topic}'; {hint}")
        rows = [] if topic else [["3, or shoot Guard", _HOW_TO_ANSWER]]
        rows += [[command.usage, command.doc] for name, command in COMMANDS.items() if topic in (None, name)]
        say(columns(rows, wrap_at=width()))

    def show(self, what: str | None) -> None:
        if what is None:
            self._shown = display.standing(self.fight)
            say(["", *self._shown])
            self.tell([])
            return
        sheets = {sheet.name: sheet for sheet in (*self.fight.fighters, self.fight.state)}
        if name := named(what, sheets):
            say(display.sheet_lines(sheets[name]))
        else:
            say([printable(spoken(self.fight.value(self._path_to(what))))])

    def why(self, text: str | None) -> None:
        if (question := self.fight.pending) is None:
            raise InputError("the fight is over")
        if question.kind == "dice":
            raise InputError(
                f"nothing is on offer until these dice are thrown ({question.text}); type the faces, or 'roll'"
            )
        maneuver = _maneuver_named(question, text or "")
        if text and not maneuver:
            raise InputError(f"'{text}' is not on offer; {suggest(text, _titles(question))}")
        say(display.why_lines(question, maneuver))

    def odds(self, answer: str, of: str | None, sample: str | None) -> None:
        from rulewright.report.odds_report import odds_report
        from rulewright.report.panels import report_text
        from rulewright.study.requests import option_study

        # The `of` may belong to a maneuver's title.
        while of and not _is_an_answer(self.fight.pending, self._spelt_out(answer)):
            more, _, rest = of.partition(" of ")
            if not any(
                title.casefold().startswith(f"{answer} of ".casefold())
                for title in _titles(self.fight.pending)
            ):
                break
            answer, of = f"{answer} of {more}", rest or None
        answer, rolls = self._spelt_out(answer), int(sample) if sample else None
        with showing_progress():
            study = option_study(self.fight, answer, of, rolls)
        say(report_text(odds_report(study), pen()))

    def roll(self, formula: str) -> None:
        book = self.fight.encounter.book
        rolled = asking.roll(book, formula, None, source_of())
        self._aside = rolled, self.fight.history.last.end
        say([rolled.explain() if book.is_maneuver(formula) else in_short(rolled, "'explain'")])

    def log(self, detail: Detail | None) -> None:
        say(
            [trace_text(self.fight.traced(), detail)]
            if detail
            else story_lines(self._events(), story_width())
        )

    def explain(self) -> None:
        if self._aside and self._aside[1] == self.fight.history.last.end:
            say([self._aside[0].explain(full=True)])
            return
        told = [trace_text(self.fight.traced(self._latest)), indent(self.fight.working(), "  ")]
        say(["\n".join(filter(None, told)) or "nothing has just happened; try 'log full'"])

    def correct(self) -> None:
        last = last_throw(self.fight.history)
        self.fight.correct()
        self._latest = self._told_upto = self.fight.history.last.end
        entry, since = last or ("", 0)
        say(
            [
                printable(
                    f"taken back: {entry or 'the last throw'}"
                    + f", and {counted(since, 'later step')}" * bool(since)
                )
            ]
        )
        self.tell([])
        self.to_mend = entry

    def undo(self) -> None:
        if self.unfinished:
            self.tell([])
            return
        self.fight.undo()
        self._latest = self._told_upto = self.fight.history.last.end
        say([printable(f"undone: {step_words(self.fight.history.undone[-1][0], self.fight.pending)}")])
        self.show(None)
        # A save of format 1 does not say when a side was handed over, so that cannot be taken back.
        question = self.fight.pending
        if question and not question.dice and (side := question.side) in self.fight.history.control.auto:
            say([printable(f"After this answer the policies play {side}; 'manual {side}' takes it back.")])

    def redo(self) -> None:
        undone, question, events = self.fight.history.undone, self.fight.pending, self.fight.redo()
        say([printable(f"redone: {step_words(undone[-1][0], question)}")])
        self.tell(events)

    def _fighter(self, text: str) -> str:
        return named(text, (sheet.name for sheet in self.fight.fighters)) or text

    def _path_to(self, text: str) -> str:
        """`Foe_1.my_field`, from `foe 1.my field` or `Foe 1's my field`. A formula stays as it is."""
        sheets = (*self.fight.fighters, self.fight.state)
        paths = {
            folded(f"{sheet.name}{joint} {field.replace('.', ' ')}"): f"{sheet.name}.{field}"
            for sheet in sheets
            for field in (*sheet.fields, *(held.partition(" ")[0] for held in sheet.conditions))
            for joint in ("", "'s")
        }
        is_words = re.fullmatch(r"[\w\s.']+", text) and text not in paths.values()
        found = paths.get(folded(text.replace(".", " "))) if is_words else None
        return found or with_names(text, (sheet.name for sheet in sheets))

    def set(self, rest: str) -> None:
        spaced = re.fullmatch(r"([\w\s.']+?)(?: +to +| *= *)(.+)", rest)
        path = self._path_to(spaced[1]) if spaced else ""
        if spaced and " " not in path:
            self.tell(self.fight.set(path, spaced[2]))
        elif match := re.fullmatch(r"(\S+?)(?: +to +| *= *| +)(.+)", rest):
            self.tell(self.fight.set(self._path_to(match[1]), match[2]))
        else:
            raise InputError(f"write: {COMMANDS['set'].usage}")

    def give(self, condition: str, to: str) -> None:
        conditions = self.fight.encounter.book.book.model["conditions"]
        self.tell(self.fight.give(named(condition, conditions) or condition, self._fighter(to)))

    def end(self, path: str) -> None:
        self.tell(self.fight.end(self._path_to(path)))

    def remove(self, name: str) -> None:
        self.tell(self.fight.remove(self._fighter(name)))

    def add(self, name: str, side: str, rest: str | None) -> None:
        if rest is None:
            if not (party := self._party_file()):
                raise InputError(f"write: {COMMANDS['add'].usage}")
            self.tell(self.fight.bring_in(named(name, party.names) or name, party, side))
            return
        words = _words(rest)
        if (
            side not in self.fight.sides
            and words[1:]
            and words[0] in self.fight.sides
            and "=" not in words[1]
        ):
            raise InputError(f"a name is one word; write: add {name}_{side} {rest}")
        entry = words.pop(0) if words and not re.match(r"[\w.]+=", words[0]) else None
        self.tell(self.fight.add(name, side, entry, pairs(words, "a field")))

    def auto(self, sides: str, wanted: bool = True) -> None:
        fight = self.fight
        one = named(sides, fight.sides)
        meant = fight.sides if sides == "all" else [one] if one else _words(sides)
        for side in meant:
            if side not in (*fight.sides, "gm"):
                raise InputError(f"there is no side called '{side}'; {suggest(side, fight.sides)}")
        now = fight.history.control.auto
        events = fight.control(auto=[*now, *meant] if wanted else [side for side in now if side not in meant])
        still = "still " * (fight.history.control.auto == now)
        say(
            [
                printable(
                    f"{still}left to the policies: {listed(map(name_words, fight.history.control.auto)) or 'nobody'}"
                )
            ]
        )
        self.tell(events)

    def dice(self, how: str, sides: str | None) -> None:
        fight, before = self.fight, self.fight.history.control.real_dice
        one = named(sides or "", fight.sides)
        events = fight.hand_dice([one] if one else _words(sides or ""), real=how == "real")
        if (now := fight.history.control.real_dice) == before:
            say([f"the dice are {how} already"])
        elif isinstance(now, tuple):
            say([printable(f"real dice for: {listed(map(name_words, now))}")])
        self.tell(events)

    def save(self, path: str) -> None:
        self.keep_in(Path(path.strip("'\"")))
        self._heading()

    def keep(self, anyway: str | None, file: str | None) -> None:
        fighter, _, member = (file or "").partition(" as ")
        name = (
            named(identifier(fighter), self.fight.runner.cast) if file and not Path(file).is_file() else None
        )
        whom = {name: member.strip() or name} if name else {}
        path = Path(file.strip("'\"")) if file and not whom else self._party_path()
        if not self.fight.setup.outing:
            raise InputError(NO_PARTY)
        if path is None or not path.is_file():
            raise InputError(f"the party's file is not at '{path or ''}'; say where it is: keep FILE")
        update = self.fight.keep(party := open_party(path), anyway=bool(anyway), whom=whom)
        say(update_lines(party.values_of(update.changes), update.notes, str(path), width()))

    def next(self, rest: str) -> None:
        file, *words = (word for word in _words(rest) if word != "--party")
        party, path = self.fight.encounter.party, self._party_path()
        places = [word for word in words if party and "=" in word]
        who = [word for word in words if word not in places]
        side = places[-1].partition("=")[0] if places else party and party.side
        into = open_encounter(file, (), (), (), f"{side}={path}" if party and path else None)
        self._move_to(self.fight.carry(into, who or None))

    def restart(self) -> None:
        setup, path = self.fight.setup, self._party_path()
        party = read_party(path, Limits())[0] if path else None
        is_edited = party and setup.outing and party.source.text != setup.outing.text
        if not (is_edited or self.fight.edited_books()):
            were = "books and the party are" if party else "books are"
            raise InputError(f"the {were} as they were, so there is nothing to carry over to")
        books = [*map(_from_here, setup.references), *(books_named(party.alone()) if party else ())]
        self._move_to(self.fight.under(open_book(books), party))

    def _move_to(self, fight: LiveFight) -> None:
        """The old fight's file is left as it is."""
        old, self.fight = self.fight, fight
        try:
            if self.path:
                self.keep_in(None)
        except Exception:
            self.fight = old
            raise
        self.begun()

    def quit(self) -> None:
        self.is_done = True


def _answers(question: Question | None) -> list[str]:
    options = (*question.options, *question.barred) if question else ()
    return list(dict.fromkeys(option.maneuver or option.answer for option in options))


def _titles(question: Question | None) -> list[str]:
    options = (*question.options, *question.barred) if question else ()
    return list(dict.fromkeys(option.title or option.text for option in options))


def _maneuver_named(question: Question | None, text: str) -> str | None:
    """By its name, its title, or one of its options."""
    options = (*question.options, *question.barred) if question else ()
    shown = [option for option in options if folded(option.text) == folded(text)]
    name, rest = maneuver_in(question, text)
    return (shown[0].maneuver or shown[0].answer) if shown and (rest or not name) else None if rest else name


def _is_an_answer(question: Question | None, line: str) -> bool:
    if question and question._request:
        first, *rest = line.lower().split() or [""]
        with suppress(InputError):
            return (
                rest in ([], ["all"])
                if first == ROLL
                else first not in COMMANDS and bool(words_of(first, question._request))
            )
        return False
    return maneuver_in(question, line)[0] is not None


def _from_here(book: str) -> str:
    """A save keeps whole paths, which would fill the log wherever a house rule is cited."""
    path = Path(book)
    is_nearby = path.is_relative_to(Path.cwd()) and path.is_file()
    return str(path.relative_to(Path.cwd())) if is_nearby else book


def _words(text: str) -> list[str]:
    try:
        # A backslash is part of a path, not an escape.
        return shlex.split(text.replace("\\", "\\\\"))
    except ValueError:
        raise InputError("a quote is never closed") from None


def _edit(method: Callable[..., list[FightEvent]]) -> Callable[..., None]:
    return lambda prompt, *arguments: prompt.tell(method(prompt.fight, *arguments))


_IN_ORDER = (
    Command(
        "odds OPTION [of FORMULA] [sample N]",
        "What an option may lead to, before it is taken.",
        Prompt.odds,
        r"(.+?)(?: +(?:--)?of +(.+?))?(?: +(?:--)?sample +([0-9]{1,9}))?",
    ),
    Command("why [MANEUVER]", "Why maneuvers are barred.", Prompt.why, "(.+)?"),
    Command(
        "show [FIGHTER | FORMULA]",
        "How everyone stands, one sheet in full, or any value.",
        Prompt.show,
        "(.+)?",
    ),
    Command("roll FORMULA", "Roll on the side, which the fight does not keep.", Prompt.roll),
    Command("explain", "What has just happened, with every step of its working.", Prompt.explain, ""),
    Command(
        "log [dice | full]",
        "All that has happened; or its trace, with the dice or with every step.",
        Prompt.log,
        "(dice|full)?",
    ),
    Command("undo", "Take back the last thing that you did.", Prompt.undo, ""),
    Command("correct", "Go back to the last throw of real dice, to enter it again.", Prompt.correct, ""),
    Command("redo", "Put back what was undone, with the same dice.", Prompt.redo, ""),
    Command(
        "set FIGHTER.FIELD to VALUE",
        "Change a field; 'value' is the old one.",
        Prompt.set,
    ),
    Command(
        "give CONDITION to FIGHTER",
        "Give a condition, with any fields in brackets.",
        Prompt.give,
        r"(.+?) +to +(.+)",
    ),
    Command("end FIGHTER.CONDITION", "End a condition.", Prompt.end),
    Command("do MANEUVER(FIGHTER, ...)", "Perform any maneuver, out of turn.", _edit(LiveFight.do)),
    Command("wait SECONDS", "Let time pass, as in: wait 30 * 60.", _edit(LiveFight.wait)),
    Command(
        "add NAME SIDE ENTRY [FIELD=VALUE]...",
        "Bring a fighter in from the roster; or with no entry, a member of the party.",
        Prompt.add,
        r"(\S+) +(\S+)(?: +(.+))?",
    ),
    Command("remove FIGHTER", "Take a fighter out of the fight.", Prompt.remove),
    Command("auto SIDE | all", "Leave a side to its policies.", Prompt.auto),
    Command("manual SIDE | all", "Answer for a side again.", partial(Prompt.auto, wanted=False)),
    Command(
        "dice real | rolled [SIDE]",
        "Who throws the dice: everyone's, or one side's.",
        Prompt.dice,
        "(real|rolled)(?: +(?:for +)?(.+))?",
    ),
    Command(
        "next ENCOUNTER [FIGHTER | SIDE]...",
        "Carry the survivors, or those named, into another encounter.",
        Prompt.next,
    ),
    Command(
        "keep [anyway] [FILE | FIGHTER [as MEMBER]]",
        "Write what lasts to the party's file; 'anyway' if that has been edited. Whoever is named outranks it, or joins it.",
        Prompt.keep,
        r"(anyway\b)? *(.+)?",
    ),
    Command(
        "restart",
        "Carry everyone over to the books and the party as they have been edited.",
        Prompt.restart,
        "",
    ),
    Command("save FILE", "Keep the fight in another file from now on.", Prompt.save),
    Command(
        "help [COMMAND | MANEUVER]", "This list, or what a maneuver does and takes.", Prompt.help, "(.+)?"
    ),
    Command("quit", "Stop. Every step has been saved already.", Prompt.quit, ""),
)
COMMANDS = {command.usage.split()[0]: command for command in _IN_ORDER}
