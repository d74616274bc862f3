"""The books that a house rule is compared with: what lies under it, or the game alone."""

from contextlib import suppress

from rulewright.base.errors import BookError, InputError
from rulewright.check.queries import Checked
from rulewright.load.checking import check_layers
from rulewright.load.roles import house_rules


def without_top(book: Checked) -> Checked:
    """All that lies under the top book."""
    return _lowest_layers(book, len(book.model.layers) - 1)


def needs_a_game_under(book: Checked, hint: str) -> None:
    """For comparing fights, which `play` alone cannot hold."""
    if not house_rules(book.model.layers):
        raise InputError(f"no game lies under '{book.top('id')}'; {hint}")


def without_house_rules(book: Checked) -> Checked:
    """A book that only works with the next one over it is part of the game."""
    layers = book.model.layers
    for layer in house_rules(layers):
        with suppress(BookError):
            return _lowest_layers(book, layer.index)
    return _lowest_layers(book, len(layers)) if book.constants_set() else book


def _lowest_layers(book: Checked, count: int) -> Checked:
    """The first books of the stack, with their constants as written."""
    under, found = check_layers(book.model.layers[:count], book.program.limits)
    if errors := [one for one in found if one.severity == "error"]:
        raise BookError("the books underneath do not work on their own:", errors)
    return under
