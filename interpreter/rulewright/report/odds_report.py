"""Lays out a study: the odds of one question, a comparison, or a table of either."""

from collections.abc import Sequence
from typing import Any

from rulewright.base.errors import InputError
from rulewright.report.bands import VIEWS, Band, View, bands_of, chances_in, is_ordered, label_of
from rulewright.report.figures import interval_text, percent, points, rounded
from rulewright.report.panels import Panel, Report, bar_plot
from rulewright.report.shifts import change_between
from rulewright.report.spreads import Spread, have_means, kind_of, outcomes_of, shared_fields
from rulewright.report.study import Study
from rulewright.report.varied_report import varied_panels

_MOST_ROWS = 100
_MOST_ROWS_OF_A_FIELD = 24
_MOST_JOINT_ROWS = 16
_LONGEST_DENOMINATOR = 10**7


def odds_report(study: Study, view: View = "exactly", *, fold: bool = True) -> Report:
    """Without `fold`, every outcome has a row."""
    check_view(study, view)
    if fold:
        study = study.by_item()
    else:
        study.check_listable()
    spreads, notes = study.spreads, []
    if not study.varied and _suits_one_table(spreads, view, fold=fold):
        panels = [_panel(study.subject, spreads, view, _MOST_ROWS if fold else None)]
    else:
        fields = study.by_field()
        fixed = _fixed_fields(spreads) if fold else {}
        panels, most = [], _MOST_ROWS_OF_A_FIELD if fold else None
        for path, cases in fields.items():
            if path in fixed:
                continue
            if study.varied:
                panels += varied_panels(study, path or study.subject, cases, view, fold=fold)
            else:
                panels.append(_panel(path or study.subject, cases[0].spreads, view, most))
        notes += [f"The same every time: {label_of(fixed)}."] if fixed else []
        if len(fields) > 1 and view == "exactly" and not (study.books or study.varied):
            notes.append(
                "Each field is shown on its own: --of FIELD picks one, and --all lists them jointly."
            )
    if not study.books:
        return Report(study.title, "", panels, [*notes, *study.caveats()])
    subtitle = "before: {}; after: {}".format(*study.books)
    return Report(study.title, subtitle, panels, [study.summary(view), *notes, *study.caveats()])


def check_view(study: Study, view: View) -> None:
    fields = shared_fields(study.spreads).values()
    if view != "exactly" and not any(map(is_ordered, fields)):
        raise InputError(
            f"'{view}' needs numbers or a ladder's words; pick something that gives them with --of"
        )


def _fixed_fields(spreads: Sequence[Spread]) -> dict[str, Any]:
    """Those with only one value need no table, unless there would be none left."""
    fields = shared_fields(spreads)
    seen = {path: {value for part in parts for value in part.chances} for path, parts in fields.items()}
    fixed = {path: values.pop() for path, values in seen.items() if len(values) == 1}
    return fixed if len(fixed) < len(seen) else {}


def _suits_one_table(spreads: Sequence[Spread], view: View, *, fold: bool) -> bool:
    if all(spread.kind != "record" for spread in spreads):
        return True
    alike = len({tuple(spread.fields) for spread in spreads}) == 1
    # Two joint tables that differ are hard to read against each other.
    small = len(spreads) == 1 and len(spreads[0].chances) <= _MOST_JOINT_ROWS and len(spreads[0].fields) > 1
    return alike and view == "exactly" and (small or not fold)


def _panel(name: str, spreads: Sequence[Spread], view: View, most: int | None) -> Panel:
    view = view if is_ordered(spreads) else "exactly"
    bands = bands_of(spreads, most)
    heading, labels = label_columns(name, spreads, bands, view)
    chances = [chances_in(spread, bands, view) for spread in spreads]
    title = name if view == "exactly" else f"{name}, {view}"
    plot = bar_plot(title, [band.label_in(view) for band in bands], *chances)
    if len(spreads) == 1:
        figures, footer = _figures(spreads[0], bands, view), _mean_and_spread(spreads[0])
        rows = [[*start, *rest] for start, *rest in zip([heading, *labels], *figures, strict=True)]
        return Panel("", rows, len(heading), plot, chances[0], footer)
    before, after = spreads
    changes = [change_between(before, after, old, new) for old, new in zip(*chances, strict=True)]
    rows = [[*heading, "before", "after", "change"]] + [
        [*label, percent(old), percent(new), points(change)]
        for label, old, new, change in zip(labels, chances[0], chances[1], changes, strict=True)
    ]
    if have_means(spreads):
        moments = {"mean": (before.mean, after.mean), "spread": (before.deviation, after.deviation)}
        for measure, (old, new) in moments.items():
            change = new - old if any(changes) else 0
            rows.append([measure, rounded(old), rounded(new), rounded(change, signed=True)])
    return Panel("" if view == "exactly" else view, rows, len(heading), plot, changes)


def label_columns(
    name: str, spreads: Sequence[Spread], bands: Sequence[Band], view: View
) -> tuple[list[str], list[list[str]]]:
    """The heading and the cells that name each row. A record takes a column for each field."""
    if kind_of(spreads) != "record" or len(bands) < len(outcomes_of(spreads)):
        return [name], [[band.label_in(view)] for band in bands]
    paths = list(dict.fromkeys(path for spread in spreads for path in spread.fields))
    records = [dict(spreads[0].cells(band.values[0])) for band in bands]
    cells = [[label_of(record[path]) if path in record else "" for path in paths] for record in records]
    return [path or name for path in paths], cells


def _figures(spread: Spread, bands: Sequence[Band], view: View) -> list[list[str]]:
    """Columns, each with its heading first."""
    chances = chances_in(spread, bands, view)
    ordered = is_ordered([spread]) and len(bands) > 1
    found = [[view if ordered else "chance", *map(percent, chances)]]
    if spread.samples:
        found.append(["95% interval", *(interval_text(spread.interval(chance)) for chance in chances)])
    elif spread.is_exact and all(chance.denominator <= _LONGEST_DENOMINATOR for chance in chances):
        found.append(["fraction", *map(str, chances)])
    if ordered and view == "exactly":
        found += [[other, *map(percent, chances_in(spread, bands, other))] for other in VIEWS[1:]]
    return found


def _mean_and_spread(spread: Spread) -> str:
    if not have_means([spread]):
        return ""
    mean = rounded(spread.mean)
    if spread.is_exact and 2 < spread.mean.denominator <= _LONGEST_DENOMINATOR:
        mean += f" ({spread.mean})"
    ends = f", from {min(spread.chances)} to {max(spread.chances)}" if spread.is_exact else ""
    return f"mean {mean}, spread {rounded(spread.deviation)}{ends}"
