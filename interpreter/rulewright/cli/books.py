"""`rulewright books`"""

from dataclasses import asdict

import click

from rulewright.ask.browsing import bundled
from rulewright.cli import terminal
from rulewright.cli.options import format_option, print_json
from rulewright.fight.encounter_file import encounter_listing
from rulewright.report.grid import columns


@click.command("books")
@format_option("text", "json")
def command(output: str) -> None:
    """List the bundled books, house rules and encounters.

    The id of a book or a house rule can follow -b, or stand in a book's 'extends'. That of an encounter
    can follow 'fight' or 'simulate'.

    \b
    Examples:
      rulewright books
      rulewright books --format json
    """
    books, fights = bundled(), encounter_listing()
    if output == "json":
        print_json({"books": [*map(asdict, books)], "encounters": fights})
        return
    for heading, cookbook in (("book", False), ("cookbook house rule", True)):
        rows = [(book.id, ", ".join(book.extends), book.title) for book in books if book.cookbook == cookbook]
        _print_table((heading, "extends", "title"), rows)
    rows = [(one["id"], ", ".join(one["books"]), one["title"]) for one in fights]
    _print_table(("encounter", "books", "title"), rows)
    click.echo("To look inside a book: rulewright show -b BOOK")
    click.echo("To play an encounter:  rulewright fight ENCOUNTER")


def _print_table(heading: tuple[str, str, str], rows: list[tuple[str, str, str]]) -> None:
    if rows:
        click.echo("\n".join([*columns([heading, *rows], indent="", wrap_at=terminal.width()), ""]))
