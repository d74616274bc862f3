"""The searches that one question takes: for each book, and for each value of any other names that are varied."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import product

from rulewright.base.errors import InputError, RulewrightError, in_context
from rulewright.base.wording import counted
from rulewright.report.solving.solution import Aim, Solution, Solved
from rulewright.report.varied_report import SIDES
from rulewright.simulate.watching import WorkersLost
from rulewright.study.solving.gauges import Gauge, Reading
from rulewright.study.solving.judging import solution_of
from rulewright.study.solving.scales import Scale, listed_scale
from rulewright.study.solving.search import Search

MOST_SEARCHES = 1_000

Where = Mapping[str, str]
Setup = Callable[[Where, int], tuple[Scale, Gauge]]
"""For some values of the varied names, and the number of a book."""


class Searches:
    """It keeps what it has found, so that it can be stopped at any moment and still answer."""

    def __init__(
        self, title: str, aim: Aim, varied: Mapping[str, Sequence[str]], books: tuple[str, ...], setup: Setup
    ) -> None:
        """Raises `InputError`."""
        self.title, self.aim, self._varied, self._books, self._setup = title, aim, varied, books, setup
        if aim.name in varied:
            raise InputError(f"'{aim.name}' is both solved for and varied; leave one of them out")
        self._rows = [dict(zip(varied, values, strict=True)) for values in product(*varied.values())]
        self.total = len(self._rows) * (len(books) or 1)
        self._done: list[Solution] = []
        self._now: tuple[Search, Where, str] | None = None

    def work(self) -> Generator[None, None, None]:
        """Pauses whenever there is news."""
        for where, (side, book) in product(self._rows, enumerate(self._books or ("",))):
            try:
                search = Search(*self._setup(where, side), self.aim.chance)
                self._now = search, where, book and SIDES[side]
                yield from search.work()
            except WorkersLost:
                raise
            except RulewrightError as error:
                place = [*(f"at {name}={value}" for name, value in where.items()), book and f"by {book}"]
                context = ", ".join(filter(None, place))
                raise (in_context(error, f"{context}:") if context and error.diagnostics else error) from None
            self._done, self._now = self._so_far(), None

    def _so_far(self) -> list[Solution]:
        found = self._now and solution_of(self._now[0], self.aim, *self._now[1:])
        return [*self._done, found] if found else self._done

    @property
    def number(self) -> int:
        """Of the search that is going on, from 1."""
        return min(len(self._done) + 1, self.total)

    @property
    def spent(self) -> int:
        """The runs of that search."""
        return self._now[0].spent if self._now else 0

    def __str__(self) -> str:
        """How it stands. Another thread may ask."""
        aim, now = self.aim, self._now
        parts = [f"search {self.number:,} of {self.total:,}"] * (self.total > 1)
        parts.append(f"trying {aim.name}={now[0].looking_at}" if now else "setting up")
        parts += (
            [f"{now[0].spent:,} of at most {counted(aim.budget, aim.noun)}"] if now and aim.budget else []
        )
        return ", ".join(parts)

    def solved(self, notes: Sequence[str] = (), readings: Sequence[str] = ()) -> Solved | None:
        """None until a value has a chance."""
        found, is_whole = self._so_far(), len(self._done) == self.total
        if not found:
            return None
        return Solved(
            self.title, self.aim, found, self._varied, self._books, tuple(notes), is_whole, tuple(readings)
        )


def known_already(readings: Mapping[str, Reading]) -> tuple[Scale, Gauge]:
    """For a table that has been worked out, which a search only has to judge."""

    def read(value: str, runs: range) -> Iterator[Reading]:
        yield readings[value]

    return listed_scale(list(readings), is_ordered=True), Gauge(read, is_quick=True)


def nearest_in_table(
    aim: Aim,
    varied: Mapping[str, Sequence[str]],
    books: tuple[str, ...],
    cells: Mapping[tuple[str, ...], Sequence[Reading]],
) -> Solved:
    """The nearest value of the last name, for each of the other's. A cell has a reading for each book."""
    *others, last = varied

    def setup(where: Where, side: int) -> tuple[Scale, Gauge]:
        row = {value: cells.get((*where.values(), value)) for value in varied[last]}
        return known_already({value: cell[side] for value, cell in row.items() if cell})

    return finished(Searches("", aim, {name: varied[name] for name in others}, books, setup))


def finished(searches: Searches) -> Solved:
    with closing(searches.work()) as work:
        for _ in work:
            pass
    solved = searches.solved()
    assert solved
    return solved
