"""Lays out what searches have found: as tables, as CSV and as JSON."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from rulewright.base.wording import counted
from rulewright.report.figures import as_float, for_a_spreadsheet, points
from rulewright.report.grid import csv_text
from rulewright.report.panels import Panel, Plot, Report, Series, bar_plot
from rulewright.report.solving.solution import Solution, Solved, Tried
from rulewright.report.solving.words import (
    caveats,
    cell_of,
    goal,
    is_a_range,
    notes_of,
    purpose,
    runs_of,
    sentences,
    share,
    summary,
)
from rulewright.values.notation import fraction_text

_MOST_ROWS = 16


def solved_report(solved: Solved, *, fold: bool = True) -> Report:
    """Without `fold`, each value that was tried has a row."""
    if solved.varied and fold:
        return Report(
            solved.title, heading_of(solved), [_answers(solved)], [*notes_of(solved), *caveats(solved)]
        )
    panels = [_values(found, fold=fold) for found in solved.solutions]
    return Report(solved.title, heading_of(solved), panels, [*sentences(solved), *caveats(solved)])


def heading_of(solved: Solved) -> str:
    aim = solved.aim
    parts = [f"solving for {aim.name}, {purpose(aim)}"]
    if aim.noun:
        spent = sum(found.runs for found in solved.solutions)
        most = f"{aim.budget:,} a search" if solved.varied or solved.books else f"{aim.budget:,}"
        parts.append(f"{counted(spent, aim.noun)} of at most {most}, seed {aim.seed}")
    if solved.books:
        parts.append("before: {}; after: {}".format(*solved.books))
    return "; ".join(parts)


def _shown_of(found: Solution, *, fold: bool = True) -> Sequence[Tried]:
    """A search by runs shows where they went."""
    return found.tried if not fold or (found.runs and len(found.tried) <= _MOST_ROWS) else found.around()


def _mark_of(found: Solution, one: Tried) -> str:
    if one.error:
        return "fails"
    if found.verdict == "no effect" or not (one is found.best or one.value in found.rivals):
        return ""
    if one is found.best:
        return "so far" if found.verdict == "stopped" else "nearest"
    return "as near" if one.is_sure and found.best.is_sure else "may be"


def _range_of(found: Solution, one: Tried) -> str:
    return "-" if one.error else f"{share(found.aim, one.low)} to {share(found.aim, one.high)}"


def _values(found: Solution, *, fold: bool) -> Panel:
    aim, shown = found.aim, _shown_of(found, fold=fold)
    is_vague = not all(one.is_sure or is_a_range(one) for one in shown if not one.error)
    extra = ["interval" if aim.noun else "surely"] * is_vague + [f"{aim.noun}s"] * bool(aim.noun)
    rows = [[aim.name, "", "chance", "off by", *extra]]
    for one in shown:
        off = "-" if one.chance is None else points(one.chance - aim.chance, 1 if aim.noun else 2)
        off = "-" if is_a_range(one) else off if off in ("-", "0") or float(off) else "about 0"
        more = [_range_of(found, one)] * is_vague + [f"{one.runs:,}" if one.runs else "-"] * bool(aim.noun)
        rows.append([one.value, _mark_of(found, one), cell_of(aim, one), off, *more])
    title = ", ".join(filter(None, [*map("=".join, found.where.items()), found.book]))
    drawn = {one.value: one.chance for one in found.tried if one.chance is not None}
    lines = [Series("chance", list(drawn.values())), Series(goal(aim), [aim.chance] * len(drawn))]
    plot = Plot(title or aim.subject, aim.name, list(drawn), lines, lines=True)
    return Panel(title, rows, 2, plot, [one.chance or Fraction(0) for one in shown])


def _answer_rows(solved: Solved) -> list[list[str]]:
    """One for each search, under a heading."""
    aim, books = solved.aim, bool(solved.books)
    rows = [[*solved.varied, *[""] * books, aim.name, "", "chance", "one before", "one after"]]
    for found in solved.solutions:
        at = found.tried.index(found.best)
        beside = [found.tried[max(at - 1, 0) : at], found.tried[at + 1 : at + 2]]
        cells = ["".join(f"{one.value}: {cell_of(aim, one)}" for one in side) or "-" for side in beside]
        remark: str = "" if found.verdict == "nearest" else found.verdict
        if found.verdict == "tied":
            remark = f"or {runs_of(found.tried, found.rivals, 'or')}"
        elif found.verdict == "unsure" and found.rivals:
            remark = f"perhaps {runs_of(found.tried, (found.best.value, *found.rivals), 'or')}"
        start = [*found.where.values(), *[found.book] * books]
        rows.append([*start, found.value or "-", remark, cell_of(aim, found.best), *cells])
    return rows


def _answers(solved: Solved) -> Panel:
    rows = _answer_rows(solved)
    labels = len(rows[0]) - 3
    names = [f"{' '.join(row[: labels - 2])}: {row[labels - 2]}" for row in rows[1:]]
    chances = [found.best.chance or Fraction(0) for found in solved.solutions]
    return Panel("", rows, labels, bar_plot(solved.aim.name, names, chances))


def solved_csv(solved: Solved) -> str:
    """A row for each value that was tried."""
    aim, books = solved.aim, bool(solved.books)
    sampling = ["runs", "seed"] * bool(aim.noun)
    rows = [
        [*solved.varied, *["book"] * books, aim.name, "chance", "low", "high", "answer", *sampling, "error"]
    ]
    for found in solved.solutions:
        for one in found.tried:
            ends = [] if one.chance is None else [one.chance, Fraction(one.low), Fraction(one.high)]
            figures = list(map(for_a_spreadsheet, ends)) or [""] * 3
            start = [*found.where.values(), *[found.book] * books, one.value]
            runs = [str(one.runs), str(aim.seed)] * bool(aim.noun)
            rows.append([*start, *figures, _mark_of(found, one), *runs, one.error])
    return csv_text(rows)


def solved_json(solved: Solved) -> dict[str, Any]:
    """Shaped as the odds are: `cells` for what was varied, and `before` and `after` for two books."""
    aim = solved.aim
    cells: dict[tuple[str, ...], dict[str, Any]] = {}
    for found in solved.solutions:
        cell = cells.setdefault(
            tuple(found.where.values()), {"values": dict(found.where)} if found.where else {}
        )
        cell |= {found.book: _solution_json(found)} if found.book else _solution_json(found)
    varied = {name: list(values) for name, values in solved.varied.items()}
    body = {"vary": varied, "cells": list(cells.values())} if varied else cells[()]
    return {
        "solve": aim.name,
        "target": float(aim.chance),
        "subject": aim.subject,
        **({"budget": aim.budget, "seed": aim.seed} if aim.budget else {}),
        **({"books": dict(zip(("before", "after"), solved.books, strict=True))} if solved.books else {}),
        **body,
        "notes": [*body.get("notes", ()), *solved.notes, *solved.readings],
    }


def _solution_json(found: Solution) -> dict[str, Any]:
    return {
        **_tried_json(found.best),
        "value": found.value,
        **({"runs": found.runs} if found.runs else {}),
        "verdict": found.verdict,
        "rivals": list(found.rivals),
        "summary": summary(found),
        "tried": list(map(_tried_json, found.tried)),
        "notes": list(found.notes),
    }


def _tried_json(one: Tried) -> dict[str, Any]:
    if one.chance is None:
        return {"value": one.value, "error": one.error}
    return {
        "value": one.value,
        "chance": as_float(one.chance),
        **(
            {"runs": one.runs}
            if one.runs
            else {}
            if one.low != one.high
            else {"probability": fraction_text(one.chance)}
        ),
        "interval": [float(one.low), float(one.high)],
    }
