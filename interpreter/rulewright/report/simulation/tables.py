"""Lays out simulations: one, a comparison, or a table over varied values."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from rulewright.base.wording import counted, listed
from rulewright.odds.sampling import wilson_interval
from rulewright.report.bands import bands_of, chances_in
from rulewright.report.figures import interval_text, percent, points, rounded
from rulewright.report.panels import Panel, Plot, Report, Series, bar_plot, series_of
from rulewright.report.simulation.balance import Balance, Cell, Change
from rulewright.report.simulation.day_tables import (
    deaths_compared,
    deaths_panel,
    fights_compared,
    fights_panel,
    left_compared,
    left_panel,
)
from rulewright.report.simulation.days import DayFigures
from rulewright.report.simulation.figures import Casualty, Figures, View, ending_text, endings_in
from rulewright.simulate.noise import mean_of
from rulewright.simulate.tally import ANYONE_DIES, Ending, Mark, Measure

_MOST_ROUNDS, _MOST_VALUES, _MOST_CAUSES = 12, 24, 2
_LONGEST_HEADING = 24
_CHANGE_HEADING = ("before", "after", "change", "95% interval", "verdict")


def simulation_report(balance: Balance, *, is_aimed: bool = False) -> Report:
    cell = balance.cells[0]
    first = cell.figures[0]
    each = " each" if balance.books or balance.varied else ""
    start = f" {first.setting.start}," if first.setting.start else ""
    subtitle = f"{counted(first.runs, first.noun)}{each},{start} seed {first.seed}"
    if rests := [
        text for one in cell.figures if isinstance(one, DayFigures) for own in one.rests for text in own
    ]:
        subtitle += f"; between fights: {listed(dict.fromkeys(rests))}"
    if balance.books:
        subtitle += "; before: {}; after: {}".format(*balance.books)
    panels = _varied(balance) if balance.varied else _compared(cell) if balance.books else _single(first)
    notes = [note for note in ("" if is_aimed else balance.summary(), *balance.caveats()) if note]
    return Report(first.title, subtitle, list(panels), notes)


def _banded(views: Sequence[View], most: int) -> tuple[list[str], list[list[Fraction]]]:
    """Labels that suit all the views, and each view's chances of them."""
    spreads = [view.spread for view in views]
    bands = bands_of(spreads, most)
    return [band.label for band in bands], [chances_in(spread, bands, "exactly") for spread in spreads]


# One simulation


def _single(figures: Figures) -> Iterator[Panel]:
    runs, endings = figures.runs, endings_in([figures])
    names, chances = [*map(ending_text, endings)], [*map(figures.chance, endings)]
    rows = [["outcome", f"{figures.noun}s", "chance", "95% interval"]]
    for name, ending, chance in zip(names, endings, chances, strict=True):
        count = figures.tally.endings[ending]
        rows.append([name, f"{count:,}", percent(chance, 1), interval_text(wilson_interval(count, runs), 1)])
    yield Panel("", rows, 1, bar_plot("outcome", names, chances), chances)
    day = figures if isinstance(figures, DayFigures) else None
    if day and day.fights[1:]:
        yield fights_panel(day)
        for number, fight in enumerate(day.fights, 1):
            fallen = [one for one in fight.casualties if one.out and one.name in day.setting.cast]
            yield from _casualties(fallen, fight.runs, f"In fight {number}, if it is reached")
    else:
        (fight,) = figures.parts
        yield _values(fight.length, _MOST_ROUNDS)
        yield from _casualties(fight.casualties, runs)
        yield from _maneuvers(fight)
    if day:
        yield deaths_panel(day)
        yield from left_panel(day)
    for view in _views(figures).values():
        yield _values(view, _MOST_VALUES)


def _views(figures: Figures) -> dict[str, View]:
    """Less any of a fight that no run came to."""
    views = (
        figures.titled_views if isinstance(figures, DayFigures) else {one.text: one for one in figures.views}
    )
    return {key: view for key, view in views.items() if view.counts}


