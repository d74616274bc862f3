"""`rulewright new`"""

from pathlib import Path

import click

from rulewright.base.wording import printable
from rulewright.cli.starter import write_starter


@click.command("new")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--extends",
    "-b",
    "parents",
    multiple=True,
    metavar="BOOK",
    help="A bundled id or a path. Without one, the file is a small game of its own.",
)
def command(file: Path, parents: tuple[str, ...]) -> None:
    """Start a house rule, or a game, to edit.

    The file works as it is, and has an example. A file that exists is never overwritten.

    \b
    Examples:
      rulewright new thursday.yaml --extends d6-house
      rulewright new my-game.yaml
    """
    path, question = write_starter(file, parents)
    name = f'"{path}"' if any(char in str(path) for char in " '()&;") else str(path)
    lines = [
        f"Wrote {path}. Edit it, and try:",
        f"  rulewright roll -b {name} {question}",
        f"  rulewright {'compare' if parents else 'odds'} -b {name}{'' if parents else f' {question}'}",
        f"  rulewright lint {name}",
        f"  rulewright test {name}",
    ]
    click.echo("\n".join(map(printable, lines)))
