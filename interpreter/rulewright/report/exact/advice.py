"""Best play in a GM's words: where it leaves the policies, and what each maneuver is worth."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.base.wording import listed
from rulewright.play.answers import PASS, TypedAnswer
from rulewright.play.option_words import Picked, option_text, title_of
from rulewright.program.maneuvers import Maneuver
from rulewright.report.figures import percent
from rulewright.simulate.exact.results import ROUNDS_LEFT, BestPlay, Situation, Use, Values
from rulewright.values.words import capitalised, fighter_words, name_words

_UNSAID = ("no", "none")
_NEARLY_ALL = 0.99


class Hint(NamedTuple):
    situation: Situation
    when: str
    """Empty if it holds whenever the choice comes up."""
    best: str
    usual: str

    def __str__(self) -> str:
        found = self.situation
        asked = f", asked about {subject_words(found.subject)}," if found.subject else ""
        advice = f"{fighter_words(found.who)}{asked} should choose '{self.best}', not '{self.usual}'"
        if found.share < _NEARLY_ALL:
            advice += (
                f", {percent(found.share, 0)} of the time: it also hangs on something else, such as a roll"
            )
        return (
            f"{f'When {self.when}, {advice}' if self.when else capitalised(advice)}."
            f" From there that wins {percent(found.best_chance, 1)} against {percent(found.usual_chance, 1)}."
            f" It comes up {times_text(found.times)} times a fight, and is worth {_two_digits(found.gain * 100)} points."
            + " Best play has left the policies before this, and so never comes to it."
            * found.is_avoided
        )


class Worth(NamedTuple):
    use: Use
    title: str


@dataclass(frozen=True)
class Advice:
    side: str
    at_most: float
    hints: Sequence[Hint] = ()
    worths: Sequence[Worth] = ()
    never_offered: Mapping[str, str] | None = None
    """The titles of the maneuvers that the side never had to decide on, by name."""
    not_tried: Sequence[str] = ()
    """As `maneuver.input`: those with no `from`, which kept their defaults."""
    notes: Sequence[str] = ()
    """On the rolls that it has to guess at."""

    def caveats(self) -> Iterator[str]:
        yield from self.notes
        if self.not_tried:
            yield (
                f"Best play tried no other values for {listed(self.not_tried)}."
                " An input with no 'from' list keeps its default; give it one to have its values weighed."
            )


def times_text(times: float) -> str:
    return "0" if not times else "<0.01" if times < 0.005 else f"{times:.2f}"


def _two_digits(number: float) -> str:
    return f"{number:.1f}" if number >= 1 else f"{number:.2f}" if number >= 0.005 else "under 0.01"


def subject_words(subject: str) -> str:
    rule, _, step = subject.removeprefix("previous.").rpartition(".")
    return f"the {name_words(step)} of {name_words(rule)}" if rule else name_words(step)


def hints_of(found: BestPlay, maneuvers: Mapping[str, Maneuver]) -> list[Hint]:
    def words(one: Situation, label: str, other: str) -> str:
        return name_words(label) if one.subject else _option_words(maneuvers, label, other)

    return [
        Hint(one, _when(one.when), words(one, one.best, one.usual), words(one, one.usual, one.best))
        for one in found.situations
    ]


def worths_of(found: BestPlay, maneuvers: Mapping[str, Maneuver]) -> list[Worth]:
    def title(use: Use) -> str:
        if use.subject:
            return f"{capitalised(subject_words(use.subject))}: {name_words(use.name)}"
        return title_of(maneuvers[use.name]) if use.name in maneuvers else capitalised(use.name or PASS)

    return [Worth(use, title(use)) for use in sorted(found.uses, key=lambda use: (use.subject, not use.name))]


def _option_words(maneuvers: Mapping[str, Maneuver], label: str, other: str) -> str:
    """A `no` or a `none` is said only where the `other` option differs in it."""
    answer, rival = TypedAnswer.read(label), TypedAnswer.read(other)
    if (maneuver := maneuvers.get(answer.maneuver)) is None:
        return capitalised(name_words(label))
    inputs = maneuver.rule.inputs
    contrast = rival.named if rival.maneuver == answer.maneuver else {}
    picked = [
        Picked(name, text, inputs[name].type)
        for name, text in answer.named.items()
        if name in inputs and (text not in _UNSAID or contrast.get(name, text) != text)
    ]
    return option_text(maneuver, picked)


def _when(tests: Sequence[Values]) -> str:
    return listed(map(_clause, tests))


def _clause(test: Values) -> str:
    owner = "the fight" if test.who == "fight" else fighter_words(test.who)
    values = [name_words(value) or "none" for value in test.values]
    shown = f"{values[0]} to {values[-1]}" if test.is_range and values[2:] else listed(values, "or")
    if (test.who, test.field) == ROUNDS_LEFT:
        return f"the limit of rounds is {shown} away"
    return f"{owner}'s {name_words(test.field.replace('.', ' '))} is {shown}"
