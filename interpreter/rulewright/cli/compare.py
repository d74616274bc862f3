"""`rulewright compare`"""

from typing import Any

import click

from rulewright.ask.engine import Engine
from rulewright.base.errors import InputError
from rulewright.cli import terminal
from rulewright.cli.cache import load_afresh
from rulewright.cli.odds_options import Typed, odds_options
from rulewright.cli.options import FORMULAS_MAY_START_WITH_MINUS, open_book, print_json, print_notes
from rulewright.load.baselines import without_house_rule
from rulewright.report.changes_text import changes_csv, changes_markdown, changes_text
from rulewright.study.changes import changes_between


@click.command("compare", context_settings=FORMULAS_MAY_START_WITH_MINUS)
@odds_options
@click.option(
    "--against",
    multiple=True,
    metavar="BOOK",
    help="The baseline. By default, all that lies under the last book. Several stack in order.",
)
def command(against: tuple[str, ...], **options: Any) -> None:
    """Show what a house rule does to the odds.

    Without WHAT, report on the whole house rule: what it changes, what that reaches, the other routes
    that it does not reach, and the odds that move most. --all lists everything in full.

    \b
    Examples:
      rulewright compare -b d6-house
      rulewright compare -b d6-house attack skill=5D+1 difficulty=15 damage=5D strength=3D --of injury
      rulewright compare -b thursday.yaml --against d6 check difficulty=15 --of success --vary skill=2D..8D
    """
    typed = Typed(**options)
    if not typed.books:
        raise click.UsageError("say which house rule to compare, as in: rulewright compare -b thursday.yaml")
    # The list of changes runs the books' examples, which the cache does not keep.
    opened = open_book if typed.words else load_afresh
    after = opened(typed.books)
    before = opened(against) if against else Engine(without_house_rule(after.book, typed.books))
    if not before.book.top("id"):
        top = after.book.top("id")
        raise InputError(f"no book lies under '{top}'; name one to compare it with, by --against BOOK")
    if typed.words and typed.solve:
        typed.print_solution(after, before)
    elif typed.words:
        typed.print(*typed.study(after, before))
    else:
        _list_changes(before, after, typed.output, typed.unfolded)


def _list_changes(before: Engine, after: Engine, output: str, in_full: bool) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        if (
            option.name not in ("books", "against", "output", "unfolded")
            and context.params[option.name or ""]
        ):
            raise click.UsageError(f"{option.opts[0]} needs a rule or a formula to compare; name one")
    with terminal.showing_progress():
        found = changes_between(before, after)
    if output == "json":
        print_json(found.to_json(all_routes=in_full))
    elif output == "csv":
        click.echo(changes_csv(found), nl=False)
    elif output == "markdown":
        click.echo("\n".join(changes_markdown(found, in_full=in_full)))
    else:
        click.echo("\n".join(changes_text(found, terminal.width(), in_full=in_full)))
    print_notes(found.notes)
