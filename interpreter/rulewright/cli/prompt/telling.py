"""What the prompt says of a fight as it goes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import click

from rulewright.ask.roll import Roll
from rulewright.base.errors import BookError
from rulewright.base.limits import Limits
from rulewright.base.wording import printable
from rulewright.cli.prompt import display
from rulewright.cli.terminal import story_width
from rulewright.fight.live import LiveFight
from rulewright.fight.party_file import PartyFile, read_party
from rulewright.fight.saves import new_save_path
from rulewright.report.fight_events import FightEvent, story_lines, trace_text
from rulewright.values.words import name_words

_EVENTS_ON_RESUMING = 12


def say(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(line)


class Teller:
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
        return Path(from_here(outing.path)) if outing and outing.path else None

    def _party_file(self) -> PartyFile | None:
        """None too if it cannot be read, which only matters when it is needed."""
        with suppress(BookError):
            return read_party(path, Limits())[0] if (path := self._party_path()) else None
        return None


def from_here(book: str) -> str:
    """A save keeps whole paths, which would fill the log wherever a house rule is cited."""
    path = Path(book)
    is_nearby = path.is_relative_to(Path.cwd()) and path.is_file()
    return str(path.relative_to(Path.cwd())) if is_nearby else book
