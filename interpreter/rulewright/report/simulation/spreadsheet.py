"""Simulations as one long table, with a row for each figure. Nothing is folded, and chances run from 0 to 1."""

from collections.abc import Iterator
from fractions import Fraction

from rulewright.odds.sampling import wilson_interval
from rulewright.report.bands import label_of
from rulewright.report.figures import for_a_spreadsheet
from rulewright.report.grid import csv_text
from rulewright.report.simulation.balance import Balance
from rulewright.report.simulation.figures import Figures, ending_text
from rulewright.simulate.noise import mean_of
from rulewright.simulate.tally import DRAW, UNFINISHED, win

_HEADING = ("measure", "name", "detail", "count", "value", "low", "high", "runs", "seed")


def simulation_csv(balance: Balance) -> str:
    rows = [[*balance.varied, *["book"] * bool(balance.books), *_HEADING]]
    for cell in balance.cells:
        end = [str(cell.count.runs), str(cell.figures[0].seed)]
        books = [["before"], ["after"]] if balance.books else [[]]
        for book, figures in zip(books, cell.figures, strict=True):
            rows += [[*cell.values, *book, *row, *end] for row in _rows(figures)]
        for change in cell.changes() if balance.books else ():
            told = [change.name, cell.judged(change), "", *map(for_a_spreadsheet, change.estimate)]
            rows.append([*cell.values, "change", "change", *told, *end])
    return csv_text(rows)


def _rows(figures: Figures) -> Iterator[list[str]]:
    runs = figures.runs

    def share(count: int) -> list[str]:
        ends = [f"{end:.6g}" for end in wilson_interval(count, runs)]
        return [str(count), for_a_spreadsheet(Fraction(count, runs)), *ends]

    for ending in (*map(win, figures.sides), DRAW, UNFINISHED):
        yield ["outcome", ending_text(ending), "", *share(figures.tally.endings[ending])]
    for measure, view in (("rounds", figures.length), *(("of", view) for view in figures.views)):
        if view.has_mean:
            yield ["mean", view.text, "", "", *map(for_a_spreadsheet, mean_of(view.counts))]
        for value, count in view.counts.items():
            yield [measure, view.text, label_of(value), *share(count)]
    for one in figures.casualties:
        yield ["out", one.name, one.side, *share(one.out)]
        for (maneuver, by), count in one.causes.items():
            yield ["cause", one.name, " by ".join(filter(None, [maneuver or "other", by])), *share(count)]
    for name, uses in figures.uses.items():
        for side, count in uses.items():
            yield ["maneuver", name, side, str(count), for_a_spreadsheet(Fraction(count, runs)), "", ""]
