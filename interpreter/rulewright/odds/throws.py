"""Works out just what is read from a thrown pool."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import compress, product
from math import prod
from typing import Any, NamedTuple

from rulewright.odds.ranks import best_dice, best_of_both, list_of_best, sum_of_best
from rulewright.odds.states import merged
from rulewright.odds.sums import sum_of_dice, trimmed_sum
from rulewright.odds.work import Spread, Weights, Work
from rulewright.roll.sources import too_many_dice
from rulewright.values.dice import Die, Face, Pool, Roll

Score = Callable[[Face], int]
"""What one die adds to a count or a sum, given all that it shows, explosions included."""


class Best(NamedTuple):
    """Asks for the highest or lowest dice: as a rising list, or their sum."""

    keep: int
    top: bool
    summed: bool


def dice_of(work: Work, pool: Pool) -> tuple[tuple[Die, int], ...]:
    if len(pool.dice) == 1 and 0 < pool.dice[0][1] <= work.limits.dice:
        return pool.dice
    dice = tuple([kind for kind in pool.dice if kind[1] > 0])
    if sum([count for _, count in dice]) > work.limits.dice:
        raise too_many_dice(work.limits)
    return dice


def one_die(work: Work, die: Die) -> Spread:
    work.hold(len(die.faces))
    work.spend(len(die.faces))
    sides = len(die.faces)
    if not die.explodes:
        if len(ways := dict.fromkeys(die.faces, 1)) == sides:
            return Spread(ways, sides)
        ways = dict.fromkeys(die.faces, 0)
        for face in die.faces:
            ways[face] += 1
        return Spread(ways, sides)
    stops = Counter(face for at, face in enumerate(die.faces) if at not in die.explodes)
    goes_on = Counter(die.faces[at] for at in sorted(die.explodes))
    if not any(goes_on):
        # Rerolls add nothing, so no tail needs cutting.
        return Spread(stops, stops.total())
    work.cut = True
    throws = 1
    while len(die.explodes) ** throws << work.precision > sides**throws:
        throws += 1
        work.spend(throws // 8)
    shown: Weights = {}
    chains: Weights = {() if die.symbols else 0: 1}
    for later in reversed(range(throws)):
        work.spend(len(chains) * (len(stops) + len(goes_on)) * (2 + throws // 50))
        _throw_again(shown, chains, stops, sides**later)
        chains = _throw_again({}, chains, goes_on, 1)
        work.hold(len(shown), throws * sides.bit_length())
    return Spread(shown, sides**throws)


def _throw_again(shown: Weights, chains: Weights, faces: Weights, factor: int) -> Weights:
    for before, ways in chains.items():
        for face, weight in faces.items():
            after = before + face if isinstance(face, int) else tuple(sorted(before + face))
            shown[after] = shown.get(after, 0) + ways * weight * factor
    return shown


def _number_on(face: Face) -> int:
    return face if isinstance(face, int) else 0


def totals(work: Work, dice: tuple[tuple[Die, int], ...]) -> Spread:
    if any(die.symbols or die.explodes for die, _ in dice):
        return read(work, dice, [_number_on], [0], None)
    return added_up(work, [(work.solved(one_die, die), count) for die, count in dice])


def read(
    work: Work,
    dice: Sequence[tuple[Die, int]],
    scores: Sequence[Score],
    flats: Sequence[int],
    best: Best | None,
) -> Spread:
    """Weighs tuples of each score plus its flat part, and then the best dice. One thing alone is no tuple."""
    return read_each(work, dice, [scores] * len(dice), flats, best)


def read_each(
    work: Work,
    dice: Sequence[tuple[Die, int]],
    scores: Sequence[Sequence[Score]],
    flats: Sequence[int],
    best: Best | None,
) -> Spread:
    """Like `read`, where each kind of die has its own way to each score."""
    spreads = [(work.solved(one_die, die), count) for die, count in dice]
    if best and best.keep > 0 and not flats and len(dice) == 1 and not dice[0][0].symbols:
        if not (best.summed or dice[0][0].explodes):
            return list_of_best(work, *spreads[0], best.keep, best.top)
        if best.summed and (quick := sum_of_best(work, *spreads[0], best.keep, best.top)):
            return quick
    code = _Code(work, spreads, scores, flats)
    scored = [
        (_scored(spread, codes), count) for (spread, count), codes in zip(spreads, code.faces, strict=True)
    ]
    if best is None:
        weights, total = added_up(work, scored)
        return Spread(code.decoded(weights), total)
    ranked = [at for at, (die, _) in enumerate(dice) if best.keep > 0 and not die.symbols]
    others = added_up(work, [kind for at, kind in enumerate(scored) if at not in ranked])
    summed = best.summed and len(ranked) == 1 and others.weights == {0: 1}
    joined = Spread({((), score): weight for score, weight in others.weights.items()}, others.total)
    for at in ranked:
        spread, count = spreads[at]
        kind = best_dice(work, spread, code.faces[at], count, best.keep, top=best.top, summed=summed)
        if joined == ({((), 0): 1}, 1) or summed:
            joined = Spread(kind.weights, kind.total * joined.total)
        else:
            joined = best_of_both(work, joined, kind, best.keep, best.top)
    work.spend(len(joined.weights) * 3)
    values = []
    for kept, score in joined.weights:
        kept = kept if summed else sum(kept) if best.summed else kept[::-1] if best.top else kept
        values.append((*code.scores_in(score), kept) if flats else kept)
    return Spread(merged(values, joined.weights), joined.total)


def _scored(die: Spread, codes: dict[Any, int]) -> Spread:
    return Spread(merged([codes[face] for face in die.weights], die.weights), die.total).in_lowest_terms()


def added_up(work: Work, kinds: Sequence[tuple[Spread, int]]) -> Spread:
    """The sum of a number of each of several dice. Within `Work.solved`, only those dice can have been cut."""
    if work.cut:
        return trimmed_sum(work, kinds)
    weights = sum_of_dice(work, [(die.weights, count) for die, count in kinds])
    return Spread(weights, prod([die.total**count for die, count in kinds]))


class _Code:
    """Writes several scores as the digits of one number, so that one addition adds them all."""

    def __init__(
        self,
        work: Work,
        kinds: Sequence[tuple[Spread, int]],
        scores: Sequence[Sequence[Score]],
        flats: Sequence[int],
    ) -> None:
        self._work = work
        self.faces: list[dict[Any, int]] = [dict.fromkeys(die.weights, 0) for die, _ in kinds]
        self._ranges: list[range] = []
        self._size = 1
        self._least = 0
        for at, flat in reversed(list(enumerate(flats))):
            low = high = 0
            for codes, (_, count), own in zip(self.faces, kinds, scores, strict=True):
                work.spend(len(codes) * 3)
                points = list(map(own[at], codes))
                low, high = low + min(points) * count, high + max(points) * count
                for face, point in zip(codes, points, strict=True):
                    codes[face] += point * self._size
            self._ranges.insert(0, range(low + flat, high + flat + 1))
            self._least += low * self._size
            self._size *= high - low + 1

    def scores_in(self, code: int) -> tuple[int, ...]:
        code -= self._least
        scores = []
        for span in reversed(self._ranges):
            code, digit = divmod(code, span.stop - span.start)
            scores.append(span.start + digit)
        return tuple(scores[::-1])

    def decoded(self, weights: Weights) -> Weights:
        if len(self._ranges) == 1:
            flat = self._ranges[0].start - self._least
            return {code + flat: weight for code, weight in weights.items()} if flat else weights
        self._work.spend(len(weights) * 4)
        if self._size > 8 * len(weights):
            return {self.scores_in(code): weight for code, weight in weights.items()}
        cells = list(map(weights.get, range(self._least, self._least + self._size)))
        return dict(zip(compress(product(*self._ranges), cells), filter(None, cells), strict=True))


def _counter_of(symbol: str) -> Score:
    return lambda face: 0 if isinstance(face, int) else face.count(symbol)


def rolls(work: Work, pool: Pool) -> Spread:
    """Every distinct `Roll`: the fallback, where nothing less will do."""
    dice = dice_of(work, pool)
    symbols = sorted({symbol for die, _ in dice for symbol in die.symbols})
    everything = Best(sum([count for _, count in dice]), False, False)
    weights, total = read(work, dice, list(map(_counter_of, symbols)), [0] * len(symbols), everything)
    work.spend(len(weights) * 4)
    if not symbols:
        return Spread({Roll(faces, pool.flat): weight for faces, weight in weights.items()}, total)
    found = {
        Roll(shown[-1], pool.flat, tuple(zip(symbols, shown, strict=False))): weight
        for shown, weight in weights.items()
    }
    return Spread(found, total)
