"""The built-in functions: how each is written, what it does, and what it is lowered to."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rulewright.base.errors import Fault
from rulewright.base.positions import Span
from rulewright.check import operators
from rulewright.check.conversions import (
    alike,
    apply,
    balanced,
    bare_roll,
    convert,
    fixed,
    mapped,
    mismatch,
    number,
    ordered,
    totalled,
)  # fmt: skip
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Choose, Const, Node, Operation, Throw, Var
from rulewright.program.whole import Program
from rulewright.values.dice import plain_die
from rulewright.values.types import BOOLEAN, INTEGER, NOTHING, POOL, ROLL, TEXT, Type, list_of


class Site(NamedTuple):
    """Where a built-in is called."""

    program: Program
    span: Span


class Builtin(NamedTuple):
    usage: str
    doc: str
    lower: Callable[..., Node]
    """Takes the `Site` and the lowered arguments."""
    takes: tuple[int, int | None] = (1, 1)
    """The fewest arguments, and the most."""


def _list(node: Node) -> Node:
    if node.type.kind != "list":
        thrown = node.type == ROLL or bare_roll(node)
        raise mismatch(
            node, "a list", "faces(...) lists the dice of a throw" if thrown else "write [a, b, c]"
        )
    return node


def _rounding(operation: Operation) -> Callable[[Site, Node], Node]:
    return lambda site, value: apply(INTEGER, site.span, operation, number(value))


def _absolute(site: Site, value: Node) -> Node:
    value = number(value)
    return apply(value.type, site.span, ops.absolute, value)


def _extreme(site: Site, *values: Node, largest: bool) -> Node:
    if len(values) > 1:
        return replace(balanced(values, partial(operators.extreme, largest=largest)), span=site.span)
    items = totalled(_list(values[0]))
    if items.type.item == POOL:
        combine = fixed(site.span, ops.larger_pool if largest else ops.smaller_pool)
        return apply(POOL, site.span, ops.fold_pools, items, combine)
    return apply(_item_type(items), site.span, ops.largest_of if largest else ops.smallest_of, ordered(items))


def _item_type(items: Node) -> Type:
    if items.type.item == NOTHING:
        raise Fault("empty-list", "this list is always empty", "put something in it", items.span)
    return items.type.item


def _clamp(site: Site, *values: Node) -> Node:
    value, low, high = alike([totalled(value) for value in values], "a value and its bounds")
    if value.type == POOL:
        return operators.extreme(operators.extreme(value, low, largest=True), high, largest=False)
    return apply(value.type, site.span, ops.clamp, ordered(value), low, high)


def _sum(site: Site, value: Node) -> Node:
    if value.type.is_numeric:
        total = number(value)
        return total if value.type == ROLL else apply(total.type, site.span, ops.last, total)
    if value.type == POOL:
        raise mismatch(value, "a list or a roll", "a pool is not thrown yet: write sum(roll(...))")
    items = totalled(_list(value))
    if items.type.item == POOL:
        return apply(POOL, site.span, ops.fold_pools, items, fixed(site.span, ops.add_pools))
    if items.type.item != NOTHING and not items.type.item.is_numeric:
        raise mismatch(
            items, "a list of numbers", "count([x for x in xs if ...]) counts those that pass a test"
        )
    return apply(INTEGER if items.type.item == NOTHING else items.type.item, site.span, ops.sum_of, items)


def _count(site: Site, items: Node) -> Node:
    return apply(INTEGER, site.span, ops.length, _list(items))


def _of_truths(operation: Operation) -> Callable[[Site, Node], Node]:
    return lambda site, items: apply(BOOLEAN, site.span, operation, convert(items, list_of(BOOLEAN)))


def _item(site: Site, items: Node, position: Node | None = None) -> Node:
    position = convert(position, INTEGER) if position else Const(INTEGER, site.span, 1)
    return apply(_item_type(_list(items)), site.span, ops.item_at, items, position)


def _first(site: Site, items: Node, count: Node | None = None) -> Node:
    if count is None:
        return _item(site, items)
    return apply(items.type, site.span, ops.first_few, _list(items), convert(count, INTEGER))


def _drawn(site: Site, items: Node, count: Node | None = None) -> Node:
    """Each draw throws a die with a side for each item that is left."""
    span, deck = site.span, Var(_list(items).type, site.span, "the deck")
    size = Var(INTEGER, span, "the items left")
    die = apply(NOTHING, span, ops.die_with, size, fixed(span, False), fixed(span, plain_die(6)))
    throw = Throw(ROLL, span, apply(POOL, span, ops.dice_pool, Const(INTEGER, span, 1), die))
    draws = convert(count or Const(INTEGER, span, 1), INTEGER)
    sizes = apply(list_of(INTEGER), span, ops.deck_sizes, deck, draws)
    hand = apply(items.type, span, ops.dealt, deck, mapped(sizes, convert(throw, INTEGER), size))
    # The deck is worked out once, and named, by being the one item of a list.
    hand = _item(site, mapped(apply(list_of(items.type), span, ops.gather, items), hand, deck))
    return hand if count else _item(site, hand)


def _remaining(site: Site, items: Node, taken: Node) -> Node:
    if taken.type.kind != "list" or taken.type == _list(items).type.item:
        taken = apply(list_of(taken.type), taken.span, ops.gather, taken)
    items, taken = alike([_list(items), taken], "a list and what is taken from it")
    return apply(items.type, site.span, ops.remaining, items, taken)


def _sorting(operation: Operation) -> Callable[..., Node]:
    def lower(site: Site, items: Node, *count: Node) -> Node:
        items = ordered(_list(items))
        return apply(items.type, site.span, operation, items, *(convert(n, INTEGER) for n in count))

    return lower


def _range(site: Site, low: Node, high: Node) -> Node:
    return apply(list_of(INTEGER), site.span, ops.numbers_from, convert(low, INTEGER), convert(high, INTEGER))


def _words(site: Site, word: Node) -> tuple[str, ...]:
    if word.type.kind != "ladder":
        raise mismatch(word, "a ladder's word", "for a position in a list, write rank(x, list)")
    return site.program.ladders[word.type.name]


def _shift(site: Site, word: Node, steps: Node) -> Node:
    top = fixed(site.span, len(_words(site, word)) - 1)
    return apply(word.type, site.span, ops.shift, word, convert(steps, INTEGER), top)


def _rank(site: Site, value: Node, items: Node | None = None) -> Node:
    if items:
        return apply(INTEGER, site.span, ops.position_in, *operators.membership(value, items))
    _words(site, value)
    return apply(INTEGER, site.span, ops.last, value)


def _as_text(site: Site, value: Node) -> Node:
    value, span = totalled(value), value.span
    if value.type.kind == "ladder":
        return apply(TEXT, span, ops.field, fixed(span, _words(site, value)), value)
    if value.type.kind == "list":
        variable = Var(value.type.item, span, "each item")
        items = apply(
            TEXT, span, ops.join_text, mapped(value, _as_text(site, variable), variable), fixed(span, ", ")
        )
        return _text(site, Const(TEXT, span, "["), items, Const(TEXT, span, "]"))
    if value.type.is_record:
        raise mismatch(value, "a single value", "pick one of its fields with a dot")
    return value if value.type == TEXT else apply(TEXT, span, ops.notation, value)


def _text(site: Site, *values: Node) -> Node:
    texts = apply(list_of(TEXT), site.span, ops.gather, *(_as_text(site, value) for value in values))
    return apply(TEXT, site.span, ops.join_text, texts, fixed(site.span, ""))


def _roll(site: Site, pool: Node) -> Node:
    if (roll := bare_roll(pool)) and isinstance(roll, Apply):
        throw = roll.arguments[0]
        assert isinstance(throw, Throw)
        return replace(roll, arguments=(replace(throw, bare=False), *roll.arguments[1:]))
    if pool.type == ROLL:
        message = "this has been thrown already"
        raise Fault("type", message, "leave out roll(...), or roll the pool that it came from", pool.span)
    return Throw(ROLL, site.span, convert(pool, POOL))


def _extreme_roll(site: Site, pool: Node, *, largest: bool) -> Node:
    if pool.type == ROLL:
        hint = "give the pool that it came from; max(faces(...)) is the best die of a throw"
        raise Fault("type", "this has been thrown already", hint, pool.span)
    roll = bare_roll(pool)
    if isinstance(roll, Apply) and isinstance(throw := roll.arguments[0], Throw):
        return apply(
            ROLL, site.span, ops.keep, _extreme_roll(site, throw.pool, largest=largest), *roll.arguments[1:]
        )
    if pool.type.kind == "list":
        raise mismatch(pool, "a pool", f"{'max' if largest else 'min'}(...) picks among values")
    return apply(
        ROLL, site.span, ops.extreme_roll, convert(pool, POOL), fixed(site.span, max if largest else min)
    )


def _altered(site: Site, pool: Node, **changes: Node) -> Node:
    faces = list_of(INTEGER)
    usual = {"worth": (INTEGER, 1), "rerolls": (faces, ()), "explodes": (faces, ())}
    parts = [
        convert(changes.get(name, Const(type, site.span, value)), type)
        for name, (type, value) in usual.items()
    ]
    return apply(POOL, site.span, ops.alter_dice, convert(pool, POOL), *parts)


def _faces(site: Site, roll: Node) -> Node:
    roll = bare_roll(roll) or roll
    if roll.type != ROLL:
        hint = "plain dice give their total: write roll(...) around them where they are thrown"
        raise mismatch(roll, "a roll", "write faces(roll(...))" if roll.type == POOL else hint)
    return apply(list_of(INTEGER), site.span, ops.faces, roll)


def _choose(site: Site, options: Node, default: Node, chooser: Node | None = None) -> Node:
    default, options = operators.membership(default, options)
    if chooser and chooser.type.kind not in ("text", "sheet"):
        raise mismatch(
            chooser, "a fighter, or the name of a side", "write a side's name in quotes, as in 'gm'"
        )
    return Choose(default.type, site.span, options, default, chooser)


COUNTING = ("first", "item", "lowest", "highest", "drawn", "shift")
"""Their second value is a number, whatever the first is."""
TAKING_POOLS = ("pool", "minus", "scaled", "rerolling", "exploding", "most", "least", "roll")

BUILTINS = {
    "floor": Builtin("floor(x)", "Rounds down.", lambda site, x: operators.rounded_down(x, site.span)),
    "ceil": Builtin("ceil(x)", "Rounds up.", _rounding(ops.ceil)),
    "round": Builtin(
        "round(x)", "Rounds to the nearest; halves go away from zero.", _rounding(ops.round_away)
    ),
    "abs": Builtin("abs(x)", "The number without its sign.", _absolute),
    "min": Builtin(
        "min(a, b, ...) or min(list)",
        "The least. Pools go kind by kind.",
        partial(_extreme, largest=False),
        takes=(1, None),
    ),
    "max": Builtin(
        "max(a, b, ...) or max(list)",
        "The greatest. Pools go kind by kind.",
        partial(_extreme, largest=True),
        takes=(1, None),
    ),
    "clamp": Builtin("clamp(x, low, high)", "The value, held between two bounds.", _clamp, takes=(3, 3)),
    "sum": Builtin("sum(list) or sum(roll)", "Adds up numbers or pools, or totals a roll.", _sum),
    "any": Builtin("any(list)", "Whether any item is true.", _of_truths(ops.any_of)),
    "all": Builtin("all(list)", "Whether every item is true.", _of_truths(ops.all_of)),
    "count": Builtin("count(list)", "How many items it has.", _count),
    "first": Builtin(
        "first(list) or first(list, n)",
        "Its first item; or its first n, all of them if there are fewer.",
        _first,
        takes=(1, 2),
    ),
    "item": Builtin("item(list, position)", "The item at a position, counted from 1.", _item, takes=(2, 2)),
    "sorted": Builtin("sorted(list)", "The items, lowest first.", _sorting(ops.rising)),
    "lowest": Builtin(
        "lowest(list, n)",
        "The n lowest items, rising; all of them if there are fewer.",
        _sorting(ops.lowest),
        takes=(2, 2),
    ),
    "highest": Builtin(
        "highest(list, n)",
        "The n highest items, falling; all of them if there are fewer.",
        _sorting(ops.highest),
        takes=(2, 2),
    ),
    "drawn": Builtin(
        "drawn(list) or drawn(list, n)",
        "One item at random; or a list of n, none put back, all of them if there are fewer.",
        _drawn,
        takes=(1, 2),
    ),
    "remaining": Builtin(
        "remaining(list, taken)",
        "The list less one copy of an item, or of each in a list.",
        _remaining,
        takes=(2, 2),
    ),
    "range": Builtin(
        "range(low, high)", "The whole numbers from low to high, both included.", _range, takes=(2, 2)
    ),
    "shift": Builtin(
        "shift(word, n)", "The word n places up its ladder, stopping at the ends.", _shift, takes=(2, 2)
    ),
    "rank": Builtin(
        "rank(word) or rank(x, list)",
        "A position in a ladder or a list, counted from 0.",
        _rank,
        takes=(1, 2),
    ),
    "text": Builtin(
        "text(a, b, ...)", "Joins values into text, each in its usual notation.", _text, takes=(1, None)
    ),
    "pool": Builtin(
        "pool(dice)", "Picks plain dice up instead of throwing them.", lambda site, dice: convert(dice, POOL)
    ),
    "minus": Builtin(
        "minus(pool)",
        "The same dice, to be thrown and subtracted.",
        lambda site, pool: _altered(site, pool, worth=Const(INTEGER, site.span, -1)),
    ),
    "scaled": Builtin(
        "scaled(pool, n)",
        "The same dice, with all that they come to multiplied by n.",
        lambda site, pool, n: _altered(site, pool, worth=n),
        takes=(2, 2),
    ),
    "rerolling": Builtin(
        "rerolling(pool, list)",
        "The same dice, each thrown again until it shows none of those numbers.",
        lambda site, pool, faces: _altered(site, pool, rerolls=faces),
        takes=(2, 2),
    ),
    "exploding": Builtin(
        "exploding(pool, list)",
        "The same dice, on which each of those numbers adds another throw.",
        lambda site, pool, faces: _altered(site, pool, explodes=faces),
        takes=(2, 2),
    ),
    "most": Builtin(
        "most(pool)",
        "The roll in which each die shows its highest face, and none explodes.",
        partial(_extreme_roll, largest=True),
    ),
    "least": Builtin(
        "least(pool)",
        "The roll in which each die shows its lowest face.",
        partial(_extreme_roll, largest=False),
    ),
    "roll": Builtin("roll(pool)", "Throws a pool.", _roll),
    "faces": Builtin("faces(roll)", "The numbers on the kept dice, lowest first, one a die.", _faces),
    "choose": Builtin(
        "choose(options, default) or choose(options, default, who)",
        "The default; in a fight, what the player picks.",
        _choose,
        takes=(2, 3),
    ),
}
