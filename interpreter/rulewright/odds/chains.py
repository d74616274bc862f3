"""Where the weight that enters a Markov chain ends up, worked out exactly.

States are numbered from the start, 0. Groups of states that lead to one another are taken in order, each as a
small system of equations. All weights share one denominator, which grows only when a division needs it to.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush
from math import gcd, lcm
from operator import mul
from typing import Any

from rulewright.odds.costs import weight_cost
from rulewright.odds.work import Spread, Work

_SMALL_GROUP = 6
_WORK_AT_ONCE = 1_000


Moves = tuple[Sequence[int], Sequence[int], int]
"""The states that one leads to, their weights, and the total of which those are parts."""

Chain = Sequence[Moves | None]
"""None where a state goes no further."""

_Shape = tuple[tuple[int, ...], ...]
"""For each state of a group: its total, then by turns a state of the group that it leads to, and the weight."""


def groups_of(chain: Chain) -> list[tuple[list[int], list[Moves]]]:
    """Tarjan's strongly connected components, each after all that it leads to. Leaves out the ends."""
    rows: Sequence[Any] = chain
    finished = len(chain) + 1
    rank = [0 if moves else finished for moves in chain]
    if rank[0]:
        return []
    groups = []
    held, rank[0] = [0], 1
    path = [(0, iter(rows[0][0]), 1)]
    while path:
        state, targets, entered = path[-1]
        for target in targets:
            if rank[target] < rank[state]:
                if not rank[target]:
                    held.append(target)
                    rank[target] = len(held)
                    path.append((target, iter(rows[target][0]), len(held)))
                    break
                rank[state] = rank[target]
        else:
            path.pop()
            if rank[state] == entered == len(held):
                rank[held.pop()] = finished
                groups.append(([state], [rows[state]]))
            elif rank[state] == entered:
                group = held[entered - 1 :]
                del held[entered - 1 :]
                moves = []
                for member in group:
                    rank[member] = finished
                    moves.append(rows[member])
                groups.append((group, moves))
            elif rank[state] < rank[path[-1][0]]:
                rank[path[-1][0]] = rank[state]
    return groups


def _in_order(chain: Chain) -> Iterable[tuple[Sequence[int], Sequence[Moves]]]:
    """Each group before all that it leads to. Most chains never come back to a state, which is quicker to find."""
    entries = [0] * len(chain)
    for targets, _, _ in filter(None, chain):
        for target in targets:
            entries[target] += 1
    order, groups = [] if entries[0] else [0], []
    for state in order:
        if moves := chain[state]:
            groups.append(((state,), (moves,)))
            for target in moves[0]:
                entries[target] = left = entries[target] - 1
                if not left:
                    order.append(target)
    return reversed(groups_of(chain)) if any(entries) else groups


