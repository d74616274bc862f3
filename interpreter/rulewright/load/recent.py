"""The last check of each of a few games, which the next house rule over that game starts from."""

from collections.abc import Sequence
from typing import NamedTuple

from rulewright.base.diagnostics import Diagnostic
from rulewright.base.limits import Limits
from rulewright.book.model import Layer, Model
from rulewright.check.reuse import Work
from rulewright.load.constants import Tried
from rulewright.load.roles import game_of

_MOST_GAMES = 6


class Check(NamedTuple):
    overlays: list[tuple[Model, list[Diagnostic]]]
    """With no book, then after each in turn, with all that laying them down has found."""
    work: Work
    tried: Tried


_checks: dict[tuple[Limits, str], Check] = {}


def _key(layers: Sequence[Layer], limits: Limits) -> tuple[Limits, str]:
    game = game_of(layers)
    return limits, game.found.key if game else ""


def known_layers(limits: Limits) -> list[Layer]:
    checks = [check for key, check in _checks.copy().items() if key[0] == limits]
    return [layer for check in checks for layer in check.overlays[-1][0].layers]


def start_for(layers: Sequence[Layer], limits: Limits) -> Check:
    """Its overlays go as far as the books are the same."""
    check = _checks.get(_key(layers, limits)) or Check([(Model([]), [])], {}, {})
    same = [one for height, one in enumerate(check.overlays) if one[0].layers == list(layers[:height])]
    return check._replace(overlays=same)


def forget(layers: Sequence[Layer], limits: Limits) -> None:
    _checks.pop(_key(layers, limits), None)


def remember(layers: Sequence[Layer], limits: Limits, check: Check) -> None:
    forget(layers, limits)
    _checks[_key(layers, limits)] = check
    for oldest in list(_checks)[:-_MOST_GAMES]:
        _checks.pop(oldest, None)
