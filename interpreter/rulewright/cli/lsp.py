"""`rulewright lsp`"""

from importlib.util import find_spec

import click

from rulewright.base.errors import RulewrightError


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors always pass it.
def command() -> None:
    """Run the language server, for an editor to talk to.

    It speaks over standard input and output, and needs the 'lsp' extra.

    \b
    Examples:
      rulewright lsp
    """
    if find_spec("pygls") is None:
        raise RulewrightError("the language server is not installed; run: pip install 'rulewright[lsp]'")
    from rulewright.lsp.server import make_server

    make_server().start_io()
