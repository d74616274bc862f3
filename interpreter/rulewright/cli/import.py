"""`rulewright import`"""

from pathlib import Path
from typing import BinaryIO

import click

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault, InputError
from rulewright.base.limits import Limits
from rulewright.base.positions import SourceFile, Span
from rulewright.base.wording import listed
from rulewright.cli.options import pairs
from rulewright.spreadsheet.columns import TYPES
from rulewright.spreadsheet.entry import entry_text
from rulewright.spreadsheet.files.delimited import SEPARATORS
from rulewright.spreadsheet.files.reader import read_grid
from rulewright.spreadsheet.layout import Choices
from rulewright.spreadsheet.notation import name_for
from rulewright.spreadsheet.table import read_table


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--name", help="The table's name. By default, the file's.")
@click.option("--type", "types", multiple=True, metavar="COLUMN=TYPE", help=f"One of {listed(TYPES, 'or')}.")
@click.option(
    "--decimal", type=click.Choice([".", ","]), help="The decimal sign, where 1,000 leaves it open."
)
@click.option("--separator", type=click.Choice([*SEPARATORS[1:], "tab"]), help="What stands between cells.")
@click.option("--sheet", metavar="NAME|NUMBER", help="A workbook's sheet, or a Markdown page's table.")
@click.option("--key", metavar="HEADING|NUMBER", help="The column that holds the keys.")
@click.option("--headings/--no-headings", default=None, help="Whether the first row names the columns.")
@click.option(
    "--sideways/--upright", default=None, help="Whether the keys run along a row, or down a column."
)
def command(
    file: BinaryIO,
    name: str | None,
    types: tuple[str, ...],
    decimal: str | None,
    separator: str | None,
    sheet: str | None,
    key: str | None,
    headings: bool | None,
    sideways: bool | None,
) -> None:
    """Turn a spreadsheet, a Markdown table or a list into a table to paste.

    FILE is CSV, TSV, Markdown, plain text, .xlsx or .ods, or - for standard input. What the options
    leave open is guessed, and a warning says how.

    \b
    Examples:
      rulewright import wounds.csv
      rulewright import loot.xlsx --sheet Gems --key d20
      rulewright import ranges.tsv --name range --type notes=text
    """
    wanted = pairs(types, "--type")
    for type in set(wanted.values()) - set(TYPES):
        raise InputError(f"a column cannot be '{type}'; use {listed(TYPES, 'or')}")
    findings, label = Findings(), getattr(file, "name", "<stdin>")
    separator = "\t" if separator == "tab" else separator
    try:
        grid = read_grid(label, file, findings, Limits(), sheet=sheet, separator=separator)
        table = read_table(grid, Choices(headings, sideways, key), wanted, decimal, findings)
    except Fault as fault:
        raise InputError("", [*findings.all, fault.diagnostic(Span(SourceFile(label, ""), 0, 0))]) from None
    click.echo(entry_text(name_for(name or Path(label).stem, "table"), table))
    for found in findings.all:
        click.echo(str(found), err=True)
    if findings.errors:
        click.get_current_context().exit(1)
