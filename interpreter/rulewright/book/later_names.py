"""A name that a bundled book gained after its first release gives way to a house rule's own.

Such a name is a word that the bundled books never used before, which `tools/check_names.py` sees to. So it can
be spelt another way all through them without changing what they mean. An input or a step that is listed with its
owner, as `rule.name`, may be any word, and is spelt another way only where it is that rule's.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rulewright.base.data import data_folder
from rulewright.base.diagnostics import Findings
from rulewright.book.model import SECTIONS, Layer, Model, Path, text_of, words_of
from rulewright.book.removal import remove
from rulewright.book.shapes import is_rows, shape_at
from rulewright.formula.syntax import without_text
from rulewright.source.nodes import Mapping, Node, Respelt, Scalar, Sequence

_PROSE = ("doc", "title", "id", "extends")
_TEXT_OR_WORD = re.compile(r"""'[^'\n]*'|"[^"\n]*"|[^\W\d]\w*""")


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
        taken = {one.key.text for one in own}
        spellings: dict[str, _Spelling] = {}
        for listed in later[home.id]:
            owner, _, name = listed.rpartition(".")
            rivals = [
                key
                for holder, key, _ in own
                if key.text == name and (not owner or _is_seen_in(holder, owner))
            ]
            if not rivals:
                continue
            spelling = f"{name}_{home.id}".replace("-", "_")
            while spelling in taken:
                spelling += "_"
            spellings.setdefault(name, _Spelling(spelling, set())).owners.add(owner)
            message = (
                f"'{home.id}' has gained a '{name}' of its own, which goes by '{spelling}' beside this one"
            )
            hint = "rename this one; or, to alter that one, change it with 'previous'"
            findings.warning(rivals[-1].span, "clash", message, hint)
        layers = [
            replace(layer, parts=tuple(_respelt_mapping(part, spellings, (), set()) for part in layer.parts))
            if spellings and layer.found.bundled and home.index in layer.sees
            else layer
            for layer in layers
        ]
    return layers


def _is_seen_in(holder: Path, owner: str) -> bool:
    """Whether a name that is declared there can stand bare in a formula of this rule or maneuver."""
    return holder[0] in ("constants", "roster", "ladders", "modifiers") or holder[1:2] == (owner,)


class _Spelling(NamedTuple):
    word: str
    owners: set[str]
    """An empty name among them stands for the whole book."""


def drop_later_uses(model: Model, under: Model) -> None:
    """A house rule that removes a maneuver, or every effect that does it, could not have known of later such effects."""
    later = later_names()
    before, now = list(_uses(under, later)), list(_uses(model, later))
    is_done = {use.maneuver for use in now if use.path[0] == "maneuvers" and not use.is_later}
    gone = {use.maneuver for use in before if use.path[0] == "maneuvers" and not use.is_later} - is_done
    gone |= under["maneuvers"].keys() - model["maneuvers"].keys()
    for use in now:
        if use.is_later and use.maneuver in gone:
            remove(model, Scalar(".".join(use.path), model[use.path[0]][use.path[1]].span))


class _Use(NamedTuple):
    path: Path
    maneuver: str
    is_later: bool


def _uses(model: Model, later: dict[str, list[str]]) -> Iterator[_Use]:
    """Each effect that does a maneuver, and each `until` that waits on just one."""
    for section, part, keys in (
        ("maneuvers", "effects", ("do",)),
        ("conditions", "until", ("before", "after")),
    ):
        for name, entry in model[section].items():
            for key, child in entry.entries(part).items():
                named = [word.text.partition("(")[0] for verb in keys for word in child.words(verb)]
                gained = later.get(child.layer.id, ()) if child.layer.found.bundled else ()
                if len(named) == 1:
                    yield _Use((section, name, part, key), named[0], key in gained or name in gained)


class Declared(NamedTuple):
    holder: Path
    key: Scalar
    is_shared: bool
    """Whether it stands among other books' names, as a step of the book's own new rule does not."""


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
            yield Declared(path, node.keys[name], True)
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


