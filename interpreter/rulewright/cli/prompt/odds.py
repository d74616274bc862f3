"""The odds of an option, in the middle of a fight."""

from rulewright.cli import terminal
from rulewright.fight.live import LiveFight
from rulewright.report.odds_report import odds_report
from rulewright.report.panels import report_text
from rulewright.study.requests import option_study


def odds_lines(fight: LiveFight, answer: str, of: str | None, sample: int | None) -> list[str]:
    with terminal.showing_progress() as status:
        study = option_study(fight, answer, of, sample, status.step)
    return list(report_text(odds_report(study), terminal.pen()))
