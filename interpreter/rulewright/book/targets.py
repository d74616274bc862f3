"""The steps and inputs that a modifier's `to` stands for: by name, or by a tag that they carry."""

from typing import NamedTuple, cast

from rulewright.book.model import Entry, Model
from rulewright.source.nodes import Scalar


class Target(NamedTuple):
    word: Scalar
    owner: str
    """A rule or a maneuver."""
    member: str


def tagged_members(model: Model) -> dict[str, list[tuple[str, str]]]:
    """The owners and members that carry each tag, in load order. A rule that has one stands for its result."""
    if "tagged members" not in model.indexes:
        found: dict[str, list[tuple[str, str]]] = {}
        for owner, entry in (*model["rules"].items(), *model["maneuvers"].items()):
            members = (
                entry.entries("inputs")
                | entry.entries("steps")
                | ({"result": entry} if entry.get("result") else {})
            )
            for name, member in members.items():
                for tag in dict.fromkeys(member.tags) if "tags" in member.children else ():
                    found.setdefault(tag, []).append((owner, name))
        model.indexes["tagged members"] = found
    return cast(dict[str, list[tuple[str, str]]], model.indexes["tagged members"])


def targets_of(model: Model, modifier: Entry) -> list[Target]:
    """A word that is no tag is given as it is written, whether or not there is such a member."""
    targets = []
    for word in modifier.words("to"):
        owner, dot, member = word.text.partition(".")
        tagged = None if dot else tagged_members(model).get(word.text)
        targets += [Target(word, *place) for place in tagged or [(owner, member)]]
    return targets
