"""`rulewright import`"""

from pathlib import Path
from typing import BinaryIO

import click

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault, InputError
from rulewright.base.limits import Limits
from rulewright.base.positions import Span
from rulewright.base.wording import listed
from rulewright.cli.options import pairs
from rulewright.source.decode import decode
from rulewright.spreadsheet.entry import entry_text
from rulewright.spreadsheet.grid import SEPARATORS, read_grid
from rulewright.spreadsheet.notation import name_for
from rulewright.spreadsheet.table import TYPES, read_table

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--name", help="The table's name. By default, the file's.")
@click.option("--type", "types", multiple=True, metavar="COLUMN=TYPE", help=f"One of {listed(TYPES, 'or')}.")
@click.option(
    "--decimal", type=click.Choice([".", ","]), help="The decimal sign, where 1,000 leaves it open."
)
@click.option("--separator", type=click.Choice([*SEPARATORS[1:], "tab"]), help="What stands between cells.")
def command(
    file: BinaryIO, name: str | None, types: tuple[str, ...], decimal: str | None, separator: str | None
) -> None:
    """Turn a spreadsheet's CSV or TSV into a table to paste.

    The first column holds the keys. FILE may be - for standard input.

    \b
    Examples:
      rulewright import wounds.csv
      rulewright import ranges.tsv --name range --type notes=text
    """
    wanted = {name_for(column, "column"): type for column, type in pairs(types, "--type").items()}
    for type in set(wanted.values()) - set(TYPES):
        raise InputError(f"a column cannot be '{type}'; use {listed(TYPES, 'or')}")
    findings, limits, label = Findings(), Limits(), getattr(file, "name", "<stdin>")
    content = file.read(4 * limits.size + 8)
    if content.startswith(_WORKBOOKS):
        raise InputError(f"'{label}' is a spreadsheet's own file; save the sheet as CSV, and import that")
    source = decode(label, content, findings, limits)
    if source is None:
        raise InputError("", findings.all)
    try:
        grid = read_grid(source, "\t" if separator == "tab" else separator)
        table = read_table(grid, wanted, decimal, findings)
    except Fault as fault:
        raise InputError("", [fault.diagnostic(Span(source, 0, 0))]) from None
    click.echo(entry_text(name_for(name or Path(label).stem, "table"), table))
    for found in findings.all:
        click.echo(str(found), err=True)
    if findings.errors:
        click.get_current_context().exit(1)