def _headed(text: str) -> tuple[str, str]:
    """A table's title and its first column's heading. A long formula goes above the table."""
    return (text, "value") if len(text) > _LONGEST_HEADING else ("", text)


def _values(view: View, most: int) -> Panel:
    spread = view.spread
    labels, (chances,) = _banded([view], most)
    rows = [
        [label, percent(chance, 1), interval_text(spread.interval(chance), 1)]
        for label, chance in zip(labels, chances, strict=True)
    ]
    footer = ""
    if spread.kind == "number":
        mean, low, high = map(rounded, mean_of(view.counts))
        footer = f"mean {mean} (95% interval {low} to {high}), from {min(view.counts)} to {max(view.counts)}"
    title, name = _headed(view.text)
    heading = [name, "chance", "95% interval"]
    return Panel(title, [heading, *rows], 1, bar_plot(view.text, labels, chances), chances, footer)


def _how(casualty: Casualty) -> str:
    """The maneuvers most to blame, and for the first its most frequent actor."""
    maneuvers: Counter[str] = Counter()
    for (maneuver, _), count in casualty.causes.items():
        maneuvers[maneuver] += count
    told: list[str] = []
    for maneuver, count in maneuvers.most_common(_MOST_CAUSES):
        by, times = next((by, n) for (made, by), n in casualty.causes.items() if made == maneuver)
        who = "" if told or by in ("", casualty.name) else f" ({'' if times == count else 'most by '}{by})"
        told.append(f"{maneuver or 'other'} {percent(Fraction(count, casualty.out), 0)}{who}")
    return ", ".join(told)


def _casualties(everyone: Sequence[Casualty], runs: int, title: str = "") -> Iterator[Panel]:
    if not everyone:
        return
    chances = [Fraction(one.out, runs) for one in everyone]
    rows = [["fighter", "side", "went down to", "out", "in round"]]
    for one, chance in zip(everyone, chances, strict=True):
        when = "-" if one.round is None else f"{float(one.round):.1f}"
        rows.append([one.name, one.side, _how(one) or "-", percent(chance, 1), when])
    plot = bar_plot(f"{title}: out at the end".removeprefix(": "), [one.name for one in everyone], chances)
    yield Panel(title, rows, 3, plot, chances)


def _rates(figures: Figures) -> dict[str, Fraction]:
    """How many times a fight each maneuver was made, if it ever was."""
    totals = {name: sum(uses.values()) for name, uses in figures.uses.items()}
    return {name: Fraction(total, figures.runs) for name, total in totals.items() if total}


def _rate(rate: Fraction) -> str:
    return "0" if not rate else "<0.01" if rate * 200 < 1 else f"{float(rate):.2f}"


def _maneuvers(figures: Figures) -> Iterator[Panel]:
    if not (made := _rates(figures)):
        return
    names, uses = sorted(made, key=lambda name: -made[name]), figures.uses
    rates = [made[name] for name in names]
    rows = [
        [name, *(_rate(Fraction(count, figures.runs)) for count in uses[name].values())] for name in names
    ]
    never = [name for name in uses if name not in made]
    plot = bar_plot("times a fight", names, rates, chances=False)
    footer = f"never made: {listed(never)}" if never else ""
    yield Panel("", [["times a fight", *uses[names[0]]], *rows], 1, plot, rates, footer)


# Before and after


def _change_cells(cell: Cell, one: Change) -> list[str]:
    figures = [one.text(one.before), one.text(one.after), one.signed(one.estimate.value)]
    return [*figures, one.interval if cell.count.unlike else "-", cell.judged(one)]


