"""Work that is the same on every run, which a front end may keep by putting its own functions here."""

from collections.abc import Callable, Hashable
from typing import TypeVar

_Read = TypeVar("_Read")


def _made_afresh(make: Callable[[], bytes]) -> bytes | None:
    return None


def _read_afresh(key: Hashable, read: Callable[[], _Read]) -> _Read:
    return read()


kept_tables = _made_afresh
"""The grammar's, which take a third of a short command's time: what `make` gave or gives, or None if none are kept."""

kept_reading = _read_afresh
"""What `read` makes of files that ship with Rulewright. It is slow only where YAML has no compiled parser."""
