"""How `odds`, `compare` and `simulate` print their tables, and draw them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rulewright.base.errors import InputError
from rulewright.base.storage import refuse_read_only, write_output
from rulewright.base.wording import printable
from rulewright.cli import terminal
from rulewright.cli.options import FILE, format_option, print_json, together
from rulewright.report.panels import Report, report_markdown, report_text

if TYPE_CHECKING:
    from rulewright.report.solving.solution import Solved


def in_a_folder(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Checked before the work, which may be long."""
    if path and not path.absolute().parent.is_dir():
        raise InputError(f"there is no folder '{path.parent}' to put '{path.name}' in")
    return path


def _chart_file(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() != ".svg":
        raise InputError(f"a chart is an SVG file, so its name ends in .svg, unlike '{path}'")
    if path:
        refuse_read_only(path)
    return in_a_folder(context, option, path)


report_options = together(
    click.option("--chart", type=FILE, callback=_chart_file, metavar="FILE.svg", help="Draw it too."),
    format_option("text", "json", "csv", "markdown"),
)


def print_report(
    report: Callable[[], Report],
    as_json: Callable[[], Any],
    as_csv: Callable[[], str],
    caveats: Iterable[str],
    output: str,
    chart: Path | None,
    nearest: "Solved | None" = None,
) -> None:
    """`caveats` go to standard error, where the format has no room for them. `nearest` is the row that was aimed at."""
    if nearest:
        report, as_json = (
            partial(_with_nearest, report, nearest),
            partial(_json_with_nearest, as_json, nearest),
        )
        caveats = [*(_said(nearest) if output == "csv" else ()), *caveats]
    report = cache(report)
    if output == "json":
        print_json(as_json())
    elif output == "csv":
        click.echo(as_csv(), nl=False)
    else:
        lines = report_markdown(report()) if output == "markdown" else report_text(report(), terminal.pen())
        click.echo("\n".join(lines))
    for note in caveats if output in ("json", "csv") else ():
        click.echo(printable(note), err=True)
    # The chart comes last, so that the results outlive a failure to write it.
    if chart:
        from rulewright.report.charts import chart_svg

        write_output(chart, chart_svg(report()).encode())
        click.echo(printable(f"Wrote {chart}"), err=True)


def _said(nearest: "Solved") -> list[str]:
    from rulewright.report.solving.words import sentences

    return list(sentences(nearest))


def _with_nearest(report: Callable[[], Report], nearest: "Solved") -> Report:
    plain = report()
    return replace(plain, notes=[*_said(nearest), *plain.notes])


def _json_with_nearest(as_json: Callable[[], Any], nearest: "Solved") -> Any:
    from rulewright.report.solving.tables import solved_json

    return as_json() | {"nearest": solved_json(nearest)}
