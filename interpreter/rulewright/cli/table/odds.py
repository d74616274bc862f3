"""The odds of an option, in the middle of a fight."""

from rulewright.api.fights.fight import Fight
from rulewright.api.fights.option_study import option_study
from rulewright.cli import terminal
from rulewright.report.odds_report import odds_report
from rulewright.report.panels import report_text


def odds_lines(fight: Fight, answer: str, of: str | None, sample: int | None) -> list[str]:
    with terminal.showing_progress() as status:
        study = option_study(fight, answer, of, sample, status.step)
    return list(report_text(odds_report(study), terminal.pen()))
