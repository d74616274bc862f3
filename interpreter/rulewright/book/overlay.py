"""Lays each book over those underneath: `remove` first, then its new entries, then `change`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault
from rulewright.base.positions import Span
from rulewright.base.wording import listed, nearest, suggest, with_article
from rulewright.book.later_names import (
    drop_later_uses,
    drop_stranded,
    keep_for_later_readers,
    keep_later_fields,
    with_later_words,
)
from rulewright.book.letter_case import report_letter_case
from rulewright.book.model import (
    MOST_ITEMS,
    NOTES,
    SECTIONS,
    Edit,
    Entry,
    Layer,
    Model,
    Path,
    Value,
    words_of,
)
from rulewright.book.removal import remove
from rulewright.book.shapes import (
    STEP,
    Shape,
    is_effects,
    is_printed,
    is_rows,
    is_say,
    is_spelt_like_a_step,
    shape_at,
)
from rulewright.book.shown_values import MARK
from rulewright.book.signed_numbers import check_changed_value
from rulewright.book.spelt_out import Members, with_arguments, with_value
from rulewright.book.unused import report_unused_steps
from rulewright.source.nodes import Mapping, Node, Scalar

_PREVIOUS = re.compile(r"\bprevious\b")


def overlay(under: Model, layer: Layer, findings: Findings) -> Model:
    """`under` stays as it is."""
    model = under.copy()
    model.layers.append(layer)
    _Overlay(model, layer, findings).apply()
    return model


def entry_of(key: Scalar, node: Node, layer: Layer) -> Entry:
    """A mapping that stands alone, such as an example, as an entry."""
    entry = Entry(key, layer)
    for name, child in _members(node):
        nested = isinstance(child, Mapping)
        entry.children[name.text] = entry_of(name, child, layer) if nested else Value(name, child, layer)
    return entry


def examples_of(book: Layer, home: Layer) -> list[Entry]:
    """Any book's examples, as though `home` held them."""
    sections = (part.values.get("examples") for part in book.parts)
    return [entry_of(key, node, home) for section in sections for key, node in _members(section)]


def _members(node: Node | None) -> Iterator[tuple[Scalar, Node]]:
    if isinstance(node, Mapping):
        for name, child in node.values.items():
            yield node.keys[name], child


