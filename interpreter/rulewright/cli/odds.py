"""`rulewright odds`"""

from dataclasses import replace
from typing import Any

import click

from rulewright.ask.odds import type_of
from rulewright.cli.odds_options import Typed, odds_options
from rulewright.cli.options import FORMULAS_MAY_START_WITH_MINUS, open_book
from rulewright.values.types import POOL


@click.command("odds", context_settings=FORMULAS_MAY_START_WITH_MINUS)
@odds_options
def command(**options: Any) -> None:
    """Work out the exact odds of a rule or a formula.

    \b
    Examples:
      rulewright odds 4d6kh3
      rulewright odds -b d6-house attack skill=5D+1 difficulty=15 damage=5D strength=3D --of injury
      rulewright odds -b d6-house check --of success --vary skill=2D..8D --vary difficulty=5..30:5
      rulewright odds -b d6-house check skill=4D --of success --solve difficulty --chance 65%
      rulewright odds "2d20kh1 + 5" --at-least --chart advantage.svg
    """
    typed = Typed(**options)
    if typed.solve:
        typed.print_solution(open_book(typed.books))
        return
    answer, study = typed.study(open_book(typed.books))
    if not (typed.vary or typed.of or typed.words[1:]) and type_of(answer) == POOL:
        what = next(iter(answer)) if len(answer) == 1 else typed.words[0]
        note = f'This is a pool, not yet thrown; to throw it, ask for "roll({what})".'
        study = replace(study, notes=(note,))
    typed.print(answer, study)
