"""Reads a fight's commands: from a person, with completion and history, or from a script."""

import io
import sys
from collections.abc import Iterable, Iterator

import click

from rulewright.base.errors import RulewrightError
from rulewright.base.wording import printable
from rulewright.cli.prompt.commands import Prompt


def converse(prompt: Prompt) -> bool:
    """False if a script held a line that could not be obeyed."""
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    fine = True
    for line in _typed(prompt) if interactive else _scripted():
        try:
            prompt.obey(line)
        except RulewrightError as error:
            click.echo(str(error) if error.diagnostics else f"error: {error}", err=True)
            fine = interactive
        except KeyboardInterrupt:
            if not interactive:
                raise
            click.echo("stopped", err=True)
        if prompt.is_done:
            break
    return fine


def _scripted() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    for typed in sys.stdin:
        line = typed.strip().lstrip("\ufeff")
        if line and not line.startswith("#"):
            click.echo(printable(f"> {line}"))
            yield line


def _typed(prompt: Prompt) -> Iterable[str]:
    from prompt_toolkit import PromptSession

    from rulewright.cli.prompt.completion import FightCompleter, history

    session: PromptSession[str] = PromptSession(
        history=history(), completer=FightCompleter(prompt), complete_while_typing=False
    )
    while True:
        try:
            start, prompt.to_mend = prompt.to_mend, ""
            line = session.prompt("> ", default=start).strip()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        question = prompt.fight.pending
        if question and question.dice:
            yield line or f"{question.suggestion} all"
        elif line or question:
            yield line or (question.suggestion if question else "")
