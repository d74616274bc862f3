"""Reads a party file, and writes changes into its text."""

import re
from collections.abc import Mapping as Changes
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rulewright.ask.typed import CALLER
from rulewright.base.diagnostics import Findings
from rulewright.base.errors import BookError, SaveError
from rulewright.base.limits import Limits
from rulewright.base.positions import SourceFile
from rulewright.book.model import Entry, Value
from rulewright.book.overlay import entry_of
from rulewright.book.plain import tree_of
from rulewright.check.fights.encounters import identifier
from rulewright.fight.encounter_file import EncounterFile, file_content
from rulewright.source.decode import decode
from rulewright.source.nodes import Mapping, Scalar
from rulewright.source.quoting import as_yaml, written
from rulewright.source.rewriting import Splice, changing, in_braces, is_plain_flow, replacing, spliced

_COMMENT_LINES = re.compile(r"(?:[ \n]*+#.*\n)+")
_TIMES = re.compile(r"\(kept ([0-9]{1,9}) times\)$")

SIDE = "party"
"""What the members' side is called, unless they take another's place."""
Edits = Changes[str, Changes[str, str | None]]
"""By member and key, the YAML to write there; None takes the key out."""


class Listing(NamedTuple):
    """A fight's line under `fights`."""

    mark: str
    title: str
    times: int
    """How often it has been kept, which tells a copy of its save that it has fallen behind."""

    def __str__(self) -> str:
        return as_yaml(self.title + f" (kept {self.times} times)" * (self.times > 1))


class PartyFile(NamedTuple):
    source: SourceFile
    root: Mapping
    entry: Entry
    path: str = ""
    """Absolute; empty if it came from no file."""

    @property
    def title(self) -> str:
        return self.entry.text("party")

    @property
    def members(self) -> dict[str, Entry | Value]:
        """By their names as written."""
        return members.children if (members := self.entry.part("members")) else {}

    @property
    def names(self) -> dict[str, str]:
        """As written, by the names that formulas use."""
        return {identifier(name): name for name in self.members}

    def times_kept(self, mark: str) -> int:
        if (line := self.entry.values("fights").get(mark)) is None:
            return 0
        return int(times[1]) if (times := _TIMES.search(line.text)) else 1

    def keys_of(self, name: str) -> dict[str, str]:
        member = self.members[name]
        values = member.values() if isinstance(member, Entry) else {"from": member}
        return {key: " ".join(value.text.split()) or written(value.span) for key, value in values.items()}

    def alone(self) -> EncounterFile:
        """As an encounter of one side, whose faults have their places in this file."""
        members = self.entry.part("members") or Entry(self.root.keys["members"], CALLER)
        side = replace(members, key=Scalar(SIDE, members.key.span))
        children: dict[str, Entry | Value] = {"sides": Entry(members.key, CALLER, {SIDE: side})}
        children |= {"encounter": self.entry["party"], "books": self.entry["books"]}
        return EncounterFile(self.source, Entry(members.key, CALLER, children))


def party_in(source: SourceFile, findings: Findings, limits: Limits) -> PartyFile | None:
    """None unless it has the right shape."""
    from rulewright.source.reader import read_yaml
    from rulewright.source.schema import validate

    node = read_yaml(source, findings, limits)
    root = validate(node, "party", findings).root if node else None
    if not (root and {"books", "members"} <= root.values.keys()):
        return None
    file = PartyFile(source, root, entry_of(root.keys["members"], root, CALLER))
    for member in file.members.values():
        if isinstance(member, Entry) and (count := member.get("count")):
            message = "each member has wounds of their own, so a party has no 'count'"
            findings.error(count.key.span, "unknown-key", message, "give each a name and a line")
    return file


def parse_party(name: str, content: str | bytes, limits: Limits) -> PartyFile:
    """Raises `BookError`."""
    findings = Findings()
    source = decode(name, content, findings, limits)
    file = party_in(source, findings, limits) if source else None
    if findings.errors or file is None:
        from rulewright.source.kinds import kind_of

        if (
            (kind := kind_of(content, limits)) not in ("party", None)
            and source
            and "members" not in source.text
        ):
            raise BookError(
                f"'{name}' is not a party, which has 'party', 'books' and 'members'; it looks like a {kind} file"
            )
        raise BookError("", findings.errors)
    return file


def read_party(path: Path, limits: Limits, root: Path | None = None) -> tuple[PartyFile, bytes]:
    """With the bytes that it was read from. Raises `BookError`."""
    missing = f"there is no party file '{path}'; 'rulewright party --help' shows what one holds"
    content = file_content(path, limits, root, lambda: missing)
    return parse_party(str(path), content, limits)._replace(path=str(path.absolute())), content


def with_edits(file: PartyFile, edits: Edits, fight: Listing | None, limits: Limits) -> PartyFile:
    """Raises `SaveError`."""
    members = file.root.values["members"]
    assert isinstance(members, Mapping)
    splices = [splice for name, own in edits.items() for splice in _of_member(members, name, own)]
    if fight:
        splices += _listing(file.root, fight.mark, str(fight))
    text = spliced(file.source.text.removesuffix("\n") + "\n", splices)
    # An alias makes one stretch of text stand for two things, and no splice can change just one of them.
    try:
        new = parse_party(file.source.name, text, limits)
        is_sound = new.members.keys() == file.members.keys() and all(
            _others(new, name, edits) == _others(file, name, edits) for name in file.members
        )
    except BookError:
        is_sound = False
    if not is_sound or tree_of(new.entry).keys() - {"fights"} != tree_of(file.entry).keys() - {"fights"}:
        raise SaveError(
            f"'{file.source.name}' could not be changed without harm, and is as it was; "
            "write each member out in full, with no & or *"
        )
    return new


def _others(file: PartyFile, name: str, edits: Edits) -> dict[str, str]:
    return {key: text for key, text in file.keys_of(name).items() if key not in edits.get(name, ())}


def _of_member(members: Mapping, name: str, edits: Changes[str, str | None]) -> list[Splice]:
    key, member = members.keys[name], members.values[name]
    given = {field: value for field, value in edits.items() if value is not None}
    if not isinstance(member, Mapping):
        start = as_yaml(member.text) if isinstance(member, Scalar) else written(member.span)
        return replacing(key, member, in_braces({"from": start, **given})) if given else []
    left = [field for field in member.keys if field not in edits]
    if not (left or given):
        return replacing(key, member, "{}")
    if left == ["from"] and not given and is_plain_flow(member):
        return replacing(key, member, written(member.values["from"].span))
    return changing(member, edits)


def _listing(root: Mapping, mark: str, line: str) -> list[Splice]:
    fights = root.values.get("fights")
    if isinstance(fights, Mapping) and written(fights.span):
        return changing(fights, {mark: line})
    if "fights" in root.keys:
        end = root.span.source.text.index(":", root.keys["fights"].span.end) + 1
        return [Splice(end, end, f" {in_braces({mark: line})}")]
    if written(root.span).startswith("{"):
        return changing(root, {"fights": in_braces({mark: line})})
    *_, added = changing(root, {"fights": ""})
    indent = added.text[: added.text.index("fights")]
    # Comments after the last member are the members'.
    comments = _COMMENT_LINES.match(root.span.source.text + "\n", added.start)
    end = comments.end() if comments else added.start
    return [Splice(end, end, f"{indent}fights:\n{indent}  {mark}: {line}\n")]
