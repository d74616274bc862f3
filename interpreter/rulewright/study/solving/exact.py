"""A fight's chance as a search reads it, where that is worked out and not sampled."""

import gc
from fractions import Fraction

from rulewright.report.exact.answers import Answer
from rulewright.report.exact.balance import ExactBalance
from rulewright.report.solving.solution import Aim, Solved
from rulewright.study.exact.solving import Solving
from rulewright.study.scenarios import Scene
from rulewright.study.solving.endings import Goal
from rulewright.study.solving.gauges import Reading
from rulewright.study.solving.searches import nearest_in_table

_MANY_POSITIONS = 2_000


def worked_out(scene: Scene, best: str | None) -> Answer:
    solving = Solving(scene, best)
    solving.work()
    answer = solving.answer()
    # Only one fight's positions may be held at a time.
    del solving
    if answer.settled.positions > _MANY_POSITIONS:
        gc.collect()
    return answer


def reading_of(answer: Answer, goal: Goal) -> Reading:
    """What was not followed may all go either way. The chance is that which is sure, as in an exact answer's JSON."""
    hits, whole = map(Fraction, goal.parts({one: answer.chance(one).low for one in answer.settled.endings}))
    rest = Fraction(answer.error_bound)
    whole = whole + rest if goal.is_even else Fraction(1)
    low, high = (min(hits / whole, Fraction(1)), min((hits + rest) / whole, Fraction(1))) if whole else (0, 1)
    return Reading(
        Fraction(low + high) / 2 if answer.is_settled else Fraction(low), (Fraction(low), Fraction(high))
    )


def nearest_worked_out(balance: ExactBalance, goal: Goal) -> Solved | None:
    """The row of a table that comes nearest. None if the table was not finished."""
    if not balance.is_whole:
        return None
    aim = Aim(list(balance.varied)[-1], goal.chance, goal.subject, is_even=goal.is_even)
    cells = {cell.values: [reading_of(one, goal) for one in cell.answers] for cell in balance.cells}
    return nearest_in_table(aim, balance.varied, balance.books, cells)
