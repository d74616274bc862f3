"""The weights of sums of independent whole numbers.

Weights are the coefficients of a polynomial. Packed side by side into one long integer, they are multiplied
by Python's own arithmetic, far faster than a loop could.
"""

import sys
from collections.abc import Iterable, Sequence
from itertools import compress, repeat
from math import gcd
from struct import pack

from rulewright.odds.costs import bulk, weight_cost
from rulewright.odds.work import Spread, Weights, Work

_FEW_PAIRS = 100
_FEW_CELLS = 100


def convolve(work: Work, left: Weights, right: Weights) -> Weights:
    if not left or not right:
        return {}
    if len(left) < len(right):
        left, right = right, left
    bits, other_bits = sum(left.values()).bit_length(), sum(right.values()).bit_length()
    pairs = len(left) * len(right)
    by_pairs = (pairs + len(left)) * weight_cost(bits, other_bits)
    if pairs > _FEW_PAIRS:
        low, other_low = min(left), min(right)
        size, other_size = max(left) - low + 1, max(right) - other_low + 1
        width = width_for(bits + other_bits)
        if size + other_size < pairs:
            cost = (3 + width // 32) * (size + other_size) + _product_cost(size * width, other_size * width)
            if cost < by_pairs:
                work.hold(size + other_size, bits + other_bits)
                work.spend(cost)
                product = _packed(left, low, size, width) * _packed(right, other_low, other_size, width)
                return weights_from(unpacked(product, size + other_size - 1, width), low + other_low)
    work.spend(by_pairs)
    sums: Weights = {}
    for offset, factor in right.items():
        for value, weight in left.items():
            value += offset
            sums[value] = sums.get(value, 0) + weight * factor
        work.hold(len(sums), bits + other_bits)
    return sums


def _product_cost(size: int, other_size: int) -> int:
    small, large = sorted((size, other_size))
    return int(large * small**0.585) // 200


def width_for(bits: int) -> int:
    """The bytes that a packed weight takes. Those of 4 and 8 unpack fastest."""
    return 4 if bits <= 32 else max((bits + 7) // 8, 8)


def _packed(weights: Weights, low: int, size: int, width: int) -> int:
    cells = map(weights.get, range(low, low + size), repeat(0))
    if width <= 8 and sys.byteorder == "little":
        return int.from_bytes(pack(f"{size}{'I' if width == 4 else 'Q'}", *cells), "little")
    return int.from_bytes(b"".join([cell.to_bytes(width, "little") for cell in cells]), "little")


def unpacked(packed: int, size: int, width: int) -> Sequence[int]:
    data = packed.to_bytes(size * width, "little")
    if width <= 8 and sys.byteorder == "little":
        return memoryview(data).cast("I" if width == 4 else "Q").tolist()
    return [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]


def weights_from(cells: Sequence[int], low: int, step: int = 1) -> Weights:
    return dict(compress(zip(range(low, low + len(cells) * step, step), cells, strict=True), cells))


def power(work: Work, die: Weights, count: int) -> Weights:
    """The sum of `count` throws of one die."""
    if count <= 1 or not die:
        return die if count else {0: 1}
    low = min(die)
    if len(die) == 1:
        return {low * count: die[low] ** count}
    step = gcd(*[value - low for value in die])
    reach = (max(die) - low) // step
    if reach < 4 * len(die) and reach * count < _FEW_CELLS and count * sum(die.values()).bit_length() <= 64:
        work.spend(reach * count)
        packed = sum([weight << (value - low) // step * 64 for value, weight in die.items()])
        return weights_from(unpacked(packed**count, reach * count + 1, 8), low * count, step)
    if reach < 4 * len(die) and len(die) <= 8 * count:
        return _by_recurrence(work, die, count, low, step, reach)
    half = power(work, die, count // 2)
    whole = convolve(work, half, half)
    return convolve(work, whole, die) if count % 2 else whole


def _by_recurrence(work: Work, die: Weights, count: int, low: int, step: int, reach: int) -> Weights:
    """J. C. P. Miller's: each coefficient of a polynomial's power follows from the few before it."""
    size, bits = reach * count + 1, int(sum(die.values()) - 1).bit_length() * count
    work.hold(size, bits)
    first = die[low]
    terms = [((value - low) // step, weight) for value, weight in die.items() if value != low]
    is_symmetric = all(die.get(low + (reach - at) * step) == weight for at, weight in [(0, first), *terms])
    needed = (size + 1) // 2 if is_symmetric else size
    cells = [0] * (reach + 1) + [first**count]
    if reach + 1 == len(die) and set(die.values()) == {first}:
        # A fair die is (1 - x^n) / (1 - x), so only three of them count.
        work.spend(needed * 3 * weight_cost(bits, 30))
        near, far = len(die) * (count + 1), reach * count + len(die) + 1
        for at in range(1, needed):
            cell = (count + at - 1) * cells[-1] + (at - near) * cells[at] + (far - at) * cells[at - 1]
            cells.append(cell // at)
    else:
        work.spend(needed * len(die) * weight_cost(bits, 30))
        factors = [(-at, at * (count + 1) * weight, weight) for at, weight in terms]
        for position in range(1, needed):
            cell = 0
            for back, fixed, weight in factors:
                cell += (fixed - position * weight) * cells[back]
            cells.append(cell // (position * first))
    del cells[: reach + 1]
    return weights_from(cells + cells[: size - needed][::-1], low * count, step)


def sum_of_dice(work: Work, kinds: Sequence[tuple[Weights, int]]) -> Weights:
    """The sum of a number of throws of each of several dice."""
    if len(kinds) == 1:
        return power(work, *kinds[0])
    bits = sum((sum(die.values()) - 1).bit_length() * count for die, count in kinds) + 1
    size = sum((max(die) - min(die)) * count for die, count in kinds) + 1
    faces = sum(len(die) * count for die, count in kinds)
    width = width_for(bits)
    if kinds and faces <= 400 and bulk(size, bits) <= work.limits.outcomes:
        most = 1
        for die, count in kinds:
            most *= (count + 1) ** min(len(die) - 1, 8)
        if size < 20 * most:
            work.spend(size + faces * size * width // 400)
            return _by_shifts(kinds, size, width)
    sums = {0: 1}
    for die, count in kinds:
        thrown = power(work, die, count)
        sums = thrown if sums == {0: 1} else convolve(work, sums, thrown)
    return sums


def _by_shifts(kinds: Sequence[tuple[Weights, int]], size: int, width: int) -> Weights:
    """A die with few faces multiplies a packed polynomial by a shift and an addition for each.

    Where some dice move only in long steps, each remainder is packed apart, and most are empty until the end.
    """
    steps = [gcd(*[value - low for value in die]) for die, _ in kinds for low in [min(die)]]
    step = gcd(*[one for one in steps if one > 1]) or 1
    step = step if step * _FEW_CELLS < size else 1
    packed, least = {0: 1}, 0
    for _, (die, count) in sorted(
        zip(steps, kinds, strict=True), key=lambda one: (one[0] % step > 0, max(one[1][0]) - min(one[1][0]))
    ):
        low = min(die)
        least += low * count
        faces, factors = sorted([(value - low, weight) for value, weight in die.items()]), set(die.values())
        for _ in range(count):
            before, packed = packed, {}
            for rest, part in before.items():
                multiples = {weight: part * weight if weight > 1 else part for weight in factors}
                for offset, weight in faces:
                    shift, after = divmod(rest + offset, step)
                    packed[after] = packed.get(after, 0) + (multiples[weight] << shift * width * 8)
    cells = [0] * size
    for rest, part in packed.items():
        cells[rest::step] = unpacked(part, len(range(rest, size, step)), width)
    return weights_from(cells, least)


def trimmed(work: Work, spread: Spread) -> Spread:
    """For what is already inexact: drops the negligible, and rounds long weights down."""
    weights, total = spread
    least = (total >> work.precision) // (len(weights) + 1)
    bits = 2 * work.precision + 32
    if total.bit_length() <= bits:
        return Spread({value: weight for value, weight in weights.items() if weight > least}, total)
    # Totals that are powers of two have a short common multiple, when spreads come to be mixed.
    kept = {value: (weight << bits) // total for value, weight in weights.items() if weight > least}
    return Spread(kept, 1 << bits)


def trimmed_sum(work: Work, kinds: Iterable[tuple[Spread, int]]) -> Spread:
    """Like `sum_of_dice`, where some explode: their tails are kept short along the way."""

    def add(left: Spread, right: Spread) -> Spread:
        return trimmed(work, Spread(convolve(work, left.weights, right.weights), left.total * right.total))

    result = None
    for die, count in kinds:
        while count:
            if count % 2:
                result = add(result, die) if result else die
            count //= 2
            die = add(die, die) if count else die
    return result or Spread({0: 1}, 1)
