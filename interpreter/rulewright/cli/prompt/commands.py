"""What can be typed during a fight."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rulewright.base.errors import InputError
from rulewright.base.wording import nearest, suggest
from rulewright.cli.prompt import display
from rulewright.cli.prompt.actions import Actions, Misused
from rulewright.cli.prompt.offered import answers_to, is_an_answer, maneuver_named, titles_in
from rulewright.cli.prompt.telling import say
from rulewright.cli.terminal import width
from rulewright.fight.live import LiveFight
from rulewright.fight.typed_words import folded
from rulewright.report.fight_events import FightEvent
from rulewright.report.grid import columns, wrapped
from rulewright.roll.by_hand.entries import Unfinished

_HOW_TO_ANSWER = "Answer by number, or in the words shown. Enter takes the suggestion."


class Command(NamedTuple):
    usage: str
    """It starts with the command's name."""
    doc: str
    run: Callable[..., None]
    pattern: str = "(.+)"
    """What follows its name; each group is an argument."""


class Prompt(Actions):
    def obey(self, line: str) -> None:
        """A maneuver on offer outranks a command of its name, which a leading `/` still reaches."""
        question = self.fight.pending
        answers = answers_to(question)
        name, _, rest = line.removeprefix("/").strip().partition(" ")
        is_answer = not line.startswith("/") and is_an_answer(question, line, COMMANDS)
        if name.lower() in COMMANDS and not is_answer:
            command = COMMANDS[name.lower()]
            with suppress(Misused):
                if match := re.fullmatch(command.pattern, rest.strip()):
                    command.run(self, *match.groups())
                    return
            raise InputError(f"write: {command.usage}")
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

    def help(self, topic: str | None) -> None:
        question = self.fight.pending
        offered = (*question.options, *question.barred) if question and topic else ()
        maneuver = maneuver_named(question, topic or "")
        if maneuver and (options := [option for option in offered if option.maneuver == maneuver]):
            say(display.maneuver_help(options, self.fight.bars(maneuver)))
            return
        if question and question.kind == "choice" and folded(topic or "") == folded(question.subject):
            self.show(None)
            return
        if topic and topic not in COMMANDS:
            hint = suggest(topic, [*titles_in(question), *COMMANDS])
            raise InputError(f"there is no help on '{topic}'; {hint}")
        rows = [] if topic else [["3, or shoot Guard", _HOW_TO_ANSWER]]
        rows += [[command.usage, command.doc] for name, command in COMMANDS.items() if topic in (None, name)]
        say(columns(rows, wrap_at=width()))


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
