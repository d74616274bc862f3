"""`rulewright test`"""

import click

import rulewright
from rulewright.base.wording import printable


@click.command("test")
@click.argument("books", nargs=-1, required=True, metavar="BOOK...")
def command(books: tuple[str, ...]) -> None:
    """Run each book's own examples.

    \b
    Examples:
      rulewright test thursday.yaml
      rulewright test d6 d6-house
    """
    failed = 0
    for reference in books:
        results = rulewright.load(reference).test()
        failures = [result for result in results if not result.passed]
        for result in failures:
            click.echo("\n".join(filter(None, [str(result.failure), result.explanation])))
        summary = (
            f"{len(results) - len(failures)} passed, {len(failures)} failed" if results else "no examples"
        )
        click.echo(printable(f"{reference}: {summary}"))
        failed += len(failures)
    if failed:
        click.get_current_context().exit(1)
