"""A report of odds as tables, each with what to draw beside it, and its forms as text and Markdown."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rulewright.report.grid import columns, markdown_table, markdown_words, one_line, width_of, wrapped

EIGHTHS = "▏▎▍▌▋▊▉█"

_LONGEST_BAR = 40
_SHORTEST_BAR = 8


class Series(NamedTuple):
    name: str
    values: Sequence[Fraction | None]
    """None where a line has a gap."""
    before: bool = False
    """Whether it is the baseline of the series with the same name."""

    def drawn(self) -> dict[int, Fraction]:
        return {place: value for place, value in enumerate(self.values) if value is not None}


class Plot(NamedTuple):
    """Bars over outcomes, or lines over the values that were varied."""

    title: str
    axis: str
    labels: Sequence[str]
    series: Sequence[Series]
    lines: bool = False
    chances: bool = True
    """False for means."""


def series_of(name: str, *sides: Sequence[Fraction | None]) -> list[Series]:
    """One, or before and after."""
    return [Series(name, values, before=number < len(sides)) for number, values in enumerate(sides, 1)]


def bar_plot(title: str, labels: Sequence[str], *sides: Sequence[Fraction], chances: bool = True) -> Plot:
    return Plot(title, "", labels, series_of("", *sides), chances=chances)


@dataclass(frozen=True, slots=True)
class Panel:
    title: str
    rows: Sequence[Sequence[str]]
    """The first is the heading."""
    labels: int
    """How many columns name the row. The rest hold figures."""
    plot: Plot
    bars: Sequence[Fraction] = ()
    """One for each of the first rows. Those of a comparison are changes, and may be negative."""
    footer: str = ""


class Numbered(NamedTuple):
    """Sentences under a heading, which end a report."""

    heading: str
    items: Sequence[str]


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    subtitle: str
    panels: Sequence[Panel]
    notes: Sequence[str]
    numbered: Numbered | None = None


class Pen(NamedTuple):
    """What a terminal can show."""

    width: int = 100
    blocks: bool = False
    paint: Callable[[str], str] = str


def report_text(report: Report, pen: Pen) -> Iterator[str]:
    yield from map(one_line, filter(None, [report.title, report.subtitle]))
    for panel in report.panels:
        yield from ["", one_line(panel.title)] if panel.title else [""]
        lines = columns(panel.rows, right=range(panel.labels, len(panel.rows[0])))
        used = max(map(width_of, lines))
        room = min(pen.width - used - 3, _LONGEST_BAR)
        for number, bar in enumerate(_bars(panel.bars, room, pen) if room >= _SHORTEST_BAR else (), 1):
            if bar:
                lines[number] += " " * (used - width_of(lines[number]) + 2) + pen.paint(bar)
        yield from lines
        yield from wrapped(panel.footer, max(pen.width, 60), "  ")
    yield from [""] if report.notes else []
    for note in report.notes:
        yield from wrapped(note, max(pen.width, 60))
    if numbered := report.numbered:
        yield from ["", f"{numbered.heading}:"]
        for number, item in enumerate(numbered.items, 1):
            first, *rest = wrapped(item, max(pen.width, 60), " " * 5)
            yield from [f"{number:>3}. {first.lstrip()}", *rest]


def _bars(values: Sequence[Fraction], room: int, pen: Pen) -> list[str]:
    low, high = min([Fraction(0), *values]), max([Fraction(0), *values])
    if low == high:
        return []
    lengths = [float(value / (high - low)) * room for value in values]
    if low == 0:
        return [_bar(length, pen) for length in lengths]
    left = -round(min(lengths))
    fall, rise = (EIGHTHS[-1], EIGHTHS[-1]) if pen.blocks else "-+"
    return [f"{fall * -round(length):>{left}}|{rise * round(length)}" for length in lengths]


def _bar(length: float, pen: Pen) -> str:
    if not pen.blocks:
        return "#" * round(length)
    full, part = divmod(round(length * 8), 8)
    return EIGHTHS[-1] * full + (EIGHTHS[part - 1] if part else "")


def report_markdown(report: Report) -> Iterator[str]:
    yield f"### {markdown_words(report.title)}"
    yield from ["", markdown_words(report.subtitle)] if report.subtitle else []
    for panel in report.panels:
        yield from ["", f"#### {markdown_words(panel.title)}"] if panel.title else []
        yield from ["", *markdown_table(panel.rows, right=range(panel.labels, len(panel.rows[0])))]
        yield from ["", markdown_words(panel.footer)] if panel.footer else []
    for note in report.notes:
        yield from ["", markdown_words(note)]
    if numbered := report.numbered:
        yield from ["", f"#### {numbered.heading}", ""]
        yield from (f"{number}. {markdown_words(item)}" for number, item in enumerate(numbered.items, 1))