def _compared(cell: Cell) -> Iterator[Panel]:
    changes = cell.changes()
    rows = [[one.name, *_change_cells(cell, one)] for one in changes]
    ends = [one for one in changes if isinstance(one.measure, Ending)]
    names = [one.name for one in ends]
    plot = bar_plot("outcome", names, [one.before for one in ends], [one.after for one in ends])
    yield Panel("", [["outcome", *_CHANGE_HEADING], *rows], 1, plot, [one.estimate.value for one in ends])
    days = [one for one in cell.figures if isinstance(one, DayFigures)]
    if days and days[0].fights[1:]:
        yield fights_compared(*days)
        yield from deaths_compared(*days)
    else:
        yield from _fights_compared(*(one.parts[0] for one in cell.figures))
    yield from left_compared(days) if days else ()
    earlier, later = map(_views, cell.figures)
    for key, old, new in ((key, earlier[key], later[key]) for key in later if key in earlier):
        is_judged = old.is_test and new.is_test and key in cell.figures[1].queries
        if not is_judged:
            labels, sides = _banded([old, new], _MOST_VALUES)
            yield from _side_by_side(new.text, *(dict(zip(labels, side, strict=True)) for side in sides))


def _fights_compared(before: Figures, after: Figures) -> Iterator[Panel]:
    outs = [{one.name: Fraction(one.out, side.runs) for one in side.casualties} for side in (before, after)]
    yield from _side_by_side("out at the end", *outs)
    uses = [_rates(before), _rates(after)]
    never = [name for name in after.uses if name not in before.uses and name not in uses[1]]
    footer = f"new, and never made: {listed(never)}; it needs its 'requires' met, its 'costs' at hand, and any 'policy' above 0"
    yield from _side_by_side("times a fight", *uses, chances=False, footer=footer if never else "")


def _side_by_side(
    title: str, *sides: dict[str, Fraction], chances: bool = True, footer: str = ""
) -> Iterator[Panel]:
    if not (names := list(sides[0] | sides[1])):
        return
    before, after = ([side.get(name, Fraction(0)) for name in names] for side in sides)
    changes = [new - old for old, new in zip(before, after, strict=True)]
    rows = [
        [name, percent(old, 1), percent(new, 1), points(new - old, 1)]
        if chances
        else [name, _rate(old), _rate(new), f"{float(new - old):+.2f}" if new != old else "0"]
        for name, old, new in zip(names, before, after, strict=True)
    ]
    plot = bar_plot(title, names, before, after, chances=chances)
    above, name = _headed(title)
    yield Panel(above, [[name, "before", "after", "change"], *rows], 1, plot, changes, footer)


# Varied values


def _varied(balance: Balance) -> Iterator[Panel]:
    cells, names = balance.cells, list(balance.varied)
    endings = endings_in(balance.figures)
    if balance.books:
        yield from _varied_changes(balance, endings)
        return
    figures = balance.figures
    rows = []
    for cell, one in zip(cells, figures, strict=True):
        chances = [percent(one.chance(ending), 1) for ending in endings]
        rows.append([*cell.values, *chances, _margin(one), rounded(mean_of(one.rounds).value)])
    lines = [Series(ending_text(ending), [one.chance(ending) for one in figures]) for ending in endings]
    heading = [*names, *map(ending_text, endings), "give or take", "mean rounds"]
    yield Panel(
        "", [heading, *rows], len(names), _lines(balance, "outcome", lines), [*lines[0].drawn().values()]
    )
    if marks := {mark: name for one in figures for mark, name in one.marks.items()}:
        lines = [
            Series(name, [Fraction(one.tally.marks[mark], one.runs) for one in figures])
            for mark, name in marks.items()
        ]
        rows = [
            [*cell.values, *(percent(line.drawn()[at], 1) for line in lines)] for at, cell in enumerate(cells)
        ]
        yield Panel(
            "",
            [[*names, *marks.values()], *rows],
            len(names),
            _lines(balance, "losses", lines),
            [*lines[0].drawn().values()],
        )
    views = list(map(_views, figures))
    for text in dict.fromkeys(text for own in views for text in own):
        reached = [cell for cell, own in zip(cells, views, strict=True) if text in own]
        some = replace(balance, cells=reached, is_whole=balance.is_whole and len(reached) == len(cells))
        yield _varied_view(some, [own[text] for own in views if text in own])


