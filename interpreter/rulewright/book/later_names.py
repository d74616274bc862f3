"""A name that a bundled book gained after its first release gives way to a house rule's own.

Such a name is a word that the bundled books never used before, which `tools/check_names.py` sees to. So it can
be spelt another way all through them without changing what they mean. An input or a step that is listed with its
owner, as `rule.name`, may be any word, and is spelt another way only where it is that rule's.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from rulewright.base.data import data_folder
from rulewright.base.diagnostics import Findings
from rulewright.book.model import SECTIONS, Entry, Layer, Model, Path, Value, text_of, words_of
from rulewright.book.removal import remove
from rulewright.book.respelling import Spelling, respelt, words_in
from rulewright.book.shapes import is_rows, shape_at
from rulewright.source.nodes import Mapping, Node, Scalar, Sequence

_BARE = r"(?<![\w.]){}\b(?!\s*=[^=])"
_MENTIONS = {
    "rules": r"(?<![\w.]){}\(",
    "tables": r"(?<![\w.]){}\[",
    "conditions": r"(?:\.|\bhas +(?:no +)?){}\b",
    "constants": _BARE,
    "roster": _BARE,
}


@cache
def later_names() -> dict[str, list[str]]:
    """By the id of the bundled book that gained them."""
    lines = (data_folder("rulebooks") / "later-names.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.partition(":") for line in lines if line.strip() and not line.startswith("#"))
    return {book.strip(): names.split() for book, _, names in pairs}


def give_way(layers: list[Layer], findings: Findings) -> list[Layer]:
    """The same stack, in which the bundled books have another word for each name that a house rule holds."""
    bundled = [layer for layer in layers if layer.found.bundled]
    theirs = [layer for layer in layers if not layer.found.bundled]
    later = later_names() if bundled and theirs else {}
    for home in (layer for layer in bundled if layer.id in later):
        own = [one for layer in theirs for one in declared(layer.parts) if one.is_shared]
        gained = set(later[home.id]) - {one.key.text for one in own if len(one.holder) == 1}
        # A book that changes a later entry was written with the later names in sight.
        aware = {source for layer in theirs if gained & _changed_entries(layer) for source in layer.sources}
        own = [one for one in own if not (one.may_be_a_change and one.key.span.source in aware)]
        taken = {one.key.text for one in own}
        spellings: dict[str, Spelling] = {}
        for listed in later[home.id]:
            owner, _, name = listed.rpartition(".")
            rivals = [
                key
                for holder, key, *_ in own
                if key.text == name and (not owner or _is_seen_in(holder, owner))
            ]
            if not rivals:
                continue
            spelling = f"{name}_{home.id}".replace("-", "_")
            while spelling in taken:
                spelling += "_"
            spellings.setdefault(name, Spelling(spelling, set())).owners.add(owner)
            message = (
                f"'{home.id}' has gained a '{name}' of its own, which goes by '{spelling}' beside this one"
            )
            hint = "rename this one; or, to alter that one, change it with 'previous'"
            findings.warning(rivals[-1].span, "clash", message, hint)
        layers = [
            _respelt(layer, spellings)
            if spellings and layer.found.bundled and home.index in layer.sees
            else layer
            for layer in layers
        ]
    return layers


def _respelt(layer: Layer, spellings: dict[str, Spelling]) -> Layer:
    parts = tuple(respelt(part, spellings) for part in layer.parts)
    return replace(layer, parts=parts, doc=text_of(parts[0].values["doc"]) if layer.doc else "")


def _changed_entries(layer: Layer) -> set[str]:
    changes = [change for part in layer.parts if isinstance(change := part.values.get("change"), Mapping)]
    sections = [section for change in changes for section in change.values.values()]
    return {name for section in sections if isinstance(section, Mapping) for name in section.values}


def _is_seen_in(holder: Path, owner: str) -> bool:
    """Whether a name that is declared there can stand bare in a formula of this rule or maneuver."""
    return holder[0] in ("constants", "roster", "ladders", "modifiers") or holder[1:2] == (owner,)


def drop_later_uses(model: Model, under: Model) -> None:
    """A house rule that removes a maneuver, or every effect that does it, could not have known of later such effects."""
    later = later_names()
    before, now = list(_uses(under, later)), list(_uses(model, later))
    is_done = {use.maneuver for use in now if use.path[0] == "maneuvers" and not use.is_later}
    gone = {use.maneuver for use in before if use.path[0] == "maneuvers" and not use.is_later} - is_done
    gone |= under["maneuvers"].keys() - model["maneuvers"].keys()
    for use in now:
        if use.is_later and use.maneuver in gone:
            _drop(model, use)


def _drop(model: Model, use: "_Use") -> None:
    """An `until` that waits on other maneuvers too goes on waiting for those."""
    section, name, part, key = use.path
    old = model[section][name].entries(part)[key]
    _, holders = remove(model, Scalar(".".join(use.path), old.span))
    for moment in ("before", "after") if part == "until" else ():
        if others := tuple(word for word in old.words(moment) if word.text != use.maneuver):
            kept = holders[-1].children[key] = old.copy()
            kept.children[moment] = replace(old[moment], node=Sequence(others, old[moment].span))


def drop_stranded(model: Model, under: Model) -> None:
    """A later modifier goes with the step that it adjusts, and a later effect with the condition that it gives."""
    later = later_names()

    def is_later(name: str, entry: Entry) -> bool:
        return _is_later(name, entry.layer, later)

    def has(book: Model, target: str) -> bool:
        owner, _, part = target.partition(".")
        entry = book["rules"].get(owner) or book["maneuvers"].get(owner)
        return bool(entry and part in ("result", *entry.entries("inputs"), *entry.entries("steps")))

    gone = under["conditions"].keys() - model["conditions"].keys()
    stranded = [
        (f"modifiers.{name}", entry)
        for name, entry in model["modifiers"].items()
        if is_later(name, entry)
        and any(has(under, word.text) and not has(model, word.text) for word in entry.words("to"))
    ] + [
        (f"maneuvers.{name}.effects.{key}", effect)
        for name, entry in model["maneuvers"].items()
        for key, effect in entry.entries("effects").items()
        if (is_later(name, effect) or is_later(key, effect)) and effect.text("give").partition("(")[0] in gone
    ]
    for path, entry in stranded:
        remove(model, Scalar(path, entry.span))


def keep_for_later_readers(model: Model, under: Model) -> None:
    """An entry that has been removed, with every use that its game had of it, stays if a later part reads it."""
    later = later_names()

    def readers(entry: Entry, mention: re.Pattern[str], *, is_later: bool) -> Iterator[bool]:
        """For each formula that has the mention, whether it is in a later part."""
        is_later = is_later or _is_later(entry.name, entry.layer, later)
        for child in entry.children.values():
            if isinstance(child, Entry):
                yield from readers(child, mention, is_later=is_later)
            elif not child.is_prose and mention.search(child.text):
                yield is_later and child.layer.found.bundled

    for section, pattern in _MENTIONS.items():
        for name in under[section].keys() - model[section].keys():
            mention = re.compile(pattern.format(re.escape(name)))
            entries = (entry for kind in SECTIONS for entry in model[kind].values())
            found = {one for entry in entries for one in readers(entry, mention, is_later=False)}
            if found == {True}:
                model[section][name] = under[section][name]


def keep_later_fields(model: Model, under: Model) -> None:
    """A condition that is removed and written anew has the fields that the old one had gained."""
    later = later_names()
    for name, old in under["conditions"].items():
        new, own = model["conditions"].get(name), old.entries("fields")
        gained = {key: field for key, field in own.items() if _is_later(key, field.layer, later)}
        if new and new.layer is not old.layer and gained and not _is_later(name, old.layer, later):
            fields = (new.part("fields") or Entry(new.key, new.layer)).copy()
            fields.children |= {key: field for key, field in gained.items() if key not in fields.children}
            new.children["fields"] = fields


def with_later_words(ladder: Entry, value: Value) -> Value:
    """A ladder that is listed anew keeps the words that it had gained, which its game's tables have rows for."""
    later, listed = later_names(), {word.text for word in value.words()}
    if (
        not isinstance(value.node, Sequence)
        or value.layer.found.bundled
        or _is_later(ladder.name, ladder.layer, later)
    ):
        return value
    versions = value.history()[1:]
    gained = [
        word
        for word in (versions[0].words() if versions else ())
        if word.text not in listed and any(_is_later(word.text, one.layer, later) for one in versions)
    ]
    return replace(value, node=replace(value.node, items=(*value.node.items, *gained))) if gained else value


