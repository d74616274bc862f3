"""`rulewright odds`"""

from dataclasses import replace
from typing import Any

import click

from rulewright.cli.odds_options import Typed, odds_options
from rulewright.cli.options import FORMULAS_MAY_START_WITH_MINUS, open_book
from rulewright.cli.terminal import showing_progress
from rulewright.study.requests import study_of
from rulewright.study.varying import study_under, table_of


@click.command("odds", context_settings=FORMULAS_MAY_START_WITH_MINUS)
@odds_options
def command(**options: Any) -> None:
    """Work out the exact odds of a rule or a formula.

    \b
    Examples:
      rulewright odds 4d6kh3
      rulewright odds -b d6-house attack skill=5D+1 difficulty=15 damage=5D strength=3D --of injury
      rulewright odds -b d6-house check --of success --vary skill=2D..8D --vary difficulty=5..30:5
      rulewright odds "2d20kh1 + 5" --at-least --chart advantage.svg
    """
    typed = Typed(**options)
    book = open_book(typed.books)
    with showing_progress() as status:
        question = typed.question(status, book)
        if typed.vary:
            table = table_of(book, None, question, typed.varied, status.cell)
            study, as_json = study_under(table), table.to_json
        else:
            odds, study = study_of(book, question)
            as_json = odds.to_json
            if odds.type == "pool" and not typed.of and question.what.strip()[:1].isdigit():
                hint = f'This is a pool, not yet thrown; to throw it, ask for "roll({question.what})".'
                study = replace(study, notes=(hint,))
    typed.print(study, as_json)
