"""The books that a house rule is compared with: what lies under it, or the game alone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rulewright.base.errors import BookError, InputError
from rulewright.check.queries import Checked
from rulewright.load.checking import check_layers
from rulewright.load.roles import house_rules
from rulewright.load.shelves import find, shelf_for


def without_top(book: Checked) -> Checked:
    """All that lies under the top book."""
    return _lowest_layers(book, len(book.model.layers) - 1)


def without_house_rule(book: Checked, references: Sequence[str], root: Path | None = None) -> Checked:
    """Less the last of the books that were named, even where it lies under others; else less the top one.

    A book over it stays, unless it does not work without it. One that only lists several others stands for them all.
    """
    layers = book.model.layers
    named = find(shelf_for(None, root, book.program.limits), references[-1]) if references else None
    gone = next(
        (layer for layer in house_rules(layers) if named and layer.found.key == named.key), layers[-1]
    )
    if gone is layers[-1] and gone.parents[1:] and not any(edit.layer is gone for edit in book.model.edits):
        return without_house_rules(book)
    under = _lowest_layers(book, gone.index)
    places = {index: index for index in range(gone.index)}
    for layer in layers[gone.index + 1 :]:
        kept = under.model.layers
        moved = places | {layer.index: len(kept)}
        sees = frozenset(moved[index] for index in layer.sees if index in moved)
        # What extended a book that is gone now extends the last of those that lay under that one.
        parents = tuple(
            max((moved[index] for index in layers[parent].sees if index in moved), default=0)
            for parent in layer.parents
        )
        stack, found = check_layers(
            [*kept, replace(layer, index=len(kept), sees=sees, parents=parents)], book.program.limits
        )
        if not any(one.severity == "error" for one in found):
            under, places = stack, moved
    return under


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
