"""A report's plots as one SVG picture. It is built as a tree, so that a book's text is only ever text."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from math import ceil, floor
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from rulewright.report.figures import decimal_of, percent, rounded
from rulewright.report.grid import one_line, width_of, wrapped
from rulewright.report.panels import Plot, Report, Series

_WIDTH = 760
_MARGIN = 24
_LEFT, _RIGHT = 72, _WIDTH - _MARGIN
_PLOT_HEIGHT = 220
_LINE = 18
_CHARACTER = 7
"""About the width of a character at the usual size."""
_LONGEST_LABEL = 32
_MOST_TICKS = 6

_INK, _FAINT, _RULE, _BEFORE = "#1f2933", "#52606d", "#e1e5ea", "#aab3bd"
# These stay apart for the colour-blind.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#332288", "#999933", "#882255", "#222222")  # fmt: skip


class _Scale(NamedTuple):
    ticks: list[Fraction]
    top: float

    def y(self, value: Fraction) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return self.top + _PLOT_HEIGHT * float((high - value) / (high - low))


def chart_svg(report: Report) -> str:
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img"})
    SubElement(svg, "title").text = one_line(report.title)
    _add(svg, "rect", width="100%", height="100%", fill="white")
    page = _add(svg, "g", font_family="Helvetica, Arial, sans-serif", font_size=12, fill=_INK)
    y: float = _MARGIN - 8
    for line in wrapped(report.title, 72):
        y += 22
        _text(page, line, _MARGIN, y, font_size=16, font_weight="bold")
    y = _prose(page, report.subtitle, y)
    for panel in report.panels:
        y = _plot(page, panel.plot, y + 32)
        y = _prose(page, panel.footer, y)
    y += 8
    for note in report.notes:
        y = _prose(page, note, y)
    height = round(y + _MARGIN)
    svg.attrib |= {"width": str(_WIDTH), "height": str(height), "viewBox": f"0 0 {_WIDTH} {height}"}
    ElementTree.indent(svg)
    return ElementTree.tostring(svg, encoding="unicode") + "\n"


def _add(parent: Element, tag: str, **attributes: str | float) -> Element:
    written = {
        name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    return SubElement(parent, tag, written)


def _text(parent: Element, text: str, x: float, y: float, **style: str | float) -> None:
    _add(parent, "text", x=x, y=y, **style).text = one_line(text)


def _prose(page: Element, prose: str, y: float) -> float:
    for line in wrapped(prose, 112):
        y += _LINE
        _text(page, line, _MARGIN, y, fill=_FAINT)
    return y


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 3]}..."


def _plot(page: Element, plot: Plot, y: float) -> float:
    """Draws from `y` down, and gives where it ended."""
    _text(page, plot.title, _MARGIN, y, font_size=13, font_weight="bold")
    names = list(dict.fromkeys(series.name for series in plot.series))

    def colour(series: Series) -> str:
        is_grey = series.before and not names[1:]
        return _BEFORE if is_grey else _COLOURS[names.index(series.name) % len(_COLOURS)]

    y = _legend(page, plot, colour, y)
    scale = _Scale(_ticks([value for series in plot.series for value in series.drawn().values()]), y + 22)
    for tick in scale.ticks:
        _add(page, "line", x1=_LEFT, x2=_RIGHT, y1=scale.y(tick), y2=scale.y(tick), stroke=_RULE)
        label = f"{float(tick * 100):g}%" if plot.chances else f"{decimal_of(tick):.6g}"
        _text(page, label, _LEFT - 8, scale.y(tick) + 4, text_anchor="end", fill=_FAINT)
    slot = (_RIGHT - _LEFT) / len(plot.labels)
    for number, series in enumerate(plot.series):
        group = _add(page, "g", fill=colour(series))
        if plot.lines:
            _line(group, plot, series, scale, slot, colour(series))
        else:
            _bars(group, plot, number, scale, slot)
    return _labels(page, plot, slot, scale.top + _PLOT_HEIGHT)


def _ticks(values: Sequence[Fraction]) -> list[Fraction]:
    """Round numbers that take in zero and all the values."""
    low, high = min(Fraction(0), *values), max(Fraction(0), *values)
    high += low == high
    finest = Fraction(10) ** (decimal_of(high - low).adjusted() - 1)
    steps = (finest * lead * 10**power for power in count() for lead in (1, 2, 5))
    step = next(step for step in steps if ceil(high / step) - floor(low / step) <= _MOST_TICKS)
    return [step * number for number in range(floor(low / step), ceil(high / step) + 1)]


def _legend(page: Element, plot: Plot, colour: Callable[[Series], str], y: float) -> float:
    named = [(_short(series.name), colour(series), False) for series in plot.series if not series.before]
    if not plot.series[0].before:
        keys = named if named[1:] else []
    elif named[1:]:
        keys = [*named, ("before", _FAINT, True), ("after", _FAINT, False)]
    else:
        keys = [("before", _BEFORE, plot.lines), ("after", named[0][1], False)]
    x = _WIDTH
    for label, ink, dashed in keys:
        length = 48 + width_of(label) * _CHARACTER
        if x + length > _RIGHT:
            x, y = _LEFT, y + _LINE
        pen: dict[str, str | float] = {"stroke_width": 2 if plot.lines else 10, **_dashes(dashed)}
        _add(page, "line", x1=x, x2=x + 20, y1=y - 4, y2=y - 4, stroke=ink, **pen)
        _text(page, label, x + 25, y)
        x += length
    return y


def _dashes(dashed: bool) -> dict[str, str]:
    return {"stroke_dasharray": "5 4"} if dashed else {}


def _hint(mark: Element, plot: Plot, series: Series, label: str, value: Fraction) -> None:
    """What a browser shows under the pointer."""
    parts = filter(None, [series.name, label, "before" if series.before else ""])
    figure = percent(value) if plot.chances else rounded(value)
    SubElement(mark, "title").text = one_line(f"{', '.join(parts)}: {figure}")


def _bars(group: Element, plot: Plot, number: int, scale: _Scale, slot: float) -> None:
    series, sides = plot.series[number], len(plot.series)
    width = min(slot * 0.84 / sides, 72.0)
    for place, value in series.drawn().items():
        x, y = _LEFT + slot * (place + 0.5) + width * (number - sides / 2), scale.y(value)
        bar = _add(group, "rect", x=x, y=y, width=width, height=scale.y(Fraction(0)) - y)
        _hint(bar, plot, series, plot.labels[place], value)
        if width >= 32:
            middle = x + width / 2
            _text(group, percent(value, 1), middle, y - 4, text_anchor="middle", font_size=11, fill=_INK)


def _line(group: Element, plot: Plot, series: Series, scale: _Scale, slot: float, ink: str) -> None:
    drawn = series.drawn()
    places = [(_LEFT + slot * (place + 0.5), scale.y(value)) for place, value in drawn.items()]
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
    _add(group, "polyline", points=points, fill="none", stroke=ink, stroke_width=2, **_dashes(series.before))
    for (x, y), (place, value) in zip(places, drawn.items(), strict=True):
        dot = _add(group, "circle", cx=x, cy=y, r=2 if series.before else 3)
        _hint(dot, plot, series, plot.labels[place], value)


def _labels(page: Element, plot: Plot, slot: float, y: float) -> float:
    """Where they crowd, numbers are thinned out; words take two lines by turns, or else lie on their side."""
    labels = [_short(label) for label in plot.labels]
    longest = max(1, *map(width_of, labels)) * _CHARACTER
    are_words = not all(any(map(str.isdigit, label[:2])) for label in labels[1:])
    lines = ceil(longest / slot) if are_words else 1
    turned = lines > 2
    every = ceil((_LINE if turned else longest / lines) / slot) or 1
    for place, label in list(enumerate(labels))[::every]:
        x = _LEFT + slot * (place + 0.5)
        if turned:
            turn = f"rotate(-90 {x + 4:.1f} {y + 8:.1f})"
            _text(page, label, x + 4, y + 8, text_anchor="end", transform=turn)
        else:
            _text(page, label, x, y + _LINE * (1 + place % lines), text_anchor="middle")
    y += longest + 8 if turned else _LINE * lines
    if plot.lines:
        y += _LINE
        _text(page, plot.axis, (_LEFT + _RIGHT) / 2, y, text_anchor="middle", fill=_FAINT)
    return y
