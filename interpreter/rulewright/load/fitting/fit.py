"""Puts to one book what was written for another: a question, an encounter or an example.

What it only gives a value to, such as a house rule's own field, is left out. What it reads is borrowed, with all
that this needs in turn. Nothing that acts is borrowed: no maneuver, no modifier, and no change to what the book
has. Nor is a ladder's word, which would move the others.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import BookError
from rulewright.book.layers import read_stack
from rulewright.book.model import Entry, Layer, Path, Value, words_of
from rulewright.book.overlay import entry_of
from rulewright.book.plain import Tree, tree_of, yaml_of
from rulewright.book.shelf import Found, Shelf
from rulewright.check.queries import Checked
from rulewright.check.settings import with_constants
from rulewright.load.checking import check_layers
from rulewright.load.fitting.entries import Fitter
from rulewright.load.fitting.gaps import Gap, Gaps, entry_at
from rulewright.source.nodes import Mapping, Scalar, Sequence


class Fit(NamedTuple):
    book: Checked
    """With what it has borrowed. The same one, if that is nothing."""
    entries: tuple[Entry, ...]
    """Each is the same one, if it needed no change."""
    gaps: tuple[Gap, ...]


def fit(book: Checked, lender: Checked, *entries: Entry) -> Fit:
    """The entries are written for `lender`, with the keys of an encounter or an example, or `inputs` and `of`.

    What neither book has stays, to be reported as the slip that it is. Raises `BookError` if a loan does not load.
    """
    gaps = Gaps(book, lender)
    fitter = Fitter(gaps)
    # Once a field turns out to be read, the values that were given to it count too.
    while True:
        known = len(gaps.borrowed)
        gaps.start_over()
        fitted = tuple(map(fitter.question, entries))
        loans = _loans(gaps, fitter)
        if len(gaps.borrowed) == known:
            break
    if loans:
        settings = _settings(book) + [
            one for one in _settings(lender) if ("constants", one.key.text) in gaps.borrowed
        ]
        book = _with_loans(book, loans)
        for value in settings:
            book = with_constants(book, {value.key.text: value})
    return Fit(book, fitted, gaps.all())


def _settings(book: Checked) -> list[Value]:
    """The values that a caller has given its constants, oldest first."""
    values = (value for entry in book.model["constants"].values() for value in entry["value"].history()[::-1])
    return [value for value in values if value.span.source.typed]


def _loans(gaps: Gaps, fitter: Fitter) -> tuple[tuple[str, str], ...]:
    """A name and a text for each of the lender's books that has a part in them, so that `previous` holds."""
    trees: dict[Layer, Tree] = {layer: {} for layer in gaps.lender.model.layers}
    done = 0
    while waiting := list(gaps.borrowed)[done:]:
        done += len(waiting)
        for path in waiting:
            gaps.needing = path
            for layer, place, written in _writings(gaps, path):
                holder = trees[layer]
                for key in place[:-1]:
                    holder = holder.setdefault(key, {})
                fitted = fitter.loan(path, written)
                holder |= tree_of(Entry(fitted.key, layer, {place[-1]: fitted}))
    gaps.needing = None
    loans = []
    for layer, tree in trees.items():
        words = (word for part in layer.parts for word in words_of(part.values.get("remove")))
        within = tuple(f"{'.'.join(path)}." for path in gaps.borrowed if path[0] != "conditions")
        if removed := tuple(word for word in words if word.text.startswith(within)):
            tree["remove"] = Sequence(removed, layer.parts[0].span)
        if tree:
            loans.append((f"<borrowed from {layer.id}>", yaml_of(tree)))
    return tuple(loans)


def _writings(gaps: Gaps, path: Path) -> Iterator[tuple[Layer, Path, Entry | Value]]:
    """All that the lender's books say at a path, with where each must go in a loan."""
    entry = entry_at(gaps.lender.model, path)
    assert entry
    for layer in gaps.lender.model.layers[entry.layer.index :]:
        for part in layer.parts:
            for place in (path, ("change", *path)):
                node: object = part
                for key in place:
                    node = node.values.get(key) if isinstance(node, Mapping) else None
                if isinstance(node, Mapping | Sequence | Scalar):
                    written = (
                        entry_of(entry.key, node, layer)
                        if isinstance(node, Mapping)
                        else Value(entry.key, node, layer)
                    )
                    yield layer, ("change", *path) if path[2:] else place, written


@lru_cache(maxsize=4)
def _with_loans(book: Checked, loans: tuple[tuple[str, str], ...]) -> Checked:
    """Remembered, since each cell of a table borrows the same."""
    layers, limits = list(book.model.layers), book.program.limits
    findings = Findings()
    for name, text in loans:
        head = f"format: 1\nid: borrowed\n{text}\n"
        stack = read_stack([Found(name, name, ((name, head),))], Shelf(limits), findings)
        sees = frozenset(range(len(layers) + 1))
        layers.append(replace(stack.layers[0], index=len(layers), sees=sees))
    lent, found = (book, []) if findings.errors else check_layers(layers, limits)
    # A borrowed step is used by the question alone.
    faults = [one for one in found if one.severity == "error" and one.code != "unused-step"]
    if errors := findings.errors + faults:
        raise BookError("what it would have to borrow does not work there:", errors)
    return lent
