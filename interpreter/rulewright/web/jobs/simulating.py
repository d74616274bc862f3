"""Plays an encounter many times. Each report of progress carries the results so far, which a stop then keeps."""

import time
from contextlib import closing
from typing import Any

from rulewright import Book, Encounter, Odds, Simulation
from rulewright.api.book import engine_of
from rulewright.api.fights.balancing import Inquiry
from rulewright.api.questions import spread_of
from rulewright.report.simulation.balance import Balance, endings_in
from rulewright.report.simulation.figures import ending_text
from rulewright.report.study import Case, Study
from rulewright.simulate.workers import Workers
from rulewright.web.bench import Bench
from rulewright.web.calls import FieldError, blaming
from rulewright.web.jobs.fighting import encounter_of, opened, saved
from rulewright.web.jobs.odds import study_json

_SECONDS_BETWEEN_RESULTS = 0.5


def _encounter(
    bench: Bench, file: str | None, books: list[str], encounter: str | None, sides: dict[str, list[str]]
) -> Encounter:
    return opened(bench, file)[0].encounter if file else encounter_of(bench, books, encounter, sides)


def simulate(
    bench: Bench,
    file: str | None,
    books: list[str],
    encounter: str | None,
    sides: dict[str, list[str]],
    runs: int,
    compare: bool = False,
    of: str | None = None,
    vary: str | None = None,
    over: str = "",
) -> dict[str, Any]:
    """With a saved fight's `file`, it is that fight's encounter, from its start."""
    played = _encounter(bench, file, books, encounter, sides)
    against = _baseline(bench, played.book) if compare else None
    with blaming("runs" if runs < 1 else "over"):
        inquiry = Inquiry(
            played, runs, None, [of] if of else [], against=against, varied={vary: over} if vary else None
        )
    total, told = inquiry.cells * runs, time.monotonic()
    # In this process alone, so that killing it leaves nothing running.
    with Workers(1) as workers, closing(inquiry.work(workers)) as work:
        for done in work:
            is_due = time.monotonic() - told > _SECONDS_BETWEEN_RESULTS
            bench.report("", done, total, _results(inquiry) if is_due else None)
            told = time.monotonic() if is_due else told
    return _results(inquiry)


def _baseline(bench: Bench, book: Book) -> Book:
    under = bench.underneath(book)
    if under is None or under.id == "play":
        raise FieldError("compare", f"no game lies under '{book.id}'; choose a house rule as the book")
    return under


def replay(
    bench: Bench,
    file: str | None,
    books: list[str],
    encounter: str | None,
    sides: dict[str, list[str]],
    seed: int,
    run: int,
) -> dict[str, str]:
    """Saves one of the runs as a fight, to be read."""
    return saved(bench, _encounter(bench, file, books, encounter, sides).simulate(1, seed=seed).fight(run))


def _results(inquiry: Inquiry) -> dict[str, Any]:
    balance = inquiry.balance()
    assert balance
    cells = [inquiry.simulations(cell) for cell in balance.cells]
    last = cells[-1][-1]
    studies = [_study(balance, "rounds", [[(one, one.rounds) for one in cell] for cell in cells])]
    studies += [
        _study(balance, text, [[(one, one.of[text]) for one in cell] for cell in cells]) for text in last.of
    ]
    endings = endings_in(balance.figures)
    summary = (
        balance.cells[0].summary() if balance.books and not balance.varied else " ".join(balance.evenness())
    )
    return {
        "runs": sum(cell[-1].runs for cell in cells),
        "seed": last.seed,
        "books": balance.books,
        "varied": studies[0]["varied"],
        "summary": summary if balance.books or balance.varied else "",
        "endings": [ending_text(ending) for ending in endings],
        "chances": [
            [[float(figures.chance(ending)) for ending in endings] for figures in cell.figures]
            for cell in balance.cells
        ],
        "intervals": [last.interval(side) for side in last.wins],
        "studies": studies,
        "fighters": [{"name": name, **casualty} for name, casualty in last.fighters.items()],
        "maneuvers": [
            (side, [(name, uses.get(side, 0)) for name, uses in last.maneuvers.items()]) for side in last.wins
        ],
        "examples": list(last.examples.items()),
        "unfinished": sum(one.unfinished for cell in cells for one in cell),
    }


def _study(balance: Balance, subject: str, cells: list[list[tuple[Simulation, Odds]]]) -> dict[str, Any]:
    cases = [
        Case(
            cell.values,
            tuple(spread_of(engine_of(one.encounter.book).book.program, odds) for one, odds in found),
        )
        for cell, found in zip(balance.cells, cells, strict=True)
    ]
    varied = {name: values[: len(cases)] for name, values in balance.varied.items()}
    return study_json(Study(subject, subject, cases, varied))
