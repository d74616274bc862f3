"""An encounter as its form holds it, a *plan*: read from a file's text, and written back into that text."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypedDict

from rulewright.base.positions import Span
from rulewright.book import model
from rulewright.book.model import words_of
from rulewright.check.fights.encounters import identifier
from rulewright.fight.variants import stem_of
from rulewright.source import nodes
from rulewright.source.placing import Document, Written, in_brackets
from rulewright.source.quoting import as_yaml
from rulewright.source.rewriting import in_braces
from rulewright.workbench.calls import FieldError
from rulewright.workbench.files.folder import book_named, books_named, from_the_file

_BLANK = "format: 1\n"
_STAND_INS = "# Copies stand in for the members of {}, until that party is brought in.\n"


class Group(TypedDict):
    name: str
    was: str
    """Its name in the text; empty for a new one."""
    fields: dict[str, str]
    """With `from` and `count`. An empty one is left out."""


class Side(TypedDict):
    name: str
    was: str
    fighters: list[Group]


class Joining(TypedDict):
    file: str
    side: int
    absent: list[str]
    places: dict[str, dict[str, str]]
    """By member, those that the form has changed."""


class Plan(TypedDict):
    file: str
    """Empty until it has been saved among the GM's own."""
    text: str
    """What it was read from."""
    title: str
    books: list[str]
    sides: list[Side]
    fight: dict[str, str]
    set: dict[str, str]
    rounds: str
    party: Joining | None


class Wanted(NamedTuple):
    value: "str | list[str] | dict[str, Wanted] | None"
    """None leaves what is there."""
    was: str = ""
    """The key that it had, if it has been renamed."""
    is_block: bool = False
    """Whether a new mapping gets a line for each key."""


def one_line(node: nodes.Node) -> str:
    """As a text box can hold it."""
    return " ".join(map(str.strip, model.text_of(node).strip().splitlines()))


def _under(node: nodes.Node | None) -> dict[str, nodes.Node]:
    return node.values if isinstance(node, nodes.Mapping) else {}


def fields_in(fighter: nodes.Node) -> dict[str, str]:
    values = fighter.values if isinstance(fighter, nodes.Mapping) else {"from": fighter}
    return {key: one_line(value) for key, value in values.items()}


def tags_of(group: Group) -> list[str]:
    return re.findall(r"[^\s,\[\]]+", group["fields"].get("tags", ""))


def plan_in(text: str, file: str) -> Plan:
    """Of text that has an encounter's shape."""
    top = Document(file, text).root.values
    sides = [
        Side(
            name=side,
            was=side,
            fighters=[Group(name=name, was=name, fields=fields_in(one)) for name, one in _under(own).items()],
        )
        for side, own in _under(top["sides"]).items()
    ]
    return Plan(
        file=file,
        text=text,
        title=one_line(top["encounter"]),
        books=books_named(top["books"], file),
        sides=sides,
        fight={key: one_line(value) for key, value in _under(top.get("fight")).items()},
        set={key: one_line(value) for key, value in _under(top.get("set")).items()},
        rounds=one_line(top["rounds"]) if "rounds" in top else "",
        party=None,
    )


def check_names(plan: Plan) -> None:
    """A mapping could not hold those that clash, so the file's own checks would never see them."""
    sides: set[str] = set()
    fighters: set[str] = set()
    for at, side in enumerate(plan["sides"]):
        if not (name := side["name"].strip()) or name in sides:
            raise FieldError(f"side.{at}", "give each side a name of its own")
        if not side["fighters"]:
            raise FieldError(f"side.{at}", "put someone on this side")
        sides.add(name)
        for row, group in enumerate(side["fighters"]):
            if not (name := group["name"].strip()):
                raise FieldError(f"fighter.{at}.{row}", "give them a name")
            if identifier(name) in fighters:
                raise FieldError(f"fighter.{at}.{row}", f"there is another '{name}'; rename one")
            fighters.add(identifier(name))


def text_of(plan: Plan) -> str:
    """Its comments, its order and whatever the form does not show stay as they were."""
    about = _STAND_INS.format(as_yaml(plan["party"]["file"])) if plan["party"] else ""
    document = Document(
        plan["file"] or plan["title"], (plan["text"] or about + _BLANK).removesuffix("\n") + "\n"
    )
    return _holding(document, [], _wanted(plan, document.root.values)).text


def _holding(document: Document, path: list[str], wanted: dict[str, Wanted]) -> Document:
    """Keys that are not wanted go. Those that stay keep their order, and new ones go among them."""
    old = dict(_under(document.at(path)))
    changes: dict[str, Written | None] = {}
    for name, (value, was, _) in wanted.items():
        if name not in old and was in old and was not in wanted:
            document, old[name] = document.renamed(path, was, name), old.pop(was)
        if isinstance(value, dict) and value and _under(old.get(name)):
            document = _holding(document, [*path, name], value)
        elif value is not None and not (name in old and _says(old[name], value)):
            changes[name] = _written(wanted[name])
    order = [name for name in wanted if name in old or name in changes]
    return document.changed(path, changes | dict.fromkeys(old.keys() - wanted.keys()), order)