def later_reading(owner: str, written: str, layer: Layer) -> int | None:
    """What a game takes for `step.part`, which it has come to read, where a house rule's own step has no such part."""
    start = f"{owner}.{written}="
    listed = later_names().get(layer.id, ()) if layer.found.bundled else ()
    return next((int(one.removeprefix(start)) for one in listed if one.startswith(start)), None)


def _is_later(name: str, layer: Layer, later: dict[str, list[str]]) -> bool:
    word = name.rstrip("_").removesuffix(f"_{layer.id}".replace("-", "_"))
    return layer.found.bundled and not {name, word}.isdisjoint(later.get(layer.id, ()))


class _Use(NamedTuple):
    path: Path
    maneuver: str
    is_later: bool


def _uses(model: Model, later: dict[str, list[str]]) -> Iterator[_Use]:
    """Each effect that does a maneuver, and each that an `until` waits on."""
    for section, part, keys in (
        ("maneuvers", "effects", ("do",)),
        ("conditions", "until", ("before", "after")),
    ):
        for name, entry in model[section].items():
            for key, child in entry.entries(part).items():
                named = [word.text.partition("(")[0] for verb in keys for word in child.words(verb)]
                gained = later.get(child.layer.id, ()) if child.layer.found.bundled else ()
                for maneuver in named:
                    yield _Use((section, name, part, key), maneuver, key in gained or name in gained)


