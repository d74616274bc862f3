"""Where the weight that enters a Markov chain ends up, worked out exactly.

States are numbered from the start, 0. Groups of states that lead to one another are taken in order, each as a
small system of equations. All weights share one denominator, which grows only when a division needs it to.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush
from math import gcd, lcm
from typing import NamedTuple

from rulewright.odds.sums import weight_cost
from rulewright.odds.work import Spread, Work

_SMALL_GROUP = 6


class Moves(NamedTuple):
    targets: Sequence[int]
    weights: Sequence[int]
    total: int


Chain = Sequence[Moves | None]
"""None where a state goes no further."""

_Equations = tuple[tuple[tuple[int, int], ...], ...]


def groups_of(chain: Chain) -> Iterator[list[int]]:
    """Tarjan's strongly connected components, each after all that it leads to. Leaves out the ends."""
    finished = len(chain) + 1
    rank = [0 if moves else finished for moves in chain]
    held: list[int] = []
    path: list[tuple[int, Iterator[int], int]] = []
    state: int | None = 0 if chain[0] else None
    while state is not None or path:
        if state is not None:
            held.append(state)
            rank[state] = len(held)
            path.append((state, iter(chain[state].targets), len(held)))  # type: ignore[union-attr]
        current, targets, entered = path[-1]
        for state in targets:
            if not rank[state]:
                break
            if rank[state] < rank[current]:
                rank[current] = rank[state]
        else:
            state = None
            path.pop()
            if rank[current] == entered:
                group = held[entered - 1 :]
                del held[entered - 1 :]
                for member in group:
                    rank[member] = finished
                yield group
            elif rank[current] < rank[path[-1][0]]:
                rank[path[-1][0]] = rank[current]


def absorbed(work: Work, chain: Chain) -> tuple[Spread, bool]:
    """The weight of each state that goes no further, and whether some weight goes round for ever."""
    mass = {0: 1}
    scale, is_endless = 1, False
    inverses: dict[_Equations, tuple[list[list[int]], int] | None] = {}
    for group in reversed(list(groups_of(chain))):
        rows: list[Moves] = [chain[state] for state in group]  # type: ignore[misc]
        entering = [mass.pop(state, 0) for state in group]
        members = {state: at for at, state in enumerate(group)}
        if all(target in members for row in rows for target in row.targets):
            is_endless |= bool(rows[0].targets)
            continue
        shares, divisor = _shares(work, members, rows, entering, inverses)
        if (missing := divisor // gcd(divisor, *[share % divisor for share in shares])) > 1:
            # The same factor is usually wanted again soon.
            missing **= 4 if missing.bit_length() < 32 and scale > 1 << 64 else 1
            scale *= missing
            work.hold(len(mass), scale.bit_length())
            work.spend(len(mass) * weight_cost(scale.bit_length(), missing.bit_length()))
            mass = {state: weight * missing for state, weight in mass.items()}
            shares = [share * missing for share in shares]
        for share, (targets, weights, total) in zip(shares, rows, strict=True):
            share //= divisor
            work.spend(4 + len(targets) * weight_cost(scale.bit_length(), total.bit_length()))
            for target, weight in zip(targets, weights, strict=True):
                mass[target] = mass.get(target, 0) + share * weight
        for state in group:
            mass.pop(state, None)
    return Spread(mass, scale), is_endless


def _shares(
    work: Work,
    members: dict[int, int],
    rows: Sequence[Moves],
    entering: list[int],
    inverses: dict[_Equations, tuple[list[list[int]], int] | None],
) -> tuple[list[int], int]:
    """For each state, all the weight that ever passes through it, divided by its total; over one divisor."""
    if len(rows) == 1:
        (state,), (targets, weights, total) = members, rows[0]
        return entering, total - weights[targets.index(state)] if state in targets else total
    equations = [{at: row.total} for at, row in enumerate(rows)]
    for at, row in enumerate(rows):
        for target, weight in zip(row.targets, row.weights, strict=True):
            if target in members:
                equation = equations[members[target]]
                equation[at] = equation.get(at, 0) - weight
    if len(rows) > _SMALL_GROUP:
        return _over_one_divisor(_solution(work, equations, entering))
    shape = tuple([tuple(equation.items()) for equation in equations])
    if (inverse := inverses.get(shape)) is None:
        size = range(len(rows))
        columns = [
            _solution(work, [dict(terms) for terms in shape], [at == one for at in size]) for one in size
        ]
        cells, divisor = _over_one_divisor([cell for column in columns for cell in column])
        inverse = inverses[shape] = [cells[at :: len(rows)] for at in size], divisor
    return [sum(map(int.__mul__, line, entering)) for line in inverse[0]], inverse[1]


def _over_one_divisor(numbers: Sequence[Fraction]) -> tuple[list[int], int]:
    divisor = lcm(*[number.denominator for number in numbers])
    return [number.numerator * (divisor // number.denominator) for number in numbers], divisor


def _solution(work: Work, equations: list[dict[int, int]], sides: Sequence[int]) -> list[Fraction]:
    """Sparse elimination in whole numbers, always of the unknown that disturbs the fewest others."""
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
    work.spend(8 + 2 * (len(equation) + len(pivot)) * weight_cost(bits, bits))
    combined = {at: factor * own for at, factor in equation.items()}
    for at, factor in pivot.items():
        combined[at] = combined.get(at, 0) - factor * other
    del combined[unknown]
    common = gcd(*combined.values())
    return {at: factor // common for at, factor in combined.items()}
