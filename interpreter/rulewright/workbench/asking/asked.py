"""The question that a maneuver stops at when it is rolled on its own."""

from typing import Any

from rulewright.ask.engine import Engine
from rulewright.fight import prospects
from rulewright.fight.questions import Question
from rulewright.play.answers import labelled
from rulewright.play.runner import Offering
from rulewright.play.stepping import StepRunner
from rulewright.play.things import Thing
from rulewright.play.throwers import thrower_of
from rulewright.workbench.asking.dice import asking_json
from rulewright.workbench.glances import Glances


def asked_json(engine: Engine, runner: StepRunner, question: Question) -> dict[str, Any]:
    asked, glances, prices = runner.question, Glances(runner, engine), {}
    if isinstance(asked, Offering):
        for one in (one for move in asked.moves for one in labelled(runner, asked, move)):
            prices[str(one)] = prospects.price(prospects.payments(runner, one.move, one.arguments))
        purses = (purse for move in asked.moves for purse in prospects.purses(runner, asked, move))
        held = list(dict.fromkeys(purse for purse in purses if isinstance(purse[0], Thing)))
        rolled = [purse for purse in held if asked.event is None and glances.comes_from_a_roll(purse[1])]
        left = glances.left_in(rolled or held, asked.actor)
    else:
        chooser = runner.cast.get(question.who) or thrower_of(runner)
        left = glances.stocks(chooser) if chooser else []
    options = [
        {
            "answer": one.answer,
            "text": one.text,
            "doc": one.doc,
            "price": prices.get(one.answer, ""),
            "is_suggested": one.answer == question.suggestion,
        }
        for one in sorted(question.options, key=lambda one: one.answer != question.suggestion)
    ]
    return {
        "text": question.text,
        "so_far": question.so_far,
        "options": options,
        "left": left,
        **asking_json(question),
    }
