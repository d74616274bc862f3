"""Lays out odds that were worked out for each value of one or two names."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from rulewright.report.bands import View, bands_of, chances_in, is_ordered
from rulewright.report.figures import percent, points, rounded
from rulewright.report.panels import Panel, Plot, Series, series_of
from rulewright.report.shifts import change_between
from rulewright.report.spreads import have_means, kind_of
from rulewright.report.study import Case, Study

_MOST_COLUMNS = 10
SIDES = ("before", "after", "change")


class Measure(NamedTuple):
    """One figure that is read from every case."""

    name: str
    figures: list[list[Fraction]]
    """For each case: the figure, or before, after and the change."""
    is_chance: bool = True

    def cells(self, case: int, places: int) -> list[str]:
        figures = self.figures[case]
        if not self.is_chance:
            return [rounded(one, signed=side == 2) for side, one in enumerate(figures)]
        return [percent(one, places) for one in figures[:2]] + [points(one, places) for one in figures[2:]]


def measures_of(cases: Sequence[Case], view: View, most: int | None) -> list[Measure]:
    """The mean and spread of numbers, then the chance of each outcome."""
    spreads = [spread for case in cases for spread in case.spreads]
    kind, view = kind_of(spreads), view if is_ordered(spreads) else "exactly"
    bands = bands_of(spreads, most)
    names = [band.label if view == "exactly" else f"{view} {band.label_in(view)}" for band in bands]
    measures = [Measure(name, []) for name in names]
    moments = [Measure(name, [], is_chance=False) for name in ("mean", "spread") if have_means(spreads)]
    for _, sides in cases:
        columns = zip(*(chances_in(side, bands, view) for side in sides), strict=True)
        for measure, chances in zip(measures, columns, strict=True):
            change = [change_between(sides[0], sides[1], chances[0], chances[1])] if sides[1:] else []
            measure.figures.append([*chances, *change])
        for measure in moments:
            figures = [side.mean if measure.name == "mean" else side.deviation for side in sides]
            # Means that differ only by the tails that were cut off are the same.
            same = not all(side.is_exact for side in sides) and abs(figures[-1] - figures[0]) < 1e-9
            change = [Fraction(0) if same else new - figures[0] for new in figures[1:]]
            measure.figures.append(figures + change)
    # The chance of `no`, and of at least the least, tell nothing.
    if kind == "boolean" or (view != "exactly" and len(measures) > 1):
        del measures[-1 if view == "at most" else 0]
    return moments + measures


def varied_panels(study: Study, name: str, cases: list[Case], view: View, *, fold: bool) -> list[Panel]:
    """The tables for one field: with one name varied, a single one; with two, one for each measure."""
    measures = measures_of(cases, view, _MOST_COLUMNS if fold else None)
    if len(study.varied) == 1:
        return [_by_one(study, name, measures, view)]
    if fold and view == "exactly" and not measures[0].is_chance:
        measures = measures[:1]
    return [_by_two(study, name, one) for one in measures if one.is_chance or one.name == "mean"]


def _rows(label: str, cells: Sequence[list[str]]) -> Iterator[list[str]]:
    """A row for one value; in a comparison, three."""
    lines = list(zip(*cells, strict=True))
    for number, line in enumerate(lines):
        yield [label, *line] if len(lines) == 1 else ["" if number else label, SIDES[number], *line]


def _series(name: str, figures: Sequence[Sequence[Fraction | None]]) -> list[Series]:
    return series_of(name, *zip(*(sides[:2] for sides in figures), strict=True))


def _by_one(study: Study, name: str, measures: list[Measure], view: View) -> Panel:
    ((varied, values),) = study.varied.items()
    drawn = measures[:1] if view == "exactly" and not measures[0].is_chance else measures
    drawn = [measure for measure in drawn if measure.is_chance] or drawn[:1]
    title = name if drawn[1:] else f"{name}: {drawn[0].name}"
    series = [line for one in drawn for line in _series(one.name if drawn[1:] else "", one.figures)]
    plot = Plot(title, varied, values, series, lines=True, chances=drawn[0].is_chance)
    if len(measures) == 1:
        (only,) = measures
        heading = [varied, *(SIDES if study.books else ["chance"])]
        rows = [heading, *([value, *only.cells(case, 2)] for case, value in enumerate(values))]
        return Panel(plot.title, rows, 1, plot, [figures[-1] for figures in only.figures])
    prefix = f"{view} "
    is_cumulative = any(measure.name.startswith(prefix) for measure in measures)
    rows = [[varied, *[""] * bool(study.books), *(measure.name.removeprefix(prefix) for measure in measures)]]
    for case, value in enumerate(values):
        rows += _rows(value, [measure.cells(case, 1) for measure in measures])
    return Panel(f"{name}, {view}" if is_cumulative else name, rows, 1 + bool(study.books), plot)


def _by_two(study: Study, name: str, measure: Measure) -> Panel:
    (down, firsts), (across, seconds) = study.varied.items()
    cases = {case.values: number for number, case in enumerate(study.cases)}
    grid = [[cases.get((first, second)) for second in seconds] for first in firsts]
    rows = [[f"{down} \\ {across}", *[""] * bool(study.books), *seconds]]
    barred = ["-"] * len(measure.figures[0])
    for value, row in zip(firsts, grid, strict=True):
        rows += _rows(value, [barred if case is None else measure.cells(case, 1) for case in row])
    series = []
    for column, value in enumerate(seconds):
        figures = [None if (case := row[column]) is None else measure.figures[case] for row in grid]
        series += _series(f"{across}={value}", [one or [None] * len(barred) for one in figures])
    title = f"{name}: {measure.name}"
    plot = Plot(title, down, firsts, series, lines=True, chances=measure.is_chance)
    return Panel(title, rows, 1 + bool(study.books), plot)
