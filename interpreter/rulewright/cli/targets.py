"""What `lint` and `test` share: the files and folders that they are given."""

from collections.abc import Sequence

import click

from rulewright.base.wording import printable
from rulewright.book.shelf import Shelf
from rulewright.cli.options import together
from rulewright.verify.targets import Targets, find_targets

target_options = together(
    click.option("--exclude", multiple=True, metavar="PATTERN", help="Leave out these files or folders."),
    click.option("--allow-none", is_flag=True, help="Succeed even if there is nothing to check."),
)


def targets_in(paths: Sequence[str], shelf: Shelf, exclude: Sequence[str]) -> Targets:
    targets = find_targets(paths, shelf, exclude)
    for name, reason in targets.skipped.items():
        click.echo(printable(f"skipped {name}: {reason}"), err=True)
    for name in targets.doubtful:
        click.echo(
            printable(f"note: if {name} is another tool's file, leave it out with --exclude"), err=True
        )
    return targets


def excluded_hint(exclude: Sequence[str]) -> str:
    return "see whether --exclude leaves out too much" if exclude else ""
