"""`rulewright lint`"""

import click

import rulewright
from rulewright.base.wording import counted
from rulewright.cli.options import format_option, print_json


@click.command("lint")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@format_option("text", "json")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def command(paths: tuple[str, ...], output: str, strict: bool) -> None:
    """Check books for mistakes.

    \b
    Examples:
      rulewright lint thursday.yaml
      rulewright lint --strict --format json d6-house thursday.yaml
    """
    found = rulewright.lint(*paths)
    errors = sum(diagnostic.severity == "error" for diagnostic in found)
    if output == "json":
        print_json({"diagnostics": [diagnostic.to_json() for diagnostic in found]})
    else:
        for diagnostic in found:
            click.echo(str(diagnostic))
        click.echo(f"{counted(errors, 'error')}, {counted(len(found) - errors, 'warning')}", err=True)
    if errors or (strict and found):
        click.get_current_context().exit(1)
