"""`rulewright party`"""

from pathlib import Path

import click

from rulewright.base.wording import listed, printable
from rulewright.cli.encounters import open_party
from rulewright.cli.options import FILE, books_option, format_option, print_json, print_notes
from rulewright.cli.terminal import story_width, width
from rulewright.play.resting import rests_of
from rulewright.report.fight_events import story_lines
from rulewright.report.party import party_lines, update_lines
from rulewright.values.words import capitalised, name_words


@click.command("party")
@click.argument("file", type=FILE)
@books_option
@click.option(
    "--do", "maneuvers", multiple=True, metavar="MANEUVER", help="Each who can makes it, such as a rest."
)
@click.option("--only", multiple=True, metavar="MEMBER", help="With --do: just these members.")
@click.option("--seed", type=int, help="With --do: repeat the dice that this seed gave.")
@format_option("text", "json")
def command(
    file: Path,
    books: tuple[str, ...],
    maneuvers: tuple[str, ...],
    only: tuple[str, ...],
    seed: int | None,
    output: str,
) -> None:
    """Show a party, or have it rest between fights.

    \b
    A party file is YAML, and yours to edit:
      format: 1
      party: The company
      books: [d20]
      members:
        Ann: {from: warrior, max_hp: 28}
        Bo: priest

    \b
    Examples:
      rulewright party company.yaml
      rulewright fight barrow-door --party company.yaml
      rulewright party company.yaml --do long_rest
    """
    if not maneuvers and (only or seed is not None):
        raise click.UsageError("--only and --seed go with --do")
    party = open_party(file, books)
    print_notes([*party.book.notes, *(f"{found.message}; {found.hint}" for found in party.alone.warnings)])
    who = [name.strip() for typed in only for name in typed.split(",")]
    update = party.do(maneuvers, who or None, seed) if maneuvers else None
    if output == "json":
        print_json(party.to_json() | (update.to_json() if update else {}))
        return
    if update:
        click.echo(printable(f"{capitalised(name_words(listed(maneuvers)))} (seed {update.seed})"))
        lines = story_lines(update.events, story_width())
        lines += update_lines(party.values_of(update.changes), update.notes, party.file.source.name, width())
        click.echo("\n".join([*lines, ""]))
    click.echo("\n".join(party_lines(party.file.title, party.glances(), width())))
    if not update and (rests := rests_of(party.book.book)):
        click.echo("\n" + printable(f"Between fights, --do takes {listed(rests, 'or')}."))
