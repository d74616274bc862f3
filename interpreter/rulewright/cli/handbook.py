"""`rulewright handbook`"""

from pathlib import Path

import click

from rulewright.base.wording import counted, listed, printable
from rulewright.cli.options import books_option, open_book, set_option
from rulewright.handbook.folder import write_handbook
from rulewright.handbook.site import handbook_files
from rulewright.load.shelves import shelf_for
from rulewright.verify.linting import Linter
from rulewright.verify.targets import Targets


@click.command("handbook")
@books_option
@click.option("--output", "-o", "folder", required=True, metavar="FOLDER", help="Where to write it.")
@click.option(
    "--against",
    multiple=True,
    metavar="BOOK",
    help="The rules that the players know already. By default, the game under all the house rules.",
)
@click.option(
    "--players", is_flag=True, help="Leave out the fighters, the policies, and all that is tagged gm."
)
@set_option
def command(
    books: tuple[str, ...], folder: str, against: tuple[str, ...], players: bool, settings: tuple[str, ...]
) -> None:
    """Write the rules for the players, as HTML and as Markdown.

    It has what is different at your table, a turn on one page, a quick reference, and the books' chapters.
    Run it again after a change: it replaces its own files, and never another's.

    \b
    Examples:
      rulewright handbook -b d6-house --players --output handbook
      rulewright handbook -b thursday.yaml --against d6-house --output handbook
    """
    if not folder:
        raise click.UsageError("--output needs the name of a folder")
    book = open_book(books, settings).book
    files = handbook_files(book, open_book(against).book if against else None, players=players)
    tidied = write_handbook(Path(folder), files, leave_none=players)
    pages = counted(sum(name.endswith(".html") for name in files), "page")
    front, markdown = (printable(str(Path(folder) / name)) for name in ("index.html", "markdown"))
    click.echo(f"Wrote {pages}. Open {front} in a browser, or find the Markdown in {markdown}.")
    if tidied.removed:
        click.echo(f"Removed what it no longer has: {listed(tidied.removed)}.")
    if tidied.kept:
        click.echo(
            f"No longer part of it, but kept because of an edit or a read-only mark: {listed(tidied.kept)}."
        )
    if not all(layer.found.bundled for layer in book.model.layers):
        for found in Linter(shelf_for(None, None, book.program.limits), Targets([], [])).stale_prose(book):
            click.echo(
                printable(
                    f"note: {found.file}:{found.line}: {found.message}; 'rulewright lint' says how to mend it"
                ),
                err=True,
            )
