"""`rulewright books`"""

from dataclasses import asdict

import click

from rulewright.api.browsing import bundled
from rulewright.cli import terminal
from rulewright.cli.options import format_option, print_json
from rulewright.report.grid import columns


@click.command("books")
@format_option("text", "json")
def command(output: str) -> None:
    """List the bundled books.

    Any of these ids can follow -b, or stand in a book's 'extends'.

    \b
    Examples:
      rulewright books
      rulewright books --format json
    """
    books = bundled()
    if output == "json":
        print_json({"books": [asdict(book) for book in books]})
        return
    for heading, cookbook in (("book", False), ("cookbook house rule", True)):
        rows = [(book.id, ", ".join(book.extends), book.title) for book in books if book.cookbook == cookbook]
        if rows:
            lines = columns([(heading, "extends", "title"), *rows], indent="", wrap_at=terminal.width())
            click.echo("\n".join([*lines, ""]))
    click.echo("To look inside one: rulewright show -b BOOK")
