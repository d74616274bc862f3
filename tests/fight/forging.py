"""Saves that were changed on purpose."""

import json

from rulewright.fight.saves import _digest

SIGNED = ("books", "set", "encounter", "carried", "steps", "layout", "undone")


def forged(fight, change):
    """The fight's save as `change` leaves it, with a digest to match."""
    saved = json.loads(fight.dumps())
    change(saved)
    content = {key: saved[key] for key in SIGNED}
    return json.dumps(saved | {"digest": _digest(content, saved["earlier"])})