def absorbed(work: Work, chain: Chain) -> tuple[Spread, bool]:
    """The weight of each state that goes no further, and whether some weight goes round for ever."""
    mass = [1] + [0] * (len(chain) - 1)
    scale, cost, owed, is_endless = 1, 1, 0, False
    inverses: dict[_Shape, tuple[list[list[int]], int]] = {}
    for group, rows in _in_order(chain):
        # A share is all the weight that ever passes through a state, divided by its total.
        if len(group) == 1 and group[0] not in rows[0][0]:
            targets, weights, divisor = rows[0]
            share, left_over = divmod(mass[group[0]], divisor)
            if not left_over:
                for target, weight in zip(targets, weights):  # noqa: B905
                    mass[target] += share * weight
                mass[group[0]] = 0
                owed += 8 + len(targets) * cost
                if owed > _WORK_AT_ONCE:
                    work.spend(owed)
                    owed = 0
                continue
            shares = [mass[group[0]]]
        elif shape := _shape_of(group, rows):
            shares, divisor = _shares(work, shape, [mass[state] for state in group], inverses)
        else:
            is_endless, shares, divisor = True, [0] * len(group), 1
        if (missing := divisor // gcd(divisor, *shares)) > 1:
            # The same factor is usually wanted again soon.
            missing **= min(1 + scale.bit_length() // missing.bit_length() // 2, 16)
            scale *= missing
            cost = weight_cost(scale.bit_length(), rows[0][2].bit_length())
            holding = len(mass) - mass.count(0)
            work.hold(holding, scale.bit_length())
            work.spend(len(mass) // 6 + holding * weight_cost(scale.bit_length(), missing.bit_length()))
            mass = [weight and weight * missing for weight in mass]
            shares = [share * missing for share in shares]
        spent = 0
        for share, (targets, weights, _) in zip(shares, rows):  # noqa: B905
            share //= divisor
            spent += 8 + len(targets) * cost
            for target, weight in zip(targets, weights):  # noqa: B905
                mass[target] += share * weight
        for state in group:
            mass[state] = 0
        work.spend(spent)
    return Spread({state: weight for state, weight in enumerate(mass) if weight}, scale), is_endless


def _shape_of(group: Sequence[int], rows: Sequence[Moves]) -> _Shape | None:
    """None if no move leaves the group."""
    places = {state: at for at, state in enumerate(group)}
    shape = []
    leaves = False
    for targets, weights, total in rows:
        inside = places.keys() & targets
        leaves = leaves or len(inside) < len(targets)
        line: tuple[int, ...] = (total,)
        for target in inside:
            line += places[target], weights[targets.index(target)]
        shape.append(line)
    return tuple(shape) if leaves else None


def _shares(
    work: Work, shape: _Shape, entering: list[int], inverses: dict[_Shape, tuple[list[list[int]], int]]
) -> tuple[list[int], int]:
    """Over one divisor. Small groups of the same shape come up again and again, so their inverses are kept."""
    if len(shape) > _SMALL_GROUP:
        return _over_one_divisor(_solution(work, shape, entering))
    if (inverse := inverses.get(shape)) is None:
        inverse = inverses[shape] = _inverse(work, shape)
    return [sum(map(mul, line, entering)) for line in inverse[0]], inverse[1]


def _inverse(work: Work, shape: _Shape) -> tuple[list[list[int]], int]:
    """Over one divisor, by Bareiss's elimination, in which every division comes out whole."""
    size, bits = len(shape), sum([line[0].bit_length() for line in shape])
    work.spend(20 + size**3 * weight_cost(bits, bits))
    rows = [[0] * (2 * size) for _ in shape]
    for at, line in enumerate(shape):
        rows[at][at], rows[at][size + at] = line[0], 1
        for place in range(1, len(line), 2):
            rows[line[place]][at] -= line[place + 1]
    divisor = 1
    for at in range(size):
        pivot = rows[at]
        for other, row in enumerate(rows):
            if other != at:
                rows[other] = [(one * pivot[at] - two * row[at]) // divisor for one, two in zip(row, pivot)]  # noqa: B905
        divisor = pivot[at]
    return [row[size:] for row in rows], divisor


def _over_one_divisor(numbers: Sequence[Fraction]) -> tuple[list[int], int]:
    divisor = lcm(*[number.denominator for number in numbers])
    return [number.numerator * (divisor // number.denominator) for number in numbers], divisor


def _solution(work: Work, shape: _Shape, sides: Sequence[int]) -> list[Fraction]:
    """Sparse elimination in whole numbers, always of the unknown that disturbs the fewest others."""
    work.spend(sum([20 + len(line) for line in shape]))
    equations = [{at: line[0]} for at, line in enumerate(shape)]
    for at, line in enumerate(shape):
        for target, weight in zip(line[1::2], line[2::2], strict=True):
            equations[target][at] = equations[target].get(at, 0) - weight
    side = len(equations)
    users: list[set[int]] = [set() for _ in range(side + 1)]
    for at, equation in enumerate(equations):
        equation[side] = int(sides[at])
        for unknown in equation:
            users[unknown].add(at)
    waiting = [(len(users[at]) * len(equations[at]), at) for at in range(side)]
    heapify(waiting)
    order = []
    while waiting:
        cost, at = heappop(waiting)
        pivot = equations[at]
        if (now := len(users[at]) * len(pivot)) > cost:
            heappush(waiting, (now, at))
            continue
        order.append(at)
        for unknown in pivot:
            users[unknown].discard(at)
        for other in users[at]:
            equations[other] = _without(work, equations[other], pivot, at)
            for unknown in pivot.keys() - {at}:
                users[unknown].add(other)
    values = {side: Fraction(-1)}
    for at in reversed(order):
        own = equations[at].pop(at)
        values[at] = -Fraction(sum([factor * values[other] for other, factor in equations[at].items()]), own)
        bits = values[at].denominator.bit_length()
        work.spend(len(equations[at]) * 6 * weight_cost(bits, bits))
    return [values[at] for at in range(side)]


def _without(work: Work, equation: dict[int, int], pivot: dict[int, int], unknown: int) -> dict[int, int]:
    own, other = pivot[unknown], equation[unknown]
    bits = max(own.bit_length(), other.bit_length())
    work.spend(8 + 3 * (len(equation) + len(pivot)) * weight_cost(bits, bits))
    combined = {at: factor * own for at, factor in equation.items()}
    for at, factor in pivot.items():
        combined[at] = combined.get(at, 0) - factor * other
    del combined[unknown]
    common = gcd(*combined.values())
    return {at: factor // common for at, factor in combined.items()}