def _margin(figures: Figures) -> str:
    """In points: half the widest 95% interval of its outcomes."""
    intervals = [wilson_interval(figures.tally.endings[one], figures.runs) for one in endings_in([figures])]
    return f"{max(high - low for low, high in intervals) * 50:.1f}"


def _lines(balance: Balance, title: str, series: Sequence[Series], *, chances: bool = True) -> Plot:
    cells = [cell.values for cell in balance.cells]
    return lines_over(balance.varied, cells, title, series, is_whole=balance.is_whole, chances=chances)


def lines_over(
    varied: Mapping[str, Sequence[str]],
    cells: Sequence[Sequence[str]],
    title: str,
    series: Sequence[Series],
    *,
    is_whole: bool,
    chances: bool,
) -> Plot:
    """With two names varied, the first lies along the axis, and each value of the second gets lines of its own."""
    axis, *other = varied
    if other and is_whole:
        seconds = varied[other[0]]
        cells = cells[:: len(seconds)]
        title = f"{title}: {series[0].name}" if series[0].name else title
        series = [
            Series(f"{other[0]}={value}", one.values[at :: len(seconds)], one.before)
            for one in series
            if one.name == series[0].name
            for at, value in enumerate(seconds)
        ]
    labels = [", ".join(values[: 1 if is_whole else 2]) for values in cells]
    return Plot(title, axis, labels, series, lines=True, chances=chances)


def _varied_view(balance: Balance, views: Sequence[View]) -> Panel:
    cells, names, text = balance.cells, list(balance.varied), views[0].text
    rows: list[list[str]]
    if all(view.has_mean and not view.is_test for view in views):
        means = [mean_of(view.counts) for view in views]
        rows = [[rounded(mean.value), f"{rounded(mean.low)} to {rounded(mean.high)}"] for mean in means]
        heading, lines = ["mean", "95% interval"], [Series("mean", [mean.value for mean in means])]
        plot = _lines(balance, text, lines, chances=False)
    else:
        heading, chances = _banded(views, 8)
        rows = [[percent(chance, 1) for chance in row] for row in chances]
        lines = [Series(label, [row[at] for row in chances]) for at, label in enumerate(heading)]
        plot = _lines(balance, text, lines)
    body = [[*cell.values, *row] for cell, row in zip(cells, rows, strict=True)]
    return Panel(text, [[*names, *heading], *body], len(names), plot)


def _varied_changes(balance: Balance, endings: Sequence[Ending]) -> Iterator[Panel]:
    found = [{one.measure: one for one in cell.changes()} for cell in balance.cells]
    # With two sides and no other ending, the second table would mirror the first.
    mirrored = endings[1:] if len(endings) == 2 else []
    examples = {measure: one for changes in found for measure, one in changes.items()}
    # A day has so many that only its chief ones get a table each.
    minor: list[Measure] = [one for one in endings if one.kind == "stopped"]
    minor += [one for one in examples if isinstance(one, Mark) and one.member and ANYONE_DIES in examples]
    for measure, example in examples.items():
        if measure in mirrored or measure in minor:
            continue
        column = [changes.get(measure) for changes in found]
        rows = [
            [*cell.values, *_change_cells(cell, one)]
            for cell, one in zip(balance.cells, column, strict=True)
            if one
        ]
        before = [one.before if one else Fraction(0) for one in column]
        after = [one.after if one else Fraction(0) for one in column]
        plot = _lines(balance, example.name, series_of("", before, after), chances=example.is_chance)
        yield Panel(example.name, [[*balance.varied, *_CHANGE_HEADING], *rows], len(balance.varied), plot)
