"""`rulewright simulate --exact`"""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from rulewright.base.wording import printable
from rulewright.cli import terminal
from rulewright.cli.reports import print_report
from rulewright.report.exact.data import exact_csv, exact_json
from rulewright.report.exact.tables import exact_report
from rulewright.study.exact.balancing import ExactStudy
from rulewright.study.solving.endings import Goal
from rulewright.study.solving.exact import nearest_worked_out


def answer(
    study: ExactStudy, output: str, chart: Path | None, sampling: Sequence[str], goal: Goal | None
) -> bool:
    """False if Ctrl-C stopped it. `sampling` has the words that ask the same without `--exact`."""
    with suppress(KeyboardInterrupt), terminal.showing_progress() as status:
        status.follow(study)
        study.work()
    if (balance := study.balance()) is None:
        raise KeyboardInterrupt
    caveats = [*balance.caveats(), *filter(None, [balance.shortfall()])]
    nearest = goal and nearest_worked_out(balance, goal)
    report, as_csv = partial(exact_report, balance, is_aimed=bool(nearest)), partial(exact_csv, balance)
    as_json = partial(exact_json, balance)
    print_report(report, as_json, as_csv, caveats, output, chart, nearest)
    if not balance.is_settled:
        how = ", by the policies alone" if balance.answers[-1].advice else ""
        offer = f"Sampling can estimate it{how}:\n  {printable(shlex.join(['rulewright', 'simulate', *sampling]))}"
        click.echo(offer, err=output != "text")
    return balance.is_whole
