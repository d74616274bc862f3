"""What is known of a fight without sampling. It is all plain data."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from rulewright.simulate.tally import Ending

Shortfall = Literal["", "work", "memory", "hopeless", "stopped"]
"""Why more was not followed: a limit was reached, or plainly would have been, or the caller stopped it."""

Verdict = Literal["never", "sometimes", "always", "tied"]

ROUNDS_LEFT = ("fight", "rounds_left")
"""Stands for a field, in a situation that depends on how many more rounds may begin."""


class Settled(NamedTuple):
    """Each true chance is within `error_bound` of the one here, and is no lower but for rounding."""

    endings: Mapping[Ending, float]
    """Those that were come to: a side's win, `DRAW` and `UNFINISHED`."""
    rounds: Mapping[int, float]
    """By the round in which it ends, in order. As in a tally, an unfinished fight counts as ending in its last."""
    error_bound: float
    positions: int
    """How many were followed."""
    shortfall: Shortfall


class Values(NamedTuple):
    """The values that one fighter's field has in a situation."""

    who: str
    field: str
    values: Sequence[str]
    """In order, where they are numbers."""
    is_range: bool
    """They are numbers, and all that came up between the first and the last."""


class Situation(NamedTuple):
    """Positions in which best play leaves the policies' option for the same other one."""

    who: str
    subject: str
    """What a `choose` asks. Empty for an offer."""
    usual: str
    best: str
    """These two are as a player would answer."""
    when: Sequence[Values]
    """Only the fields that tell it from where the policies' option is right. Empty if it never is."""
    times: float
    """How often it comes up in a fight under the policies, on average."""
    gain: float
    """Its share of what best play adds to the chance of winning. Those of all situations add up to that."""
    usual_chance: float
    best_chance: float
    """Of winning from there on average, after each of the two options, with best play from then on."""
    share: float = 1.0
    """Of the times that `when` holds, those in which it is so. Below 1, something else tells too, such as a roll."""
    is_avoided: bool = False
    """Best play never comes to it, since it has left the policies earlier."""


class Use(NamedTuple):
    """How one maneuver, or one answer to a `choose`, is taken. The numbers are times in a fight, on average."""

    name: str
    """The maneuver or the answer. Empty for passing."""
    subject: str
    """What the `choose` asks. Empty for a maneuver."""
    verdict: Verdict
    """Whether it is the best when it can be taken. It is `tied` if something else is then always as good."""
    offered: float
    taken: float
    usual_verdict: Verdict
    usually_offered: float
    usually_taken: float
    """These three are under the policies."""


class BestPlay(NamedTuple):
    side: str
    best: Settled
    """Under the best play that was found."""
    at_most: float
    """No play wins more often than this."""
    usual: Settled
    """Under the book's policies."""
    situations: Sequence[Situation]
    """The few that gain most, greatest first."""
    uses: Sequence[Use]
