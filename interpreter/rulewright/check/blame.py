"""Moves a fault that shows in one book to the book above it that brought it about."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial

from rulewright.base.diagnostics import Diagnostic, diagnose
from rulewright.book.model import NOTES, Edit, Layer, Model
from rulewright.book.targets import targets_of
from rulewright.formula.syntax import NAME

_VERBS = {"remove": "removing", "change": "this change to", "add": "adding"}
_MOST_CHECKS = 12
"""Each costs as much as loading. Beyond them, a fault is told in the lowest book that may have caused it."""


def blame(
    found: Sequence[Diagnostic], model: Model, check: Callable[[Sequence[Layer]], list[Diagnostic]]
) -> list[Diagnostic]:
    """`check` gives the findings of a stack of books; it is asked about shorter ones than the model's."""
    layers = model.layers
    owners = {source.name: layer.index for layer in layers for source in layer.sources}
    shorter: dict[int, set[tuple[str, int, int, str]]] = {}

    def shows_at(height: int, diagnostic: Diagnostic) -> bool:
        if height not in shorter:
            if len(shorter) >= _MOST_CHECKS:
                return True
            shorter[height] = set(map(_identity, check(layers[: height + 1])))
        return _identity(diagnostic) in shorter[height]

    placed: dict[tuple[object, ...], Diagnostic] = {}
    for diagnostic in found:
        home = owners.get(diagnostic.file, len(layers))
        culprit = home
        # A warning about a book's own text stays where it is.
        may_move = diagnostic.severity == "error" or diagnostic.code in ("row-gap", "row-missed")
        if may_move and home < len(layers) - 1 and not shows_at(home, diagnostic):
            above = range(home + 1, len(layers) - 1)
            culprit += 1 + bisect_left(above, True, key=partial(shows_at, diagnostic=diagnostic))
        edits = [] if culprit == home else _edits_of(model, culprit)
        if not edits:
            placed[(diagnostic,)] = diagnostic
            continue
        edit = _likeliest(edits, diagnostic, model)
        verb = _VERBS[edit.action]
        name = ".".join(edit.path[:-1] if edit.path[-1] == "value" else edit.path)
        message = f"{verb} '{name}' breaks {diagnostic.file}:{diagnostic.line}: {diagnostic.message}"
        hint = f"{diagnostic.hint}; or undo this"
        if edit.action == "remove":
            hint = "keep it, or change what uses it too"
        elif diagnostic.code == "unknown-name":
            hint = "undo this, or change that line too"
        moved = diagnose(edit.span, diagnostic.code, message, hint, diagnostic.severity)
        placed.setdefault((edit.span, diagnostic.code), moved)
    return sorted(placed.values(), key=lambda found: (found.file, found.line, found.column))


def _edits_of(model: Model, height: int) -> list[Edit]:
    return [edit for edit in model.edits if edit.layer.index == height and edit.path[-1] not in NOTES]


def _identity(diagnostic: Diagnostic) -> tuple[str, int, int, str]:
    return diagnostic.file, diagnostic.line, diagnostic.column, diagnostic.code


def _likeliest(edits: Sequence[Edit], diagnostic: Diagnostic, model: Model) -> Edit:
    """The edit whose names stand nearest to the fault."""
    texts = (diagnostic.underlined, diagnostic.message, diagnostic.source_line)
    words = [set(NAME.findall(text)) for text in texts]
    above = [
        entry for section in model.sections.values() for entry in section.values()
        if entry.span.source.name == diagnostic.file and entry.span.line <= diagnostic.line
    ]  # fmt: skip
    words.append({max(above, key=lambda entry: entry.span.start).name} if above else set())

    def nearness(edit: Edit) -> list[bool]:
        names = [edit.path[1], *edit.path[2 if edit.path[0] in ("sheets", "roster") else 3 :][:1]]
        if edit.path[0] == "modifiers" and (modifier := model["modifiers"].get(edit.path[1])):
            names = [name for target in targets_of(model, modifier) for name in target[1:]] or names
        return [name in near for near in words for name in (names[-1], names[0])]

    # What a book adds comes after its parts, and is what a reader would name.
    nearest = max(edits, key=nearness)
    wholes = (edit for edit in edits if edit.action == "add" and nearest.path[: len(edit.path)] == edit.path)
    return min(wholes, key=lambda edit: len(edit.path), default=nearest)
