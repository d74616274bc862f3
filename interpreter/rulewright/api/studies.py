"""Comparing two books, and varying a name."""

from typing import cast, overload

from rulewright.api.book import Book, engine_of
from rulewright.ask.odds import Odds
from rulewright.ask.typed import Inputs, flattened
from rulewright.base.progress import OnProgress, watching
from rulewright.report.changes_report import Changes
from rulewright.study.changes import changes_between
from rulewright.study.comparing import Comparison
from rulewright.study.requests import OddsRequest
from rulewright.study.varying import OddsTable, Varied, studied


def changes(before: Book, after: Book) -> Changes:
    """The entries that differ, the rules that this reaches, and the examples of `before` that it upsets."""
    return changes_between(engine_of(before), engine_of(after))


def compare(
    before: Book,
    after: Book,
    what: str,
    inputs: Inputs | None = None,
    *,
    constants: Inputs | None = None,
    of: str | None = None,
    given: str | None = None,
    sample: int | None = None,
    seed: int | None = None,
    progress: OnProgress | None = None,
) -> Comparison:
    """Asks as `Book.odds` does. An input or constant that only one book has is left out for the other."""
    question = OddsRequest(
        what, flattened("input", inputs), flattened("constant", constants), of, given, sample, seed
    )
    with watching(progress):
        return cast(Comparison, studied(engine_of(after), engine_of(before), question)[0])


@overload
def vary(
    book: Book,
    what: str,
    varied: Varied,
    inputs: Inputs | None = None,
    *,
    against: None = None,
    constants: Inputs | None = None,
    of: str | None = None,
    given: str | None = None,
    sample: int | None = None,
    seed: int | None = None,
    progress: OnProgress | None = None,
) -> OddsTable[Odds]: ...


@overload
def vary(
    book: Book,
    what: str,
    varied: Varied,
    inputs: Inputs | None = None,
    *,
    against: Book,
    constants: Inputs | None = None,
    of: str | None = None,
    given: str | None = None,
    sample: int | None = None,
    seed: int | None = None,
    progress: OnProgress | None = None,
) -> OddsTable[Comparison]: ...


def vary(
    book: Book,
    what: str,
    varied: Varied,
    inputs: Inputs | None = None,
    *,
    against: Book | None = None,
    constants: Inputs | None = None,
    of: str | None = None,
    given: str | None = None,
    sample: int | None = None,
    seed: int | None = None,
    progress: OnProgress | None = None,
) -> OddsTable[Odds | Comparison]:
    """Asks as `Book.odds` does, once for each value. With `against`, each cell is a `Comparison` with it."""
    question = OddsRequest(
        what, flattened("input", inputs), flattened("constant", constants), of, given, sample, seed
    )
    engine, baseline = engine_of(book), None if against is None else engine_of(against)
    with watching(progress):
        table, _ = studied(engine, baseline, question, varied or {})
    return cast(OddsTable[Odds | Comparison], table)
