"""A loaded book, and all that can be asked of it."""

from collections.abc import Callable, Mapping, Sequence
from random import Random, SystemRandom
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from rulewright.api.catalog import RuleInfo, maneuver_info, rule_info
from rulewright.api.engine import Engine
from rulewright.api.examples import ExampleResult, run_example
from rulewright.api.loading import without_top
from rulewright.api.roll import Roll
from rulewright.api.typed import Inputs
from rulewright.base.errors import InputError
from rulewright.roll.sources import (
    Ask,
    AskedDice,
    ListedDice,
    RandomDice,
    Source,
    check_generator,
    faces_given,
)

if TYPE_CHECKING:
    from rulewright.api.odds import Odds
    from rulewright.odds.answers import Progress

_SEEDS = 10**9


class Book:
    """A stack of checked books. It is immutable, can be pickled, and is safe to share between threads."""

    __slots__ = ("_engine",)

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def __repr__(self) -> str:
        return f"<Book {self.id or 'of plain dice'}>"

    def _top(self, name: str) -> str:
        layers = self._engine.book.model.layers
        return getattr(layers[-1], name) if layers else ""

    @property
    def id(self) -> str:
        """Like `title` and `doc`, that of the top book."""
        return self._top("id")

    @property
    def title(self) -> str:
        return self._top("title")

    @property
    def doc(self) -> str:
        return self._top("doc")

    @property
    def rules(self) -> Mapping[str, RuleInfo]:
        book = self._engine.book
        return MappingProxyType({name: rule_info(book, entry) for name, entry in book.model["rules"].items()})

    @property
    def maneuvers(self) -> Mapping[str, RuleInfo]:
        """Those that can be rolled on their own, which triggers cannot."""
        book = self._engine.book
        made = {
            name: one for name, one in book.program.maneuvers.items() if one.has_actor and not one.is_trigger
        }
        return MappingProxyType({name: maneuver_info(book, book.model["maneuvers"][name]) for name in made})

    def with_constants(self, constants: Inputs) -> "Book":
        """This book with other values for some constants, as `--set` gives them."""
        return Book(self._engine.with_constants(constants))

    def underneath(self) -> "Book":
        """All that lies under the top book, with its constants as written: the usual baseline to compare with."""
        return Book(Engine(without_top(self._engine.book)))

    def roll(
        self,
        what: str,
        inputs: Inputs | None = None,
        *,
        seed: int | None = None,
        dice: Sequence[int] | None = None,
        rng: Random | None = None,
        ask: Ask | None = None,
        of: str | None = None,
    ) -> Roll:
        """Rolls a rule, a maneuver or a formula. `of` is as for `odds`.

        The faces come from `seed`, `dice`, `rng` or `ask`; by default, from a new seed.
        """
        source, seed = source_of(seed, dice, rng, ask)
        if self._engine.is_maneuver(what):
            from rulewright.api.fights.trials import ManeuverRoll, experiment

            return ManeuverRoll(
                what.strip(), seed, *experiment(self._engine, what, inputs, of, None).roll(source)
            )
        result, lines = self._engine.roll(self._engine.query(what, inputs, of), source)
        return Roll(" ".join(what.split()), result, seed, lines)

    def odds(
        self,
        what: str,
        inputs: Inputs | None = None,
        *,
        of: str | None = None,
        given: str | None = None,
        sample: int | None = None,
        seed: int | None = None,
        progress: Callable[["Progress"], object] | None = None,
    ) -> "Odds":
        """The exact odds of a rule, a maneuver or a formula; with `sample`, an estimate from that many rolls.

        `of` and `given` are formulas over the rule's inputs, steps and `result`, or over a maneuver's
        and the state after it. `progress` is called now and
        then during long work, and may raise an exception to end it.
        """
        if self._engine.is_maneuver(what):
            from rulewright.api.fights.trials import experiment

            return experiment(self._engine, what, inputs, of, given).odds(sampling(sample, seed), progress)
        return self._engine.odds(
            self._engine.query(what, inputs, of, given), sampling(sample, seed), progress
        )

    def compile(self, what: str, inputs: Inputs | None = None) -> Callable[[Random], Any]:
        """A function from a `random.Random` to the result alone, for hot loops."""
        return self._engine.compile(self._engine.query(what, inputs))

    def handbook(self, against: "Book | None" = None) -> dict[str, str]:
        """The files that `rulewright handbook` writes, by their paths. The front page is `index.html`.

        What the house rules change is told `against` a book: by default, the game under them all.
        """
        from rulewright.api.handbook import handbook

        return handbook(self._engine.book, engine_of(against).book if against else None)

    def test(self) -> list[ExampleResult]:
        """Runs the examples of the top book."""
        return [run_example(self._engine, entry) for entry in self._engine.book.model.examples.values()]


def engine_of(book: Book) -> Engine:
    """For the project's own front ends, which need more than the public API promises."""
    if not isinstance(book, Book):
        raise InputError(f"a Book is needed, not {type(book).__name__}; rulewright.load gives one")
    return book._engine


def new_seed() -> int:
    return SystemRandom().randrange(_SEEDS)


def checked_seed(seed: int | None) -> int:
    if isinstance(seed, bool) or not isinstance(seed, int | None):
        raise InputError("a seed is a whole number")
    return new_seed() if seed is None else seed


def sampling(sample: int | None, seed: int | None) -> tuple[int, int] | None:
    """The number of rolls and their seed; None for exact odds."""
    if sample is None:
        if seed is not None:
            raise InputError("exact odds take no seed; it goes with a sample")
        return None
    if type(sample) is not int or sample < 1:
        raise InputError("a sample is a number of rolls, at least 1")
    return sample, checked_seed(seed)


def source_of(
    seed: int | None, dice: Sequence[int] | None, rng: Random | None, ask: Ask | None
) -> tuple[Source, int | None]:
    if sum(way is not None for way in (seed, dice, rng, ask)) > 1:
        raise InputError("give only one of a seed, the dice, a generator and a way to ask")
    if dice is not None:
        return ListedDice(faces_given(dice)), None
    if ask is not None:
        if not callable(ask):
            raise InputError("'ask' is a function from a step's name and a Handful to the faces thrown")
        return AskedDice(ask), None
    if rng is not None:
        check_generator(rng)
        return RandomDice(rng), None
    seed = checked_seed(seed)
    return RandomDice(Random(seed)), seed
