"""`rulewright lsp`"""

import click

from rulewright.base.extras import require


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Some editors always pass it.
def command() -> None:
    """Run the language server, for an editor to talk to.

    It speaks over standard input and output, and needs the 'lsp' extra.

    \b
    Examples:
      rulewright lsp
    """
    require("lsp", "the language server", "pygls")
    from rulewright.lsp.server import make_server

    make_server().start_io()
