"""Finds the game that a handbook's house rules are told against."""

from rulewright.api.loading import lowest_layers
from rulewright.base.errors import BookError, InputError
from rulewright.check.queries import Checked
from rulewright.handbook.site import game_layers, handbook_files


def handbook(book: Checked, against: Checked | None) -> dict[str, str]:
    if not book.model.layers:
        raise InputError("a handbook is made from a book; name one, as in -b BOOK")
    return handbook_files(book, against or _game(book))


def _game(book: Checked) -> Checked:
    """A book that only works with the next one over it is part of the game, and no baseline."""
    for count in range(len(game_layers(book.model)), len(book.model.layers)):
        try:
            return lowest_layers(book, count)
        except BookError:
            continue
    is_set = any(entry["value"].span.source.typed for entry in book.model["constants"].values())
    return lowest_layers(book, len(book.model.layers)) if is_set else book
