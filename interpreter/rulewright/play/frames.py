"""Where a fight stands in its rules: a frame for each maneuver that is running, and for each loop between two.

While a fight is played, all this is on Python's stack, which costs nothing. To stop it, raise `Suspended`: each
maneuver and loop adds its frame on the way out. To go on, each takes its frame back on the way in.
"""

from typing import Any, NamedTuple

from rulewright.program.maneuvers import Maneuver
from rulewright.values.types import Type

FRAMES_VERSION = 3
"""Raise it on changing a frame, a checkpoint or a maneuver's stages. Saves are then replayed once from their steps."""

SET, GIVE = "set", "give"


class Performing(NamedTuple):
    maneuver: str
    """Its rule's id."""
    stage: int
    """The last part of it that was begun; `UNSET` if it has only been picked."""
    gifts: int
    """Conditions that were given later than this many do not count its end."""
    paid: tuple[Any, ...]
    """Each cost's thing and amount."""
    values: tuple[Any, ...]
    """Its inputs, its steps so far, and what each `for` has yet to go through."""


class Offered(NamedTuple):
    maneuvers: tuple[str, ...]
    actor: Any
    filled: tuple[tuple[str, Any], ...]
    taken: tuple[int, ...]
    """How often each of the maneuvers has been."""


class Reacting(NamedTuple):
    trigger: int
    """Its place among those of the event."""
    fighters: tuple[Any, ...]
    """The one who is asked or is acting, and those still to be tried."""
    cancelled: bool
    answered: bool


class Expiring(NamedTuple):
    conditions: tuple[Any, ...]
    """Those still to be tried, after the one whose `then` is running."""


class Changing(NamedTuple):
    """An effect, a cost or an expiry that alters a field which something waits on."""

    how: str
    """`set` or `give`; or how conditions end, as a log says it."""
    place: str
    """The stored field, as `sheet.field`."""
    thing: Any
    """None where conditions end, since each knows its holder."""
    value: Any
    """The new value, or the conditions that are given or ended."""
    is_essential: bool
    gifts: int
    is_made: bool = False
    changes: tuple[tuple[Any, ...], ...] = ()
    """Those still to be announced: each watched field, its thing and fighter, and the old value and the new."""
    part: int = 0
    """How many of those who wait on the first have been tried."""


Frame = Performing | Offered | Reacting | Expiring | Changing


class Suspended(Exception):
    def __init__(self) -> None:
        self.frames: list[Frame] = []
        """Innermost first."""


def slots_in_order(maneuver: Maneuver) -> list[str]:
    """As `Performing.values` has them. The order in which they were lowered differs from one load to another."""
    rule = maneuver.rule
    return list(dict.fromkeys([*(given.slot for given in rule.inputs.values()), *sorted(rule.slots)]))


def value_types(maneuver: Maneuver) -> list[Type]:
    slots = [maneuver.rule.slots[key].type for key in slots_in_order(maneuver)]
    return slots + [effect.each[1].node.type for effect in maneuver.effects if effect.each]
