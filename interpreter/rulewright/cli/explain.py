"""`rulewright explain`"""

import re
import textwrap

import click

from rulewright.base.errors import InputError
from rulewright.base.wording import suggest
from rulewright.lints.codes import all_codes


@click.command("explain")
@click.argument("name", required=False, metavar="[CODE]")
def command(name: str | None) -> None:
    """Say what a finding's code means, or list all the codes.

    \b
    Examples:
      rulewright explain row-gap
      rulewright explain
    """
    codes = all_codes()
    if name is None:
        width = max(map(len, codes))
        for code in codes.values():
            click.echo(f"{code.name:<{width}}  {code.severities[0]:<7}  {code.summary}")
        return
    # The code may be pasted just as a finding shows it.
    name = re.sub(r"^(error|warning)?\[|\]:?$", "", name.strip().lower())
    if name not in codes:
        hint = suggest(name, codes, "'rulewright explain' lists them")
        raise InputError(f"there is no code '{name}'; {hint}")
    code = codes[name]
    click.echo(f"{name} ({' or '.join(code.severities)}): {code.summary}\n\n{textwrap.fill(code.help, 100)}")
    if code.files or not code.command.startswith("lint"):
        click.echo(f"\nFor example, 'rulewright {code.command}' reports it{' here:' if code.files else '.'}")
    for file, text in code.files.items():
        click.echo(textwrap.indent(f"\n# {file}\n{text.rstrip()}", "    "))
    if "warning" in code.severities:
        click.echo(f"\nWhere it is meant, write on its line or the one above: # rulewright: ignore {name}")
