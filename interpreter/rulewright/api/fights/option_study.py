"""The odds of an option in the middle of a fight, as the prompt and the workbench both lay them out."""

from rulewright.api.book import engine_of
from rulewright.api.fights.fight import Fight
from rulewright.api.questions import OnProgress, spread_of
from rulewright.report.study import Case, Study


def option_study(
    fight: Fight, answer: str, of: str | None, sample: int | None, progress: OnProgress
) -> Study:
    odds = fight.odds(answer, of=of, sample=sample, progress=progress)
    spread = spread_of(engine_of(fight.encounter.book).book.program, odds)
    return Study(answer, of or "what changes", [Case((), (spread,))])
