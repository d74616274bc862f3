"""The chances in bout.yaml and lunge.yaml, in fractions, by a calculation that shares nothing with the interpreter."""

from fractions import Fraction
from functools import cache

LUNGE = ((2, Fraction(1, 12)), (3, Fraction(1, 6)), (4, Fraction(1, 12)))
"""A blow is the chance of each harm that it may do."""


def jab(needed=3):
    return ((1, Fraction(7 - needed, 6)),)


JAB = jab()


@cache
def red_wins(red=4, blue=4, blows=(JAB,), reply=JAB):
    """With red to strike, and picking the best of its `blows` each time."""
    if red <= 0 or blue <= 0:
        return Fraction(red > 0)

    def with_blow(blow):
        miss, their_miss = (1 - sum(chance for _, chance in one) for one in (blow, reply))
        landed = sum(chance * after_red(red, blue - harm, blows, reply) for harm, chance in blow)
        hurt = sum(chance * red_wins(red - harm, blue, blows, reply) for harm, chance in reply)
        return (landed + miss * hurt) / (1 - miss * their_miss)

    return max(map(with_blow, blows))


def after_red(red, blue, blows=(JAB,), reply=JAB):
    """With blue to strike."""
    if blue <= 0:
        return Fraction(1)
    blow = (*reply, (0, 1 - sum(chance for _, chance in reply)))
    return sum(chance * red_wins(red - harm, blue, blows, reply) for harm, chance in blow)
