"""Plays an encounter many times. Each report of progress carries the results so far, which a stop then keeps."""

import time
from contextlib import closing
from dataclasses import replace
from itertools import accumulate
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.ask.odds import Odds
from rulewright.base.errors import InputError
from rulewright.load.baselines import needs_a_game_under, without_house_rule
from rulewright.odds.sampling import wilson_interval
from rulewright.report.simulation.balance import Balance
from rulewright.report.simulation.days import DayFigures
from rulewright.report.simulation.figures import Figures, ending_text, endings_in
from rulewright.report.study import Case, Study
from rulewright.simulate.workers import Workers
from rulewright.study.balancing import BalanceStudy
from rulewright.study.requests import spread_of
from rulewright.study.scenarios import Scenario
from rulewright.study.simulating import fights_of
from rulewright.study.simulation import SimulationResults, results_of
from rulewright.workbench.asking.odds import study_json
from rulewright.workbench.calls import blaming
from rulewright.workbench.encounters.scenarios import Subject, mark_of, scenario_of
from rulewright.workbench.fights.fighting import saved
from rulewright.workbench.state import Workbench

_SECONDS_BETWEEN_RESULTS = 0.5


def simulate(
    bench: Workbench,
    subject: Subject,
    runs: int,
    compare: bool = False,
    of: str | None = None,
    vary: str | None = None,
    over: str = "",
) -> dict[str, Any]:
    scenario = scenario_of(bench, subject)
    against = baselines_of(bench, scenario, subject) if compare else []
    if vary:
        with blaming("vary"):
            scenario.knob(vary)
    with blaming("runs" if runs < 1 else "over"):
        study = BalanceStudy(
            scenario, runs, None, [of] if of else [], against=against, varied={vary: over} if vary else None
        )
    about = {"mark": mark_of(bench, subject, scenario), "asked": study.cells * runs}
    told = time.monotonic()
    with Workers(bench.jobs) as workers, closing(study.work(workers)) as work:
        for done in work:
            is_due = time.monotonic() - told > _SECONDS_BETWEEN_RESULTS
            bench.report("", done, study.cells * runs, _results(study) | about if is_due else None)
            told = time.monotonic() if is_due else told
    return _results(study) | about


def baselines_of(bench: Workbench, scenario: Scenario, subject: Subject) -> list[Engine]:
    named = [*map(bench.folder.reference, (subject["plan"] or subject)["books"])]
    books = [scene.encounter.book.book for scene in scenario.scenes]
    with blaming("compare"):
        needs_a_game_under(books[0], "add a house rule to compare with it")
    return [Engine(without_house_rule(book, named, bench.folder.root)) for book in books]


def replay(bench: Workbench, subject: Subject, mark: str, seed: int, run: int) -> dict[str, str]:
    """Saves one of the runs as a fight, to be read; of a day, the fight that it ended with."""
    scenario = scenario_of(bench, subject)
    if mark != mark_of(bench, subject, scenario):
        raise InputError("the files have changed since, so that run would go otherwise; simulate again")
    fight = fights_of(scenario, seed, run)[-1]
    # It never happened, so the party must not be able to keep it.
    fight.go_out(None)
    return saved(bench, fight)


def _results(study: BalanceStudy) -> dict[str, Any]:
    balance = study.balance()
    assert balance
    played = sum(cell.count.runs for cell in balance.cells)
    # A value that has had only some of its fights would look as sure as the rest.
    whole = [cell for cell in balance.cells if cell.count.runs == study.runs]
    balance = replace(balance, cells=whole or balance.cells)
    cells = [list(map(results_of, cell.figures)) for cell in balance.cells]
    last = balance.figures[-1]
    studies = [_study(study, balance, "rounds", [[one.rounds for one in cell] for cell in cells])]
    for text in cells[-1][-1].of:
        studies.append(_study(study, balance, text, [[one.of[text] for one in cell] for cell in cells]))
    endings = endings_in(balance.figures)
    sides = last.party_sides if isinstance(last, DayFigures) else [None]
    return {
        "runs": played,
        "each": last.runs,
        "is_whole": balance.is_whole,
        "noun": last.noun,
        "seed": last.seed,
        "books": balance.books,
        "varied": studies[0]["varied"],
        "summary": balance.summary() if balance.is_whole else "",
        "notes": [*balance.notes, *(() if last.is_decided else last.caveats())],
        "is_decided": last.parts[0].is_decided,
        "start": str(last.setting.start or ""),
        "endings": [ending_text(ending) for ending in endings],
        "chances": [
            [[float(figures.chance(ending)) for ending in endings] for figures in cell.figures]
            for cell in balance.cells
        ],
        "intervals": [wilson_interval(last.tally.endings[ending], last.runs) for ending in endings],
        "studies": studies,
        "fights": [_fight(one, side) for one, side in zip(last.parts, sides, strict=True)],
        "deaths": [(words, last.tally.marks[one] / last.runs) for one, words in last.marks.items()],
        "examples": list(last.examples.items()),
        "unfinished": sum(
            SimulationResults(one).unfinished for each in balance.figures for one in each.parts
        ),
    }


def _fight(figures: Figures, party: str | None) -> dict[str, Any]:
    """Of the runs that reached it."""
    found = SimulationResults(figures)
    lengths = list(zip(figures.rounds, accumulate(figures.rounds.values()), strict=True))
    return {
        "title": figures.title,
        "runs": found.runs,
        "party": party,
        "wins": [(side, wins, found.interval(side)) for side, wins in found.wins.items()],
        "rounds": [
            next((rounds for rounds, so_far in lengths if so_far >= share * found.runs), 0)
            for share in (0.1, 0.5, 0.9)
        ],
        "fighters": [{"name": name, **casualty} for name, casualty in found.fighters.items()],
        "maneuvers": [
            (side, [(name, uses.get(side, 0)) for name, uses in found.maneuvers.items()])
            for side in found.wins
        ],
    }


def _study(study: BalanceStudy, balance: Balance, subject: str, cells: list[list[Odds]]) -> dict[str, Any]:
    cases = []
    for cell, found in zip(balance.cells, cells, strict=True):
        programs = [one.scenes[0].encounter.book.book.program for one in study.plan(cell).scenarios]
        cases.append(Case(cell.values, tuple(map(spread_of, programs, found))))
    varied = {name: values[: len(cases)] for name, values in balance.varied.items()}
    return study_json(Study(subject, subject, cases, varied))
