"""`rulewright serve`"""

import sys
import threading
import webbrowser
from pathlib import Path

import click

from rulewright.base.extras import require
from rulewright.base.wording import printable
from rulewright.cli.options import books_option


@click.command("serve")
@books_option
@click.option(
    "--port", type=click.IntRange(0, 65535), help="By default 8420, or a free one if that is taken."
)
@click.option(
    "--open/--no-open", "opens", default=None, help="Open a browser; by default, when run in a terminal."
)
def command(books: tuple[str, ...], port: int | None, opens: bool | None) -> None:
    """Open the workbench in a browser.

    Roll, chart odds, write house rules and run fights. It answers only this computer, and touches only the
    books, encounters and fights in the current folder.

    \b
    Examples:
      rulewright serve
      rulewright serve -b thursday.yaml --port 9000
    """
    require("web", "the workbench", "starlette", "uvicorn")
    from rulewright.web.server import serve

    def ready(address: str) -> None:
        click.echo(printable(f"The workbench for {Path.cwd()} is at {address}"))
        click.echo("Press Ctrl+C to stop it.")
        if sys.stdout.isatty() if opens is None else opens:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(Path.cwd(), books, port, ready)