class Declared(NamedTuple):
    holder: Path
    key: Scalar
    is_shared: bool
    """Whether it stands among other books' names, as a step of the book's own new rule does not."""
    may_be_a_change: bool = False


def declared(parts: tuple[Mapping, ...]) -> Iterator[Declared]:
    """Each name that a book brings in."""
    words = [word for part in parts for word in words_in(part)]
    for part in parts:
        change = part.values.get("change")
        for section in SECTIONS:
            yield from _declared(part.values.get(section), (section,), None)
            if isinstance(change, Mapping):
                yield from _declared(change.values.get(section), (section,), words)


def _declared(node: Node | None, path: Path, words: list[str] | None) -> Iterator[Declared]:
    """`words` are those of the whole book, where `node` stands under `change`."""
    is_ladder = path[0] == "ladders" and path[2:] in ((), ("value",))
    if is_ladder or path[::2] == ("dice", "aliases"):
        yield from (Declared(path[:2], word, True) for word in words_of(node) if word.text != "previous")
    if not isinstance(node, Mapping) or is_rows(path):
        return
    for name, child in node.values.items():
        inner = (*path, name)
        is_part = len(inner) > 2 and shape_at(inner) and inner[::2] != ("rules", "repeat")
        if words is None and (is_part or len(inner) == 2):
            yield Declared(path, node.keys[name], not is_part)
        elif words is not None and is_part and _could_be_new(inner, child, words):
            yield Declared(path, node.keys[name], True, may_be_a_change=True)
        yield from _declared(child, inner, words)


def _could_be_new(path: Path, node: Node, words: list[str]) -> bool:
    """Whether a part under `change` would have loaded before the book underneath had one of that name."""
    shape, name = shape_at(path), path[-1]
    assert shape
    keys = node.values if isinstance(node, Mapping) else [shape.short]
    return (
        all(any(key in keys for key in needed) for needed in shape.needs)
        and not re.search(rf"\bprevious\b(?!\.(?!{re.escape(name)}\b))", text_of(node))
        and (shape.noun != "step" or words.count(name) > 1)
    )
