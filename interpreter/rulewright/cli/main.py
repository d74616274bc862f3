"""The `rulewright` command. Each subcommand is a module of this package, imported only when it is needed."""

import gc
import os
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from rulewright.base import keeping
from rulewright.base.advice import COMMAND_LINE, advising
from rulewright.base.errors import RulewrightError, reason_of
from rulewright.cli.cache import kept_tables

COMMANDS = (
    "roll",
    "odds",
    "compare",
    "fight",
    "party",
    "simulate",
    "serve",
    "site",
    "handbook",
    "show",
    "books",
    "new",
    "lint",
    "test",
    "explain",
    "import",
    "schema",
    "lsp",
)

_COULD_NOT = 2
_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"rulewright.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with advising(COMMAND_LINE):
                return super().invoke(ctx)
        except RulewrightError as error:
            click.echo(str(error) if error.diagnostics else f"error: {error}", err=True)
            ctx.exit(_COULD_NOT)
        except (KeyboardInterrupt, click.Abort):
            click.echo("\nstopped", err=True)
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            # The reader has seen enough. Python would complain when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except OSError as error:
            file = f": {error.filename}" if error.filename else ""
            click.echo(f"error: {reason_of(error)}{file}", err=True)
            ctx.exit(_COULD_NOT)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="rulewright")
def main() -> None:
    """Tabletop combat rules kept as data.

    \b
    Examples:
      rulewright roll 4d6kh3
      rulewright books
      rulewright new thursday.yaml --extends d6-house
    """


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    # filelock turns to another kind of lock on such a disk, and the user need do nothing.
    warnings.filterwarnings("ignore", "flock not supported")
    # A book is many small objects and no garbage. Python need not search them often, nor at all on its way out.
    gc.set_threshold(1_000_000)
    keeping.kept_tables = kept_tables
    try:
        _with_room()
    finally:
        gc.freeze()


def _with_room() -> None:
    main(prog_name="rulewright", windows_expand_args=False)


# Python keeps its frames in small blocks, and asks the system for one whenever a call crosses the end of the last,
# which doubles the time of some deep work. A frame this large gets a block with room for all the calls within it.
_with_room.__code__ = _with_room.__code__.replace(co_stacksize=66_000)
