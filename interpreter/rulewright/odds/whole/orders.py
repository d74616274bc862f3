"""The orders in which the unknowns can be given their values, and the formula as it suits each."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rulewright.odds.whole.algebra import Algebra
from rulewright.odds.whole.chance import Chance, Dice, Single
from rulewright.odds.whole.forms import SUM, UNKNOWN, Form, forms_in


class Count(NamedTuple):
    """How many of some dice show one of the faces that the formula does not tell apart."""

    dice: Dice
    unknown: Form
    face: Any
    weight: int


Order = list[Count | Single]


def rewritten(algebra: Algebra, root: Any, changed: Callable[[Form, list[Any]], Any]) -> Any:
    """`changed` is given each form with its new parts, and gives None to leave the rest of it as it is."""
    if type(root) is not Form:
        return root
    new: dict[Form, Any] = {}
    for form in forms_in(root):
        parts = [new[part] if type(part) is Form else part for part in form.parts]
        found = changed(form, parts)
        new[form] = (
            found if found is not None else form if form.kind == UNKNOWN else algebra.rebuilt(form, parts)
        )
    return new[root]


def without_twins(chance: Chance, root: Any) -> tuple[Any, list[Count], list[Single]]:
    """Faces that are always read alike become one face, and those that are never read are left out."""
    if chance.as_dice:
        values = {
            single: chance.total([run[::-1] for run in runs]) for single, runs in chance.as_dice.items()
        }
        root = rewritten(chance, root, lambda form, _: values.get(form))
    uses: dict[Form, list[Any]] = {root: [None]} if type(root) is Form else {}
    for form in forms_in(root) if uses else ():
        for at, part in enumerate(form.parts):
            if type(part) is Form and part.kind == UNKNOWN:
                uses.setdefault(part, []).append(
                    (form, form.data[at]) if form.kind == SUM else (form, at, None)
                )
    counts: list[Count] = []
    twins: set[Form] = set()
    for dice in chance.dice:
        alike: dict[tuple[Any, ...], Count] = {}
        for unknown, face, weight in zip(dice.counts, dice.faces, dice.weights, strict=True):
            if key := tuple(uses.get(unknown, ())):
                twins |= {unknown} if key in alike else set()
                first = alike.get(key) or Count(dice, unknown, face, 0)
                alike[key] = first._replace(weight=first.weight + weight)
        counts += alike.values()
    if twins:
        root = rewritten(chance, root, lambda form, _: 0 if form in twins else None)
    return root, counts, [single for single in chance.singles.values() if single.value in uses]


def orders_of(counts: Sequence[Count], singles: Sequence[Single]) -> list[Order]:
    """Face by face from the top, then from the bottom; and throw by throw, where one may decide about the next."""
    down = sorted(counts, key=lambda count: -count.face)
    up = sorted(counts, key=lambda count: count.face)
    throws = list(dict.fromkeys([count.dice for count in counts]))
    apart = sorted(down, key=lambda count: throws.index(count.dice))
    depends = any(type(dice.size) is Form for dice in throws)
    orders: list[Order] = [[*singles, *order] for order in ([apart, down, up] if depends else [down, up])]
    if singles:
        orders.insert(1, [*orders[0][len(singles) :], *singles])
    return [order for at, order in enumerate(orders) if order not in orders[:at]]


def for_order(algebra: Algebra, root: Any, order: Order) -> Any:
    """A count of all the faces that come last is known early, as what the earlier ones leave."""
    throws: dict[Dice, list[Form]] = {}
    for step in order:
        if isinstance(step, Count):
            throws.setdefault(step.dice, []).append(step.unknown)
    ends = {faces[-1]: dice for dice, faces in throws.items() if len(faces) > 1}
    unread = {dice for dice in throws if sum(dice.weights) != _weight_read(dice, order)}

    def changed(form: Form, parts: list[Any]) -> Any:
        if form.kind != SUM:
            return None
        more = []
        for part, times in zip(form.parts, form.data, strict=True):
            dice = ends.get(part)
            if (
                dice
                and dice not in unread
                and (throws[dice][-2], times) in zip(form.parts, form.data, strict=True)
            ):
                more += [(dice.size, times), *[(face, -times) for face in throws[dice]]]
        return algebra.total([*zip(parts, form.data, strict=True), *more]) if more else None

    return rewritten(algebra, root, changed)


def _weight_read(dice: Dice, order: Order) -> int:
    return sum([step.weight for step in order if isinstance(step, Count) and step.dice is dice])