def _says(node: nodes.Node, value: object) -> bool:
    if isinstance(value, list):
        return [word.text for word in words_of(node)] == value
    return node.values == value if isinstance(node, nodes.Mapping) else one_line(node) == value


def _written(wanted: Wanted) -> Written:
    value = wanted.value
    if not isinstance(value, dict):
        return in_brackets(value) if isinstance(value, list) else as_yaml(value or "")
    inner = {name: _written(one) for name, one in value.items()}
    return inner if wanted.is_block else in_braces({name: str(one) for name, one in inner.items()})


def _given(values: Mapping[str, str]) -> dict[str, Wanted]:
    return {key: Wanted(text.strip()) for key, text in values.items() if text.strip()}


def _wanted(plan: Plan, top: dict[str, nodes.Node]) -> dict[str, Wanted]:
    old_books = [word.text for word in words_of(top.get("books"))]
    spelt = {book_named(book, plan["file"]): book for book in old_books}
    wanted = {key: Wanted(None) for key in top}
    wanted["encounter"] = Wanted(plan["title"].strip())
    wanted["books"] = Wanted([spelt.get(book) or from_the_file(book, plan["file"]) for book in plan["books"]])
    old_sides = _under(top.get("sides"))
    sides = {side["name"].strip(): _side(side, _under(old_sides.get(side["was"]))) for side in plan["sides"]}
    optional = {
        "set": _given(plan["set"]),
        "fight": _given(plan["fight"]),
        "policies": dict(_policies(plan, _under(top.get("policies")))),
    }
    for key, values in optional.items():
        if values:
            wanted[key] = Wanted(values, is_block=True)
        elif _under(top.get(key)):
            del wanted[key]
    wanted["sides"] = Wanted(sides, is_block=True)
    wanted.pop("rounds", None)
    return wanted | _given({"rounds": plan["rounds"]})


def _side(side: Side, old: dict[str, nodes.Node]) -> Wanted:
    fighters = {}
    for group in side["fighters"]:
        before, fields = old.get(group["was"]), _given(group["fields"])
        if fields.get("count") == Wanted("1") and not (before and fields_in(before).get("count") == "1"):
            del fields["count"]
        if "tags" in fields:
            fields["tags"] = Wanted(tags_of(group))
        is_short = list(fields) == ["from"] and not isinstance(before, nodes.Mapping)
        fighters[group["name"].strip()] = Wanted(fields["from"].value if is_short else fields, group["was"])
    return Wanted(fighters, side["was"], is_block=True)


def _policies(plan: Plan, old: dict[str, nodes.Node]) -> Iterator[tuple[str, Wanted]]:
    """Each follows its side or its fighter to a new name, and goes when they do."""
    named: list[Side | Group] = [*plan["sides"], *(one for side in plan["sides"] for one in side["fighters"])]
    for who in old:
        stem, _, number = identifier(who).rpartition("_")
        # A group may have been split into its fighters.
        if identifier(who) in {stem_of(one["name"]) for one in named} | {
            identifier(one["name"]) for one in named
        }:
            yield who, Wanted(None)
            continue
        for one in named:
            name, was = one["name"].strip(), identifier(one["was"] or one["name"])
            is_numbered = number.isdigit() and was == stem
            if identifier(who) == was or is_numbered:
                is_same = identifier(name) == was
                yield (who if is_same else name + f"_{number}" * is_numbered), Wanted(None, who)
                break


def field_at(plan: Plan, text: str, line: int, column: int) -> str | None:
    """The part of the form that wrote this place in its text."""
    offset = sum(map(len, text.splitlines(keepends=True)[: line - 1])) + column - 1
    path: list[str] = []
    node: nodes.Node = Document("", text).root
    while isinstance(node, nodes.Mapping):
        spans = {
            key: Span(at.span.source, at.span.start, node.values[key].span.end)
            for key, at in node.keys.items()
        }
        if (
            key := next((key for key, span in spans.items() if span.start <= offset <= span.end), None)
        ) is None:
            break
        path.append(key)
        node = node.values[key]
    match path:
        case ["sides", side, *inner]:
            at = [one["name"].strip() for one in plan["sides"]].index(side)
            names = [one["name"].strip() for one in plan["sides"][at]["fighters"]]
            return ".".join([f"fighter.{at}.{names.index(inner[0])}", *inner[1:2]]) if inner else f"side.{at}"
        case ["fight" | "set", name, *_]:
            return f"{path[0]}.{name}"
        case ["rounds" | "books"]:
            return path[0]
    return None
