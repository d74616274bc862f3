"""`rulewright show`"""

from pathlib import Path

import click

from rulewright.ask.browsing import contents, look_up
from rulewright.base.errors import InputError
from rulewright.base.wording import nearest, printable
from rulewright.book.shelf import bundled_books, could_be_a_book
from rulewright.cli import terminal
from rulewright.cli.options import books_option, format_option, open_book, print_json, set_option
from rulewright.report.entries_text import contents_text, description_text


@click.command("show")
@books_option
@click.argument("names", nargs=-1, metavar="[NAME]...")
@set_option
@format_option("text", "json")
def command(books: tuple[str, ...], names: tuple[str, ...], settings: tuple[str, ...], output: str) -> None:
    """List what a book holds, or show one entry.

    An entry is shown as it finally stands, with the books that shaped it. NAME is an entry of any
    section, SECTION.NAME for one of several, a whole section, RULE.STEP for one step, SHEET.FIELD for
    who sets and who reads a field, or a tag for the steps that carry it.

    \b
    Examples:
      rulewright show -b d6-house
      rulewright show -b d6-house attack
      rulewright show -b d6-house constants
      rulewright show -b d6-house fighter.trauma
      rulewright show -b gurps damage
    """
    if not books:
        if not (names and _is_book(names[0])):
            close = nearest(names[0], bundled_books()) if names else None
            hint = f"did you mean '{close}'?" if close else "'rulewright books' lists the bundled ones"
            usage = printable(f"say which book to look in: rulewright show -b BOOK {' '.join(names)}".strip())
            raise click.UsageError(f"{usage}; {hint}")
        books, names = names[:1], names[1:]
    book = open_book(books, settings).book
    if not names:
        if output == "json":
            print_json(contents(book))
        else:
            click.echo("\n".join(contents_text(book, terminal.width())))
        return
    found = []
    for name in names:
        try:
            found += look_up(book, name)
        except InputError:
            if _is_book(name):
                raise InputError(f"'{name}' is a book; to lay it over the others, write -b {name}") from None
            raise
    if output == "json":
        print_json({"entries": [entry.to_json() for entry in found]})
    else:
        click.echo("\n\n".join("\n".join(description_text(entry, terminal.width())) for entry in found))


def _is_book(name: str) -> bool:
    try:
        return name in bundled_books() or could_be_a_book(Path(name))
    except OSError:
        return False