def words_in(node: Node) -> Iterator[str]:
    """Those of its keys and formulas."""
    if isinstance(node, Scalar):
        yield from _TEXT_OR_WORD.findall(node.text)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from words_in(item)
    else:
        for name, child in node.values.items():
            yield from words_in(node.keys[name])
            yield from words_in(child) if name not in _PROSE else ()


def _respelt(node: Node, spellings: dict[str, _Spelling], path: Path, within: set[str]) -> Node:
    """`within` are the rules and maneuvers whose names a formula here can see."""
    if isinstance(node, Scalar):
        return _respelt_scalar(node, spellings, within)
    if isinstance(node, Mapping):
        return _respelt_mapping(node, spellings, path, within)
    items = tuple(_respelt(item, spellings, path, within) for item in node.items)
    return Sequence(items, node.span, node.spelling and _respelt_scalar(node.spelling, spellings, within))


def _respelt_mapping(
    node: Mapping,
    spellings: dict[str, _Spelling],
    path: Path,
    within: set[str],
    named: set[str] | None = None,
) -> Mapping:
    """`named` are those whose inputs its keys are, where that is not what it stands `within`."""
    respelt = Mapping({}, {}, node.span)
    if path[:1] == ("modifiers",) and len(path) == 2:
        within = {word.text.partition(".")[0] for word in words_of(node.values.get("to"))}
    keys_are_names = path[2:3] in (("inputs",), ("steps",), ("costs",)) and len(path) == 3
    for name, child in node.values.items():
        owners = (
            named if named is not None else within if keys_are_names or path[-1:] == ("cases",) else set()
        )
        key = _respelt_scalar(node.keys[name], spellings, owners)
        inner = () if (*path, name) == ("change",) else (*path, name)
        sees = {name} if path in (("rules",), ("maneuvers",)) else within
        respelt.keys[key.text] = key
        if name == "with" and isinstance(child, Mapping) and path[-1] != "repeat":
            callees = {
                word.text.partition("(")[0]
                for verb in ("call", "do")
                for word in words_of(node.values.get(verb))
            }
            respelt.values[key.text] = _respelt_mapping(child, spellings, inner, sees, callees)
        elif name == "with" and isinstance(child, Mapping):
            respelt.values[key.text] = _respelt_mapping(child, spellings, inner, sees, sees)
        else:
            is_word = name in _PROSE or (name in ("type", "tags") and len(path) > 1)
            respelt.values[key.text] = (
                child if name in _PROSE else _respelt(child, spellings, inner, set() if is_word else sees)
            )
    return respelt


def _owners_of(text: str, word: re.Match[str], within: set[str]) -> set[str]:
    """The rules whose own name a word of a formula would be."""
    before = without_text(text[: word.start()])
    if owner := re.search(r"(\w*)\.\s*$", before):
        return within if owner[1] == "previous" else {owner[1]} - {""}
    if re.match(r"\s*[(\[]", text[word.end() :]):
        return set()
    if not re.match(r"\s*=(?!=)", text[word.end() :]):
        return within
    while before != (before := re.sub(r"\([^()]*\)", "", before)):
        pass
    return set(re.findall(r"(\w+)\s*\([^()]*$", before))


def _respelt_scalar(node: Scalar, spellings: dict[str, _Spelling], within: set[str]) -> Scalar:
    found = [
        word
        for word in _TEXT_OR_WORD.finditer(node.text)
        if word[0] in spellings and spellings[word[0]].owners & {"", *_owners_of(node.text, word, within)}
    ]
    if not found:
        return node
    text = node.text
    offsets = list(node.offsets or range(node.span.start, node.span.start + len(text) + 1))
    for word in reversed(found):
        ending, end = spellings[word[0]].word.removeprefix(word[0]), word.end()
        text = text[:end] + ending + text[end:]
        offsets[end:end] = [offsets[end - 1]] * len(ending)
    return Respelt(text, node.span, node.quoted, tuple(offsets), node.prose)
