"""The highest or lowest few dice of a throw, worked out face by face from the best down."""

from collections.abc import Mapping
from math import comb
from typing import Any

from rulewright.odds.costs import weight_cost
from rulewright.odds.sums import power, unpacked, weights_from, width_for
from rulewright.odds.work import Spread, Weights, Work

_MOST_PACKED = 100_000_000
"""Bytes that are shifted and added in all. Beyond that, the states of `best_dice` are cheaper."""


def sum_of_best(work: Work, die: Spread, count: int, keep: int, top: bool) -> Spread | None:
    """By the face of the worst die that is kept, and how many beat it. None where it would not be quick."""
    keep, sign = min(keep, count), 1 if top else -1
    faces = sorted([(face * sign, weight) for face, weight in die.weights.items()])
    if keep == count or len(faces) > 32 or sum(die.weights.values()) < die.total:
        return None
    total, low, dropped = die.total**count, faces[0][0], count - keep
    width, size = width_for(total.bit_length()), (faces[-1][0] - low) * keep + 1
    moved = len(faces) ** 2 * keep * size * width // 4
    if moved > _MOST_PACKED:
        return None
    work.hold(size, total.bit_length())
    work.spend(
        size + len(faces) ** 2 * keep + moved // 200 + len(faces) * keep * weight_cost(width * 8, width * 8)
    )
    choices = [(comb(rest - 1, dropped), comb(count, rest)) for rest in range(dropped + 1, count + 1)]
    packed = worse = 0
    for at, (face, weight) in enumerate(faces):
        better = [((other - face) * width * 8, ways) for other, ways in faces[at + 1 :]]
        # `settled` weighs the throws of ever more dice in which none is better, and at most `dropped` are worse.
        settled, too_many = (weight + worse) ** dropped, worse ** (dropped + 1)
        sums = 0
        for too_many_ways, rest_ways in choices:
            settled = (weight + worse) * settled - too_many_ways * too_many
            too_many *= weight
            before, sums = sums, rest_ways * settled
            for shift, ways in better if before else ():
                sums += (before if ways == 1 else before * ways) << shift
        packed += sums << (face - low) * keep * width * 8
        worse += weight
    return Spread(weights_from(unpacked(packed, size, width), low * keep * sign, sign), total)


def list_of_best(work: Work, die: Spread, count: int, keep: int, top: bool) -> Spread:
    """The best `keep` of `count` dice, lowest first. No two ways give the same list, so none need be merged."""
    keep, total, worse = min(keep, count), die.total**count, die.total
    size = comb(len(die.weights) + keep - 1, min(keep, 64, len(die.weights) - 1))
    work.hold(size * (1 + keep // 16), total.bit_length())
    cost = weight_cost(total.bit_length(), total.bit_length() // 4) + keep // 16
    # By the number of dice placed so far, all of them on better faces than the one at hand.
    placed: list[list[tuple[tuple[int, ...], int]]] = [[((), 1)], *([] for _ in range(keep - 1))]
    lists: Weights = {}
    for face, weight in sorted(die.weights.items(), reverse=top):
        worse -= weight
        for used in reversed(range(keep)):
            if states := placed[used]:
                left, wanted = count - used, keep - used
                work.spend((4 + len(states)) * (1 + (wanted if worse else 0)) * 2 * cost)
                ending = (weight + worse) ** left
                for shown in range(wanted if worse else 0):
                    factor, dice = comb(left, shown) * weight**shown, (face,) * shown
                    ending -= factor * worse ** (left - shown)
                    for kept, ways in states if shown else ():
                        placed[used + shown].append((dice + kept if top else kept + dice, ways * factor))
                dice = (face,) * wanted
                for kept, ways in states:
                    lists[dice + kept if top else kept + dice] = ways * ending
    return Spread(lists, total)


def best_dice(
    work: Work, die: Spread, scores: Mapping[int, int], count: int, keep: int, *, top: bool, summed: bool
) -> Spread:
    """Weighs pairs: the best `keep` of `count` dice (best first, or their sum), and the score of all the dice."""
    keep, total = min(keep, count), die.total**count
    is_cut = sum(die.weights.values()) < die.total
    faces = sorted(die.weights, reverse=top)
    if not (summed or is_cut):
        work.hold(comb(len(faces) + keep - 1, min(keep, 64, len(faces) - 1)) * (1 + keep // 16))
    cost = 2 * weight_cost(total.bit_length(), total.bit_length() // 4) + (0 if summed else keep // 16)
    # By the number of dice placed so far, all of them on better faces than the one at hand.
    placed: list[Weights] = [{(0 if summed else (), 0): 1}, *({} for _ in range(keep - 1))]
    closed: Weights = {}
    worse: Weights = {}
    for face in faces:
        worse[scores[face]] = worse.get(scores[face], 0) + die.weights[face]
    for face in faces:
        weight, score = die.weights[face], scores[face]
        one: Any = face if summed else (face,)
        this_or_worse, worse = worse, {**worse, score: worse[score] - weight}
        if not worse[score]:
            del worse[score]
        for used in reversed(range(keep)):
            states, left, wanted = placed[used], count - used, keep - used
            if is_cut and used:
                rest = sum(this_or_worse.values()) ** left
                least = (total >> work.precision + 16) // rest
                states = placed[used] = {state: ways for state, ways in states.items() if ways > least}
            if not states:
                continue
            endings = _endings(work, this_or_worse, worse, weight, score, left, wanted)
            work.spend(len(states) * (len(endings) + (wanted if worse else 0)) * cost)
            for more, factor in endings.items():
                _extend(closed, states, one * wanted, more, factor)
                work.hold(len(closed), total.bit_length())
            for shown in range(1, wanted if worse else 0):
                factor = comb(left, shown) * weight**shown
                _extend(placed[used + shown], states, one * shown, score * shown, factor)
        work.hold(sum(map(len, placed)), total.bit_length())
    return Spread(closed, total)


def _extend(target: Weights, states: Weights, dice: Any, more: int, factor: int) -> None:
    for (kept, score), ways in states.items():
        state = kept + dice, score + more
        target[state] = target.get(state, 0) + ways * factor


def _endings(
    work: Work, this_or_worse: Weights, worse: Weights, weight: int, score: int, left: int, wanted: int
) -> Weights:
    """The scores of `left` dice, of which at least `wanted` show this face and none shows a better."""
    if wanted == left:
        return {score * left: weight**left}
    endings = dict(power(work, this_or_worse, left))
    for shown in range(wanted):
        factor = comb(left, shown) * weight**shown
        others = power(work, worse, left - shown)
        work.spend(len(others) + 4)
        for value, ways in others.items():
            endings[value + score * shown] -= ways * factor
    return {value: ways for value, ways in endings.items() if ways}


def best_of_both(work: Work, left: Spread, right: Spread, keep: int, top: bool) -> Spread:
    """Joins what `best_dice` gives for two kinds of dice."""
    work.spend(len(left.weights) * len(right.weights) * (4 + keep // 4))
    joined: Weights = {}
    for (dice, score), ways in left.weights.items():
        for (others, more), factor in right.weights.items():
            state = tuple(sorted(dice + others, reverse=top)[:keep]), score + more
            joined[state] = joined.get(state, 0) + ways * factor
        work.hold(len(joined))
    return Spread(joined, left.total * right.total)