class _Overlay:
    def __init__(self, model: Model, layer: Layer, findings: Findings) -> None:
        self._model = model
        self._layer = layer
        self._findings = findings
        self._changing = False
        self._top: Entry | None = None

    def apply(self) -> None:
        parts = self._layer.parts
        removals = [word for part in parts for word in words_of(part.values.get("remove"))]
        under = self._model.copy() if removals and not self._layer.found.bundled else None
        for word in removals:
            self._remove(word)
        if under:
            drop_later_uses(self._model, under)
        self._model.examples = {}
        for part in parts:
            for section in SECTIONS:
                for key, node in _members(part.values.get(section)):
                    self._add(section, key, node)
            for key, node in _members(part.values.get("examples")):
                if not self._taken("example", key, self._model.examples.get(key.text)):
                    self._model.examples[key.text] = entry_of(key, node, self._layer)
        if under:
            drop_stranded(self._model, under)
            keep_later_fields(self._model, under)
        self._stand_in_for_broken_entries()
        self._changing = True
        for part in parts:
            for heading, entries in _members(part.values.get("change")):
                for key, node in _members(entries):
                    self._change(heading.text, key, node)
        if under:
            keep_for_later_readers(self._model, under)
        report_unused_steps(self._model, self._layer, self._findings)
        report_letter_case(self._model, self._layer, self._findings)

    def _edit(self, action: str, path: Path, span: Span) -> None:
        self._model.edits.append(Edit(self._layer, action, path, span))

    def _remove(self, word: Scalar) -> None:
        try:
            path, holders = remove(self._model, word)
        except Fault as fault:
            self._findings.add(fault.diagnostic(word.span))
            return
        self._edit("remove", path, word.span)
        if holders:
            self._top = holders[0]
            self._top.changes.append((self._layer, word.span))
            self._check_complete(holders[-1], path[:-1], word.span, {})

    def _taken(self, noun: str, key: Scalar, other: Entry | None) -> bool:
        if other:
            message = f"there is already {with_article(noun)} called '{key.text}', at {other.span.place}"
            hint = "rename one"
            if other.layer.index not in self._layer.sees:
                hint = "neither book extends the other, so rename one, or import it again with --prefix"
            elif other.layer is not self._layer:
                hint = "to alter that one, put this under 'change:'; or choose another name"
            self._findings.error(key.span, "name-taken", message, hint)
        return other is not None

    def _add(self, section: str, key: Scalar, node: Node) -> None:
        if not self._taken(SECTIONS[section], key, self._model[section].get(key.text)):
            self._top = self._model[section][key.text] = Entry(key, self._layer)
            self._edit("add", (section, key.text), key.span)
            self._merge(self._top, key, node, (section, key.text))

    def _stand_in_for_broken_entries(self) -> None:
        for path in self._layer.broken:
            place = path[1:] if path[0] == "change" else path
            if len(place) == 2 and place[0] in SECTIONS:
                key = Scalar(place[1], self._layer.parts[0].span)
                section = self._model[place[0]]
                section[key.text] = replace(section.get(key.text) or Entry(key, self._layer), broken=True)

    def _change(self, section: str, key: Scalar, node: Node) -> None:
        entry = self._model[section].get(key.text)
        if entry is None:
            elsewhere = [other for other in SECTIONS if key.text in self._model[other]]
            hint = f"a new {SECTIONS[section]} goes under '{section}:', outside 'change:'"
            if not self._layer.index:
                hint = "name the book that holds it under 'extends:'"
            hint = suggest(key.text, self._model[section], hint)
            if elsewhere:
                hint = f"it is one of the '{elsewhere[0]}'"
            message = f"there is no {SECTIONS[section]} called '{key.text}' to change"
            self._findings.error(key.span, "unknown-name", message, hint)
        elif not entry.broken:
            entry = self._top = self._model[section][key.text] = entry.copy()
            entry.changes.append((self._layer, key.span))
            if isinstance(node, Mapping) and not node.values:
                self._findings.warning(
                    key.span, "no-effect", "this changes nothing", "say what should change"
                )
            self._merge(entry, key, node, (section, key.text))

    def _merge(self, entry: Entry, key: Scalar, node: Node, path: Path) -> None:
        shape = shape_at(path)
        members = list(_members(node))
        if shape and shape.short and not isinstance(node, Mapping):
            members = [(Scalar(shape.short, key.span), node)]
        if shape:
            members = self._spelt_out(members, entry, shape)
        if shape and self._changing:
            written = {name.text for name, _ in members}
            for rivals in shape.rivals:
                for rival in set(rivals) - written if written & set(rivals) else ():
                    entry.children.pop(rival, None)
            # A die's carry was given for its old faces.
            if path[0] == "dice" and "faces" in written and "carry" not in written:
                entry.children.pop("carry", None)
        is_amid = any(name.text not in ("value", "type", "doc") for name, _ in members)
        # Rows come last, since they are read by the columns.
        for name, child in sorted(members, key=lambda member: is_rows((*path, member[0].text))):
            self._merge_member(entry, name, child, (*path, name.text), is_amid=is_amid)
        if is_effects(path):
            self._place_effects(entry, [name.text for name, _ in members])
        if len(path) == 2:
            self._check_complete(entry, path, key.span, {})

    def _spelt_out(self, members: Members, old: Entry, shape: Shape, key: str = "value") -> Members:
        try:
            if shape.noun == "effect":
                return with_arguments(members, old)
            replaced = old[key].node if old.get(key) else None
            return with_value(members, replaced) if shape.short == "value" else members
        except Fault as fault:
            self._findings.add(fault.diagnostic(old.span))
            assert self._top
            self._top.broken = True
            return [(Scalar("value", old.span), Scalar("", old.span))]

    def _merge_member(
        self, entry: Entry, key: Scalar, node: Node, path: Path, *, is_amid: bool = False
    ) -> None:
        """A `value` that `is_amid` other changes may be written out just to keep it."""
        old = entry.children.get(key.text)
        if isinstance(node, Mapping) and is_spelt_like_a_step(path):
            node = self._spelt_out(list(_members(node)), entry, STEP, key.text)[0][1]
        if is_rows(path) or not (isinstance(node, Mapping) or shape_at(path)):
            value = Value(key, node, self._layer, self._changing, old if isinstance(old, Value) else None)
            value.columns = tuple(entry.entries("columns")) if is_rows(path) else ()
            value.is_printed, value.is_say = is_printed(path), is_say(path)
            entry.children[key.text] = value
            if key.text == "doc" and MARK in value.text:
                self._model.showing[path[:-1]] = None
            if self._changing:
                if path[::2] == ("ladders", "value"):
                    entry.children[key.text] = with_later_words(entry, value)
                self._edit("change", path, key.span)
                self._warn_of_lost_change(value, path, may_repeat=is_amid and key.text == "value")
                check_changed_value(self._model, entry, value, path, self._findings)
                if len(value.items()) > MOST_ITEMS and _PREVIOUS.search(value.text):
                    self._fail(value.span, "limit", "this list has grown too long", "write 'previous' once")
                    value.previous = None
            return
        siblings = entry.children
        is_new = not isinstance(old, Entry)
        if isinstance(old, Entry):
            child = old.copy()
            child.changes.append((self._layer, key.span))
        else:
            child = Entry(key, self._layer)
        self._merge(child, key, node, path)
        self._check_complete(child, path, key.span, siblings if is_new else {})
        if self._changing and is_new:
            self._edit("add", path, key.span)
            is_required = "type" in child.children and "default" not in child.children
            if path[::2] == ("rules", "inputs") and is_required:
                hint = f"write {{type: {child.text('type')}, default: ...}}, so that the rule's callers still work"
                message = f"'{key.text}' is a new input of '{path[1]}', so it needs a default"
                self._fail(key.span, "missing-key", message, suggest(key.text, siblings, hint))
        entry.children[key.text] = child

    def _fail(self, span: Span, code: str, message: str, hint: str) -> None:
        self._findings.error(span, code, message, hint)
        if self._top:
            self._top.broken = True

    def _check_complete(
        self, entry: Entry, path: Path, span: Span, siblings: dict[str, Entry | Value]
    ) -> None:
        shape = shape_at(path)
        for keys in shape.needs if shape else ():
            if shape and not any(key in entry.children for key in keys):
                wanted = listed([f"'{key}'" for key in keys], "or")
                close = nearest(entry.name, siblings)
                hint = f"did you mean to change '{close}'?" if close else f"give it {wanted}"
                self._fail(span, "missing-key", f"the {shape.noun} '{entry.name}' has no {wanted}", hint)

    def _place_effects(self, effects: Entry, written: list[str]) -> None:
        for name in written:
            effect = effects.part(name)
            anchor = effect and (effect.get("before") or effect.get("after"))
            if not (effect and anchor and anchor.layer is self._layer):
                continue
            order = [other for other in effects.children if other != name]
            if anchor.text not in order:
                message = f"there is no effect '{anchor.text}' here"
                self._fail(anchor.span, "unknown-name", message, suggest(anchor.text, order))
                continue
            order.insert(order.index(anchor.text) + (anchor.key.text == "after"), name)
            effects.children = {other: effects.children[other] for other in order}

    def _warn_of_lost_change(self, value: Value, path: Path, *, may_repeat: bool) -> None:
        old = value.previous
        if old is None or path[-1] in NOTES or value.is_say or is_rows(path):
            return
        name = ".".join(path[:-1] if path[-1] == "value" else path)
        if value.text.strip() == "previous":
            same = True
        elif _PREVIOUS.search(value.text):
            return
        else:
            same = old.text.split() == value.text.split()
        is_underneath = old.layer.index in self._layer.sees
        if same and path[-1] != "type" and not may_repeat and (is_underneath or not old.changed):
            self._findings.warning(
                value.span, "no-effect", f"'{name}' is already this", "change it, or remove it"
            )
        elif not same and old.changed and (old.layer is self._layer or not is_underneath):
            message = (
                f"'{name}' is changed both here and at {old.span.place}; this one wins, and that one is lost"
            )
            hint = "build on the other with 'previous', or drop one of the two"
            self._findings.warning(value.span, "clash", message, hint)
