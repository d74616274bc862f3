"""What each command of the prompt does."""

import re
import shlex
from pathlib import Path
from textwrap import indent

from rulewright.ask import asking
from rulewright.ask.roll import in_short
from rulewright.ask.seeds import source_of
from rulewright.base.advice import PROMPT, advising
from rulewright.base.errors import InputError
from rulewright.base.limits import Limits
from rulewright.base.wording import counted, listed, printable, suggest
from rulewright.check.fights.encounters import identifier
from rulewright.cli.encounters import books_named, open_encounter, open_party
from rulewright.cli.options import open_book, pairs
from rulewright.cli.prompt import display
from rulewright.cli.prompt.offered import is_an_answer, maneuver_named, titles_in
from rulewright.cli.prompt.telling import Teller, from_here, say
from rulewright.cli.terminal import pen, showing_progress, story_width, width
from rulewright.fight.keeping import NO_PARTY
from rulewright.fight.live import LiveFight
from rulewright.fight.party_file import read_party
from rulewright.fight.throwing import last_throw
from rulewright.fight.typed_words import folded, named, step_words, with_names
from rulewright.report.fight_events import Detail, story_lines, trace_text
from rulewright.report.party import update_lines
from rulewright.values.notation import spoken
from rulewright.values.words import name_words


class Misused(Exception):
    """A command was not written as its usage has it."""


class Actions(Teller):
    def _spelt_out(self, answer: str) -> str:
        question = self.fight.pending
        number, _, rest = answer.partition(" ")
        options = display.numbered(question) if question else []
        if not (options and re.fullmatch("[0-9]{1,9}", number)):
            return answer
        if not 1 <= int(number) <= len(options):
            raise InputError(f"there is no option {number}; they run from 1 to {len(options)}")
        return f"{options[int(number) - 1].answer} {rest}".strip()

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
        maneuver = maneuver_named(question, text or "")
        if text and not maneuver:
            raise InputError(f"'{text}' is not on offer; {suggest(text, titles_in(question))}")
        say(display.why_lines(question, maneuver))

    def odds(self, answer: str, of: str | None, sample: str | None) -> None:
        from rulewright.report.odds_report import odds_report
        from rulewright.report.panels import report_text
        from rulewright.study.requests import option_study

        # The `of` may belong to a maneuver's title.
        while of and not is_an_answer(self.fight.pending, self._spelt_out(answer)):
            more, _, rest = of.partition(" of ")
            if not any(
                title.casefold().startswith(f"{answer} of ".casefold())
                for title in titles_in(self.fight.pending)
            ):
                break
            answer, of = f"{answer} of {more}", rest or None
        answer, rolls = self._spelt_out(answer), int(sample) if sample else None
        try:
            with showing_progress(), advising(PROMPT):
                study = option_study(self.fight, answer, of, rolls)
        except InputError as error:
            cause, last = str(error).partition("; ")[0], answer.rpartition(" ")[2]
            if of or "." not in last or f"'{name_words(last)}'" not in cause:
                raise
            raise InputError(
                f"{cause}; to ask about one thing, put 'of' before it, as in 'of {last}'"
            ) from None
        say([*report_text(odds_report(study), pen()), *(f"note: {note}" for note in study.readings)])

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
            raise Misused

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
                raise Misused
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
        books = [*map(from_here, setup.references), *(books_named(party.alone()) if party else ())]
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


def _words(text: str) -> list[str]:
    try:
        # A backslash is part of a path, not an escape.
        return shlex.split(text.replace("\\", "\\\\"))
    except ValueError:
        raise InputError("a quote is never closed") from None
