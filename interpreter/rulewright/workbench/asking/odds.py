"""Odds as the page charts them: of one book or of a house rule against what lies under it, varied or not."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.base.errors import InputError
from rulewright.report.bands import VIEWS, Band, View, bands_of, chances_in, is_ordered
from rulewright.report.figures import as_float
from rulewright.report.spreads import Spread, have_means, kind_of
from rulewright.report.study import Case, Study
from rulewright.report.told_change import ToldChange
from rulewright.study.requests import OddsRequest, input_types
from rulewright.study.varying import studied
from rulewright.workbench.asking.questions import question
from rulewright.workbench.calls import blaming
from rulewright.workbench.state import Draft, Workbench

_MOST_COLUMNS = 40
_MOST_ROWS = 12
_MOST_LINES = 8


def odds(
    bench: Workbench,
    what: str,
    inputs: dict[str, str],
    constants: dict[str, str],
    books: list[str] | None = None,
    file: str | None = None,
    text: str = "",
    of: str | None = None,
    given: str | None = None,
    vary: str | None = None,
    over: str = "",
    sample: int | None = None,
) -> dict[str, Any]:
    """Of `books`; or of a draft of `file`, before and after wherever there was such a rule before."""
    book, before = books_of(bench, what, books, file, text)
    asked = question(bench, book, what, inputs)
    request = OddsRequest(asked.what, asked.inputs, constants, of, given, sample)
    with bench.reporting():
        study = _varied(bench, book, before, request, vary, over) if vary else _plain(book, before, request)
    return study_json(replace(study, readings=(*asked.notes, *study.readings)))


def books_of(
    bench: Workbench, what: str, books: list[str] | None, file: str | None, text: str
) -> tuple[Engine, Engine | None]:
    """The one to ask, and any to compare it with."""
    book = bench.drafted(Draft(file, text)) if file else bench.book(books or [])
    before = bench.underneath(book) if file else None
    is_new = before and input_types(before, what) is None and input_types(book, what) is not None
    return book, None if is_new else before


def _plain(book: Engine, before: Engine | None, request: OddsRequest) -> Study:
    if before:
        # It may speak of a name that only the house rule has. If not, the book alone gives the same error.
        with suppress(InputError):
            return studied(book, before, request)[1]
    return studied(book, None, request)[1]


def _varied(
    bench: Workbench, book: Engine, before: Engine | None, request: OddsRequest, vary: str, over: str
) -> Study:
    with blaming("over"):
        _, study = studied(book, before, request, {vary: over}, lambda at, of: bench.report("", at - 1, of))
    if len(study.varied[vary]) > 1:
        return study
    note = f"'{over.strip()}' is a single value; for a range, put .. between its ends, as in 1..9"
    return replace(study, readings=(note, *study.readings))


def study_json(study: Study) -> dict[str, Any]:
    study = study.by_item()
    return {
        "subject": study.subject,
        "books": study.books,
        "varied": next(iter(study.varied.items()), None),
        "summary": study.summary() if study.books else "",
        "caveats": list(study.caveats()),
        "notes": study.readings,
        "is_estimate": any(spread.samples for case in study.cases for spread in case.spreads),
        "fields": [_field(path, cases, bool(study.varied)) for path, cases in study.by_field().items()],
    }


def _field(path: str, cases: list[Case], varied: bool) -> dict[str, Any]:
    """`chances` are by view, then varied value, then book, then outcome."""
    spreads = [spread for case in cases for spread in case.spreads]
    kind = kind_of(spreads)
    bands = bands_of(spreads, _MOST_LINES if varied else _MOST_COLUMNS if kind == "number" else _MOST_ROWS)
    if kind == "number" and not varied:
        bands = _without_gaps(bands)
    elif spreads[-1].overlaps:
        bands = _in_runs(bands, spreads[-1])
    elif not is_ordered(spreads) and isinstance(bands[0].values[0], str):
        # Text has no order of its own, so the likeliest comes first, and the row of all the others last.
        bands.sort(key=lambda band: (len(band.values) > 1, -spreads[-1].chance_of(band.values)))
    views: tuple[View, ...] = VIEWS if is_ordered(spreads) else ("exactly",)
    possible = [band for band in bands if any(spread.chance_of(band.values) for spread in spreads)]
    return {
        "name": path,
        "kind": kind,
        "always": possible[0].label if len(possible) == 1 == len(possible[0].values) else None,
        "labels": {view: [band.label_in(view) for band in bands] for view in views},
        "chances": {view: [_chances(case, bands, view) for case in cases] for view in views},
        "means": _means(cases) if have_means(spreads) else None,
    }


def _chances(case: Case, bands: list[Band], view: View) -> list[list[float]]:
    return [list(map(as_float, chances_in(spread, bands, view))) for spread in case.spreads]


def _in_runs(bands: list[Band], spread: Spread) -> list[Band]:
    """The values that one field may end at stay together, in their order. The likeliest run comes first."""
    runs: dict[str, list[tuple[int, Band]]] = defaultdict(list)
    for band in bands:
        item = band.values[0]
        subject, amount = (item.subject, item.amount) if isinstance(item, ToldChange) else (item, 0)
        runs[subject].append((amount, band))
    ranked = sorted(runs.values(), key=lambda run: -sum(spread.chance_of(band.values) for _, band in run))
    return [band for run in ranked for _, band in sorted(run, key=lambda pair: pair[0])]


def _without_gaps(bands: list[Band]) -> list[Band]:
    """Whole numbers that are nearly a full run get the rest of it, so that a chart's axis is even."""
    values = [value for band in bands for value in band.values]
    if len(values) > len(bands) or not all(isinstance(value, int) for value in values):
        return bands
    if values[-1] - values[0] >= min(_MOST_COLUMNS, 1.5 * len(values)):
        return bands
    return [Band([value], str(value)) for value in range(values[0], values[-1] + 1)]


def _means(cases: list[Case]) -> list[list[float]] | None:
    try:
        return [[float(spread.mean) for spread in case.spreads] for case in cases]
    except OverflowError:
        return None
