"""A derived number or pool that is given outright, as a stat block prints it.

Its record keeps, after its last field, how far the given value was from the formula's. A record with no such value
keeps nothing, and is made by the sheet's own rule.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Const, Node, Ref
from rulewright.program.rules import Input, Rule, Slot
from rulewright.values.dice import Pool
from rulewright.values.types import NOTHING, POOL, TEXT, Type

KEPT = "another's offsets"
"""The input by which a copy takes over those of its original."""


class Offsets(tuple[tuple[str, Any], ...]):
    """Each field's name, and what is added to its formula."""

    __slots__ = ()


def offsets_of(record: Sequence[Any]) -> Offsets:
    return record[-1] if record and record[-1].__class__ is Offsets else Offsets()


def offset(value: Any, record: Sequence[Any], name: str) -> Any:
    return _moved(value, offsets_of(record), name)


def _moved(value: Any, offsets: Offsets, name: str) -> Any:
    for field, by in offsets:
        if field == name:
            return ops.add_pools(value, by) if isinstance(value, Pool) else value + by
    return value


def with_offsets(record: tuple[Any, ...], kept: Offsets, *given: tuple[str, Any]) -> tuple[Any, ...]:
    offsets = sorted(pair for pair in dict([*kept, *given]).items() if pair[1] not in (0, ops.flat_pool(0)))
    return (*record, Offsets(offsets)) if offsets else record


def moved_offsets(record: Sequence[Any], name: str, now: Any, wanted: Any) -> tuple[Offsets, ...]:
    """What must follow the record's last field, for a total that is `now` to be as `wanted`."""
    by = ops.subtract_pools(wanted, now) if isinstance(now, Pool) else wanted - now
    return with_offsets((), offsets_of(record), (name, offset(by, record, name)))


def can_be_given(type: Type) -> bool:
    return type.is_numeric or type == POOL


def totals_of(maker: Rule) -> dict[str, Type]:
    """The derived fields that a sheet's record can be given."""
    # A sheet's only steps are its derived fields, and one with nothing stored has no record to speak of.
    steps = ((name, slot.type) for name, slot in maker.slots.items() if slot.role == "step" and maker.inputs)
    return {name: type for name, type in steps if can_be_given(type)}


def offset_node(worked_out: Node, record: Node, name: str) -> Node:
    span = worked_out.span
    return Apply(worked_out.type, span, offset, (worked_out, record, Const(TEXT, span, name)))


def taking(maker: Rule, given: Sequence[str]) -> Rule:
    """The sheet's rule with more inputs: derived fields, or `KEPT`."""
    span, origin, totals = maker.origin.span, maker.origin, totals_of(maker)
    slots, inputs = dict(maker.slots), dict(maker.inputs)
    kept: Node = Ref(NOTHING, span, KEPT) if KEPT in given else Const(NOTHING, span, Offsets())
    pairs = []
    for name, type in totals.items():
        own, label = slots[name], Const(TEXT, span, name)
        if name in given:
            slots[worked_out := f"{name} worked out"] = replace(own, label=f"{name} by its formula")
            subtract = ops.subtract_pools if type == POOL else ops.subtract
            by = Apply(type, span, subtract, (Ref(type, span, name), Ref(type, span, worked_out)))
            pairs.append(Apply(NOTHING, span, ops.gather, (label, by)))
        elif KEPT in given and own.body:
            slots[name] = replace(own, body=Apply(type, span, _moved, (own.body, kept, label)))
    for name in given:
        type = totals.get(name, NOTHING)
        slots[name] = Slot(type, "input", name, None, origin, lasting=True)
        inputs[name] = Input(name, type, required=True)
    result = Apply(maker.result.type, span, with_offsets, (maker.result, kept, *pairs))
    return replace(maker, inputs=inputs, slots=slots, result=result, shows=tuple(given))
