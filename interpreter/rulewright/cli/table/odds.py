"""The odds of an option, in the middle of a fight."""

from rulewright.api.book import engine_of
from rulewright.api.fights.fight import Fight
from rulewright.api.questions import spread_of
from rulewright.cli import terminal
from rulewright.report.odds_report import odds_report
from rulewright.report.panels import report_text
from rulewright.report.study import Case, Study


def odds_lines(fight: Fight, answer: str, of: str | None, sample: int | None) -> list[str]:
    with terminal.showing_progress() as status:
        odds = fight.odds(answer, of=of, sample=sample, progress=status.step)
    spread = spread_of(engine_of(fight.encounter.book).book.program, odds)
    return list(
        report_text(odds_report(Study(answer, of or "what changes", [Case((), (spread,))])), terminal.pen())
    )
