"""Who fights, and by which books."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from os import fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rulewright.api.book import Book, engine_of
from rulewright.api.engine import Engine
from rulewright.api.fights.encounter_file import (
    EncounterFile,
    Sides,
    books_of,
    encounter_of_sides,
    parse_encounter,
    read_encounter,
)
from rulewright.api.loading import Reference, find, loaded, shelf_for
from rulewright.base.errors import BookError, InputError
from rulewright.base.limits import Limits
from rulewright.check.play.encounters import lower_encounter
from rulewright.check.queries import ask
from rulewright.check.settings import with_constants
from rulewright.play.bout import Lineup

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from rulewright.api.fights.fight import Fight
    from rulewright.api.fights.simulation import Simulation


class Encounter:
    """The start of a fight. Like a `Book`, it is immutable and can be pickled."""

    def __init__(self, book: Book, file: EncounterFile) -> None:
        """Use `load`, `loads` or `of`."""
        self._book = book
        self._file = file
        entry, engine = file.entry, engine_of(book)
        # What the caller has set outranks what the file sets.
        own = {
            name
            for name, constant in engine.book.model["constants"].items()
            if constant["value"].span.source.typed
        }
        try:
            settings = {name: value for name, value in entry.values("set").items() if name not in own}
            self._engine = engine.for_book(with_constants(engine.book, settings))
            self._lowered = ask(self._engine.book, entry.span, partial(lower_encounter, entry=entry))
        except InputError as error:
            raise (InputError if file.source.name == "<sides>" else BookError)(
                "", error.diagnostics
            ) from None

    @classmethod
    def load(
        cls,
        encounter: Reference,
        *books: Reference,
        root: Reference | None = None,
        limits: Limits | None = None,
    ) -> "Encounter":
        """From a file, or a bundled encounter's name. Any further `books` are laid over those that it names."""
        shelf = shelf_for(None, root, limits)
        file = read_encounter(fspath(encounter), shelf.limits, None if root is None else Path(root))
        stack = [*books_of(file, shelf), *(find(shelf, book) for book in books)]
        return cls(Book(Engine(loaded(stack, shelf))), file)

    @classmethod
    def loads(cls, text: str | bytes, book: Book, *, name: str = "<encounter>") -> "Encounter":
        """From an encounter file's text, played by `book` whatever books the text names."""
        return cls(book, parse_encounter(name, text, engine_of(book).limits))

    @classmethod
    def of(cls, book: Book, sides: Sides) -> "Encounter":
        """From each side's roster entries: `{"crew": "scout", "patrol": ["3*guard", "captain"]}`."""
        limits = engine_of(book).limits
        return cls(book, encounter_of_sides(sides, book.id, limits))

    def __reduce__(self) -> tuple[Any, ...]:
        return Encounter, (self._book, self._file)

    def __repr__(self) -> str:
        return f"<Encounter {self.title}>"

    @property
    def title(self) -> str:
        return self._file.entry.text("encounter")

    @property
    def book(self) -> Book:
        return self._book

    @property
    def sides(self) -> tuple[str, ...]:
        return self._lowered.sides

    def with_book(self, book: Book) -> "Encounter":
        """The same fighters, by other rules."""
        return Encounter(book, self._file)

    @cached_property
    def _lineup(self) -> Lineup:
        return Lineup(self._engine.script, self._lowered)

    def start(self, *, seed: int | None = None, auto: Iterable[str] = (), real_dice: bool = False) -> "Fight":
        """Plays up to the first question. The `auto` sides follow their policies; `real_dice` asks for every throw."""
        from rulewright.api.fights.fight import begin

        return begin(self, seed, auto, real_dice)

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
        """
        from rulewright.api.fights.simulating import simulate

        return simulate(self, runs, seed, of, jobs, executor, progress)
