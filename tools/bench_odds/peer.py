"""The workloads for icepool: as its manual would write them, and in the fastest way that we found."""

import sys
from functools import cache, partial

import icepool
from icepool import Die, Vector, d6, d8, d10, d20

SYMBOL_POOL = [
    (3, "- S S SS SS A SA SA SA AA AA R"),
    (2, "- S S SS A A SA AA"),
    (2, "- - S SA AA A"),
    (2, "- F F FF FF T T FT FT TT TT D"),
    (2, "- F FF T T T TT FT"),
    (2, "- - F F T T"),
]


def counts(face):
    n = face.count
    return n("S") + n("R") - n("F") - n("D"), n("A") - n("T"), n("R"), n("D")


def symbols():
    parts = [n @ Die([Vector(counts(face)) for face in faces.split()]) for n, faces in SYMBOL_POOL]
    return sum(parts[1:], parts[0])


def symbols_tuned():
    """Packs the four counts into one number, and adds the dice with the fewest symbols first."""
    dice = []
    for at in (5, 2, 4, 1, 3, 0):
        n, faces = SYMBOL_POOL[at]
        dice += [Die([s * 1024 + a * 16 + r * 4 + d for s, a, r, d in map(counts, faces.split())])] * n
    total = sum(dice[1:], dice[0])
    return {((x + 512) >> 10, ((x + 512) >> 4 & 63) - 32, x >> 2 & 3, x & 3): q for x, q in total.items()}


BONUS = [(0, 0, 0), (3, 0, 1), (8, 0, 2), (12, 1, 0), (15, 1, 1), (20, 1, 2), (25, 2, 0), (30, 2, 1)]
WOUNDS = ["none", "stunned", "wounded", "incapacitated", "mortal", "killed"]


def bonus(margin):
    return next(((dice, pips) for top, dice, pips in BONUS if margin <= top), (2, 2))


def wound(excess):
    return WOUNDS[0 if excess < 0 else min(5, 1 + excess // 4)]


def shot():
    def attack(margin, location):
        if margin < 0:
            return "miss"
        dice, pips = bonus(margin)
        return ((5 + dice + (location == 1)) @ d6 + pips - (3 @ d6 + 2)).map(wound)

    return icepool.map(attack, 7 @ d6 + 1 - 5 @ d6, d6)


def shot_tuned():
    """Works out the hits on their own, then mixes the misses back in."""
    margin = 7 @ d6 + 1 - 5 @ d6
    extra = margin.truncate(min_outcome=0).map(bonus, star=False).map(lambda n, p: n @ d6 + p, star=True)
    wounds = (extra + (d6 == 1).if_else(d6, 0) + (5 @ d6 - 3 @ d6 - 2)).map(wound)
    return (margin >= 0).if_else(wounds, "miss")


def many(count):
    sys.setrecursionlimit(10_000)
    return count @ d6


def many_tuned(count):
    if count == 1:
        return d6
    half = many_tuned(count // 2)
    return half + half + d6 if count % 2 else half + half


def duel():
    damage = (d20 + 5 >= 15).if_else(d8 + 3, 0)

    def turn(first, second, whose):
        if first == 0 or second == 0:
            return first, second, whose
        if whose == 0:
            return damage.map(lambda x: (1, 0, 0) if x >= second else (first, second - x, 1))
        return damage.map(lambda x: (0, 1, 0) if x >= first else (first - x, second, 0))

    return Die([(30, 30, 0)]).map(turn, star=True, repeat="inf").map(lambda end: end[1] == 0, star=False)


def duel_tuned():
    """The two sides are independent: finds the hits that each needs, and races them."""
    hit = (d20 + 5 >= 15).simplify()
    first = icepool.map(lambda x, y: True if x else False if y else icepool.Reroll, hit, hit).simplify()
    needed = (d8 + 3).time_to_sum(30, 8).simplify()

    @cache
    def wins(mine, theirs, striking):
        if mine == 0 or theirs == 0:
            return mine == 0
        landed, taken = wins(mine - 1, theirs, False), wins(mine, theirs - 1, True)
        return (first.if_else(landed, taken) if striking else first.if_else(taken, landed)).simplify()

    return icepool.map(lambda mine, theirs: wins(mine, theirs, True), needed, needed)


@cache
def beaten(attacking, defending):
    pairs = min(attacking, defending)
    attack, defence = d6.pool(attacking).highest(pairs), d6.pool(defending).highest(pairs)
    return attack.sort_pair(">", defence).size().simplify()


def battle(armies):
    def exchange(a, d):
        if a == 0 or d == 0:
            return a, d
        return beaten(min(a, 3), min(d, 2)).map(lambda lost: (a - min(a, d, 2) + lost, d - lost))

    end, step = Die([(armies, armies)]), cache(exchange)
    while not all(0 in state for state in end):
        end = end.map(step, star=True)
    return end.map(lambda state: state[1] == 0, star=False)


def battle_tuned(armies):
    @cache
    def wins(a, d):
        if a == 0 or d == 0:
            return d == 0
        losses = beaten(min(a, 3), min(d, 2))
        return Die([wins(a - min(a, d, 2) + n, d - n) for n in losses], times=losses.quantities()).simplify()

    return wins(armies, armies)


WAYS = {
    "symbols": (symbols, symbols_tuned),
    "shot": (shot, shot_tuned),
    "100d6": (partial(many, 100), partial(many_tuned, 100)),
    "1000d6": (partial(many, 1000), partial(many_tuned, 1000)),
    "20d10kh5": (partial(d10.highest, 20, 5),) * 2,
    "100d10kh10": (partial(d10.highest, 100, 10),) * 2,
    "duel": (duel, duel_tuned),
    "battle-5": (partial(battle, 5), partial(battle_tuned, 5)),
    "battle-30": (partial(battle, 30), partial(battle_tuned, 30)),
}
