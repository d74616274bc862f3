"""Lays out exact answers: one, a comparison, or a table over varied values."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rulewright.base.wording import counted, listed
from rulewright.odds.weighing import Chances
from rulewright.report.bands import bands_of
from rulewright.report.exact.advice import Advice, times_text
from rulewright.report.exact.answers import Answer, endings_of
from rulewright.report.exact.balance import UNSETTLED, Cell, Change, ExactBalance, changes_between
from rulewright.report.exact.bounded import Bounded, bound_text, chance_text, number_text, points_text
from rulewright.report.figures import percent
from rulewright.report.panels import Numbered, Panel, Plot, Report, Series, bar_plot, series_of
from rulewright.report.simulation.figures import ending_text
from rulewright.report.simulation.tables import lines_over
from rulewright.report.spreads import Spread
from rulewright.simulate.tally import win

_MOST_ROUNDS = 12
_GRAIN = 10**12
_CHANGE_HEADING = ("before", "after", "change", "verdict")
_WAYS = ("policies", "best play")
_TAKEN = "how often each choice is taken when it is offered"


def exact_report(balance: ExactBalance, *, is_aimed: bool = False) -> Report:
    """If it `is_aimed` at a chance, the row that comes nearest is told in place of the most even."""
    summary = "" if is_aimed else balance.summary()
    notes = [note for note in (summary, *balance.caveats(), balance.shortfall()) if note]
    title = balance.answers[-1].occasion.title
    return Report(title, subtitle_of(balance), panels_of(balance), notes, hints_in(balance))


def hints_in(balance: ExactBalance) -> Numbered | None:
    advice = balance.answers[-1].advice
    if balance.varied or not (advice and advice.hints):
        return None
    part = "" if balance.is_settled else ", in the part that is settled"
    return Numbered(f"Where best play gains most on the policies{part}", list(map(str, advice.hints)))


def subtitle_of(balance: ExactBalance) -> str:
    last = balance.answers[-1]
    positions = counted(sum(one.settled.positions for one in balance.answers), "position")
    how = (
        f"exact to within {bound_text(balance.error_bound)} points"
        if balance.is_settled
        else "partly settled"
    )
    parts = [
        f"{how}, over {positions}" + (f", {last.occasion.start}" if last.occasion.start else ""),
        f"best play for {last.advice.side}" if last.advice else "",
        "before: {}; after: {}".format(*balance.books) if balance.books else "",
    ]
    return "; ".join(filter(None, parts))


def panels_of(balance: ExactBalance) -> list[Panel]:
    cell = balance.cells[0]
    last = cell.answers[-1]
    if balance.varied:
        return [
            *(_varied_changes(balance) if balance.books else [_varied(balance)]),
            *_varied_worths(balance),
        ]
    first = _compared(cell) if balance.books else _bettered(last) if last.usual else _outcomes(last)
    lengths = _lengths(cell.answers, _CHANGE_HEADING[:2]) if balance.books else _lengths(last.both, _WAYS)
    return [first, *(_worths(last.advice, last.is_settled) if last.advice else ()), *lengths]


def _lows(figures: Sequence[Bounded]) -> list[Fraction]:
    return [Fraction(one.low) for one in figures]


def _sure(change: Bounded) -> Fraction:
    """As much of it as is known."""
    return Fraction(0 if change.may_be_zero else min(change, key=abs))


def _named_plot(
    title: str, labels: Sequence[str], names: Sequence[str], sides: Sequence[Sequence[Fraction]]
) -> Plot:
    if not sides[1:] or names != _WAYS:
        return bar_plot(title, labels, *sides)
    return Plot(title, "", labels, list(map(Series, names, sides)))


def _known(title: str, answers: Sequence[Answer]) -> str:
    """A chart shows only the part of each chance that is settled."""
    return title if all(one.is_settled for one in answers) else f"{title}, at least"


# One book


def _outcomes(answer: Answer) -> Panel:
    chances = {ending_text(one): answer.chance(one) for one in endings_of([answer])}
    rows = [[name, chance_text(chance)] for name, chance in chances.items()]
    bars = _lows([*chances.values()])
    if not answer.is_settled:
        rows.append([UNSETTLED, percent(answer.error_bound, 1)])
        bars.append(Fraction(answer.error_bound))
    plot = bar_plot("outcome", [row[0] for row in rows], bars)
    return Panel("", [["outcome", "chance"], *rows], 1, plot, bars)


def _lengths(answers: Sequence[Answer], names: Sequence[str]) -> Iterator[Panel]:
    weights = [{number: round(chance * _GRAIN) for number, chance in one.rounds.items()} for one in answers]
    known = [{number: weight for number, weight in own.items() if weight} for own in weights]
    # The fights that are settled first are the short ones, which would pass for the usual.
    if not all(known) or any(one.error_bound > 0.5 for one in answers):
        return
    bands = bands_of([Spread(Chances(own, sum(own.values()))) for own in known], _MOST_ROUNDS)
    sides = [[one.lasting(band.values) for band in bands] for one in answers]
    labels = [band.label for band in bands]
    rows = [[label, *(chance_text(side[at], 2) for side in sides)] for at, label in enumerate(labels)]
    plot = _named_plot(_known("rounds", answers), labels, names, list(map(_lows, sides)))
    if answers[1:]:
        yield Panel("", [["rounds", *names], *rows], 1, plot)
    else:
        footer = f"mean {number_text(answers[0].mean_rounds)}"
        yield Panel("", [["rounds", "chance"], *rows], 1, plot, _lows(sides[0]), footer)


# Best play


def _bettered(answer: Answer) -> Panel:
    assert answer.usual and answer.advice
    changes = changes_between(answer.usual, answer)
    ends, aim = changes[:-1], win(answer.advice.side)
    rows = [
        [one.name, *one.texts[:2], points_text(answer.gain) if one.ending == aim else one.texts[2]]
        for one in changes
    ]
    sides = [_lows([one.before for one in ends]), _lows([one.after for one in ends])]
    plot = _named_plot(_known("outcome", answer.both), [one.name for one in ends], _WAYS, sides)
    return Panel("", [["outcome", *_WAYS, "change"], *rows], 1, plot, [_sure(one.size) for one in ends])


def _share(taken: float, offered: float) -> Fraction:
    return Fraction(min(taken / offered, 1.0) if offered else 0)


def _verdict(verdict: str, is_settled: bool) -> str:
    return verdict if is_settled or verdict == "sometimes" else f"{verdict} so far"


def _worths(advice: Advice, is_settled: bool) -> Iterator[Panel]:
    if not (uses := [one.use for one in advice.worths]):
        return
    titles = [one.title for one in advice.worths]
    rows = [
        [
            title,
            *(_verdict(one, is_settled) for one in (use.verdict, use.usual_verdict)),
            *map(times_text, (use.offered, use.taken, use.usually_taken)),
        ]
        for title, use in zip(titles, uses, strict=True)
    ]
    shares = [
        [_share(use.usually_taken, use.usually_offered) for use in uses],
        [_share(use.taken, use.offered) for use in uses],
    ]
    said = ["The numbers are times a fight."]
    if any(use.verdict == "tied" for use in uses):
        said.append("One that is tied is at best as good as another.")
    if not is_settled:
        said.append("They are only of the part that was followed.")
    elif advice.never_offered:
        said.append(f"Never a choice here: {listed(advice.never_offered.values())}.")
    heading = ["choice", "worth taking", "policies take it", "offered", "taken", "by policies"]
    plot = _named_plot(_TAKEN, titles, _WAYS, shares)
    yield Panel("", [heading, *rows], 3, plot, (), " ".join(said))


# Before and after


def _change_cells(one: Change) -> list[str]:
    return [*one.texts, one.verdict]


def _compared(cell: Cell) -> Panel:
    changes, usual = cell.changes(), cell.usual_change()
    ends = changes[:-1]
    rows = [[one.name, *_change_cells(one)] for one in (*changes, usual) if one]
    sides = _lows([one.before for one in ends]), _lows([one.after for one in ends])
    plot = bar_plot(_known("outcome", cell.answers), [one.name for one in ends], *sides)
    return Panel("", [["outcome", *_CHANGE_HEADING], *rows], 1, plot, [_sure(one.size) for one in ends])


# Varied values


def _lines(balance: ExactBalance, title: str, series: Sequence[Series], *, chances: bool = True) -> Plot:
    cells = [cell.values for cell in balance.cells]
    title = _known(title, balance.answers)
    return lines_over(balance.varied, cells, title, series, is_whole=balance.is_whole, chances=chances)


def _varied(balance: ExactBalance) -> Panel:
    answers, endings = balance.answers, endings_of(balance.answers)
    heading = [*balance.varied, *map(ending_text, endings), "mean rounds"]
    rows = [
        [*cell.values, *(chance_text(one.chance(end)) for end in endings), number_text(one.mean_rounds)]
        for cell, one in zip(balance.cells, answers, strict=True)
    ]
    lines = [Series(ending_text(end), _lows([one.chance(end) for one in answers])) for end in endings]
    if advice := answers[0].advice:
        usual = [one.both[0].chance(win(advice.side)) for one in answers]
        heading += [f"{advice.side} by policies", "gain"]
        for row, one, chance in zip(rows, answers, usual, strict=True):
            row += [chance_text(chance), points_text(one.gain)]
        lines.append(Series(f"{advice.side} by policies", _lows(usual)))
    return Panel(
        "",
        [heading, *rows],
        len(balance.varied),
        _lines(balance, "outcome", lines),
        [*lines[0].drawn().values()],
    )


def _varied_changes(balance: ExactBalance) -> Iterator[Panel]:
    found = [
        {one.name: one for one in (*cell.changes(), cell.usual_change()) if one} for cell in balance.cells
    ]
    endings, advice = endings_of(balance.answers), balance.answers[-1].advice
    # With two sides and no other ending, one table would mirror the other.
    kept = win(advice.side) if advice else endings[0]
    mirrored = [ending_text(one) for one in endings if one != kept and len(endings) == 2]
    for name, example in {
        name: one for own in found for name, one in own.items() if name not in mirrored
    }.items():
        column = [own.get(name) for own in found]
        rows = [
            [*cell.values, *_change_cells(one)]
            for cell, one in zip(balance.cells, column, strict=True)
            if one
        ]
        before = [Fraction(one.before.low if one else 0) for one in column]
        after = [Fraction(one.after.low if one else 0) for one in column]
        plot = _lines(balance, name, series_of("", before, after), chances=example.ending is not None)
        yield Panel(name, [[*balance.varied, *_CHANGE_HEADING], *rows], len(balance.varied), plot)


def _varied_worths(balance: ExactBalance) -> Iterator[Panel]:
    advices = [cell.answers[-1].advice for cell in balance.cells]
    found = [{one.title: one.use for one in advice.worths} if advice else {} for advice in advices]
    if not (titles := list(dict.fromkeys(title for own in found for title in own))):
        return
    rows = [
        [
            *cell.values,
            *(
                _verdict(own[title].verdict, cell.answers[-1].is_settled) if title in own else "-"
                for title in titles
            ),
        ]
        for cell, own in zip(balance.cells, found, strict=True)
    ]
    lines = [
        Series(
            title,
            [_share(own[title].taken, own[title].offered) if title in own else Fraction(0) for own in found],
        )
        for title in titles
    ]
    plot = _lines(balance, _TAKEN, lines)
    yield Panel("worth taking", [[*balance.varied, *titles], *rows], len(balance.varied) + len(titles), plot)
