"""Working out the grammar's tables takes a third of a short command's time, so a front end may keep them."""

from collections.abc import Callable


def _made_afresh(make: Callable[[], bytes]) -> bytes | None:
    return None


kept_tables = _made_afresh
"""Gives what `make` gave an earlier run, or gives now; None where nothing is kept."""
