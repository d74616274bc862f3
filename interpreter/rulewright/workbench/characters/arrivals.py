"""Shows who is in dropped files, and adds those that the GM picks to a party or to a roster."""

from typing import Any, NamedTuple

from rulewright.base.collector import collector_paused
from rulewright.base.diagnostics import Diagnostic, Findings
from rulewright.base.errors import InputError
from rulewright.book.shelf import FileShelf
from rulewright.check.records import FIGHTER
from rulewright.fight.party import LiveParty
from rulewright.fight.party_file import parse_party
from rulewright.importing.drafts import Draft, Filled, Plain, items_of
from rulewright.importing.naming import check_prefix, name_all
from rulewright.importing.roster import roster_text
from rulewright.importing.writing import left_out_text
from rulewright.source.nodes import Mapping, Scalar
from rulewright.source.placing import Document, Prose, Written, as_written
from rulewright.source.quoting import as_yaml
from rulewright.values.words import name_words
from rulewright.workbench.calls import blaming
from rulewright.workbench.characters.dropped import Dropped, contents_of, kind_dropped
from rulewright.workbench.characters.filled import keys_of
from rulewright.workbench.characters.making import START
from rulewright.workbench.characters.parties import (
    MEMBERS,
    OpenParty,
    as_member,
    filled_of,
    free_member_name,
    only,
    party_of,
)
from rulewright.workbench.characters.rosters import ROSTER, Home
from rulewright.workbench.characters.sheets import Sheets
from rulewright.workbench.characters.trying import Trial
from rulewright.workbench.state import Workbench
from rulewright.workbench.wording import hint_of, without_flags

_MOST_TOLD = 200
_MOST_VALUES = 40


class Arrival(NamedTuple):
    name: str
    sheet: str
    values: list[tuple[str, str]]
    left_out: list[str]


@collector_paused()
def preview(
    bench: Workbench, where: dict[str, Any], files: list[dict[str, str]], how: dict[str, Any]
) -> dict[str, Any]:
    sheets, contents = Home(bench, where).sheets, contents_of(files)
    if members := _members_in(sheets, contents):
        arrivals = [arrival._asdict() for arrival, _ in members]
        return {"arrivals": arrivals, "is_party": True, "maps": [], "map": "", "columns": [], "told": []}
    with bench.reporting():
        dropped = Dropped(bench.folder, sheets.target, contents, how)
        drafts = dropped.drafts()
    told = sorted(dropped.findings.all, key=lambda found: found.severity != "error")
    return {
        "arrivals": [_arrival(draft)._asdict() for draft in drafts],
        "is_party": False,
        "maps": dropped.maps,
        "map": dropped.map,
        "columns": dropped.columns,
        "told": [_told(found) for found in told[:_MOST_TOLD]],
    }


def _arrival(draft: Draft) -> Arrival:
    def said(value: Filled) -> str:
        items = (
            one.written if isinstance(one, Plain) else one.printed or one.sheet for one in items_of(value)
        )
        return name_words(", ".join(items)) or "none"

    given = ({"from": draft.original} if draft.original else {}) | draft.values
    values = [(name_words(name), said(value)) for name, value in given.items()][:_MOST_VALUES]
    left_out = [without_flags(one) for one in left_out_text(draft.left_out, in_full=False)]
    return Arrival(draft.printed, draft.sheet, values, left_out)


def _told(found: Diagnostic) -> dict[str, Any]:
    hint = hint_of(found) or "see 'How it is read'" * bool(found.hint)
    return {
        "is_error": found.severity == "error",
        "place": f"{found.file}:{found.line}",
        "text": found.message,
        "hint": hint,
    }


def _members_in(sheets: Sheets, contents: list[tuple[str, bytes]]) -> list[tuple[Arrival, dict[str, str]]]:
    """Of party files, each with their keys, less those that this book will not take."""
    kinds = {kind_dropped(*one, sheets.target) == "party" for one in contents}
    if kinds == {True, False}:
        raise InputError("give a party's file by itself, and the others afterwards")
    found = []
    for label, content in contents if True in kinds else ():
        members = parse_party(label, content, sheets.target.limits).members
        if not 0 < len(members) <= sheets.target.limits.fighters:
            raise InputError(f"'{label}' has {'more members than a party can' if members else 'no members'}")
        for name, member in members.items():
            filled, left_out = filled_of(sheets, member), []
            while (trial := Trial(sheets)).of(FIGHTER.name, filled) and trial.errors:
                faulty = {path.partition(".")[0]: why for path, why in trial.errors.items()}
                left_out += [
                    f"{name_words(field)}: {why}".removeprefix(": ") for field, why in faulty.items()
                ]
                if START in faulty and filled.start:
                    filled.start = ""
                elif faulty.keys().isdisjoint(filled.values):
                    break
                filled.values = {
                    key: one for key, one in filled.values.items() if key.partition(".")[0] not in faulty
                }
            keys = keys_of(sheets, FIGHTER.name, filled, has_dots=True)
            values = [(name_words(key), name_words(text.strip('"'))) for key, text in keys.items()]
            found.append((Arrival(name, FIGHTER.name, values[:_MOST_VALUES], left_out), keys))
    return found


@collector_paused()
def add(
    bench: Workbench,
    where: dict[str, Any],
    files: list[dict[str, str]],
    how: dict[str, Any],
    picked: list[int],
    as_members: bool,
) -> dict[str, Any]:
    """`picked` are places in the preview. Gear with a name of its own goes in the roster, whoever carries it."""
    home, contents = Home(bench, where), contents_of(files)
    party = OpenParty(bench, str(where.get("party"))) if as_members else None
    entries: dict[str, Written] = {}
    if from_parties := _members_in(home.sheets, contents):
        members = [(one.name, as_member(keys)) for at, (one, keys) in enumerate(from_parties) if at in picked]
    else:
        with bench.reporting():
            entries, members = _written(bench, home, contents, how, set(picked), as_members)
    if not (entries or (members and party)):
        raise InputError("tick at least one of them")
    book, sheets = None, home.sheets
    if party:
        party.refuse_past_limit(len(members))
    if entries:
        book = home.document()
        if taken := next((name for name in entries if book.at([*ROSTER, name])), None):
            raise InputError(f"'{book.name}' has a '{taken}' already; give a prefix under 'How it is read'")
        book = book.changed(ROSTER, entries)
        sheets = home.check(book)
    if party is None:
        return home.save(book, members=[], entries=list(entries))
    new: dict[str, Written] = {}
    for name, keys in members:
        new[free_member_name(sheets, name, [*party.file.members, *new])] = keys
    document = home.writes.read(party.document.name).changed(MEMBERS, new)
    made = LiveParty(sheets.engine, only(party_of(document), new), "")
    # Those who come from another party stay as they were there.
    for name, sheet in () if from_parties else made.members.items():
        given = made.file.keys_of(made.names[name])
        lacking = [one for one in sheets.for_members(FIGHTER.name) if not (sheet.fields[one] or one in given)]
        document = document.changed([*MEMBERS, made.names[name]], dict.fromkeys(lacking, "true"))
    return home.save(book, document, members=list(new), entries=list(entries))


def _written(
    bench: Workbench,
    home: Home,
    contents: list[tuple[str, bytes]],
    how: dict[str, Any],
    picked: set[int],
    as_members: bool,
) -> tuple[dict[str, Written], list[tuple[str, Written]]]:
    """The roster's entries, and the members."""
    target, prefix = home.sheets.target, str(how.get("prefix") or "").strip()
    with blaming("prefix"):
        check_prefix(prefix)
    dropped = Dropped(bench.folder, target, contents, how)
    drafts = dropped.drafts()
    wanted = [draft for at, draft in enumerate(drafts) if at in picked]
    needed = set[Draft]()
    waiting = list(wanted)
    while waiting:
        if (draft := waiting.pop()) not in needed:
            needed.add(draft)
            waiting += [*draft.held(), *([draft.original] if isinstance(draft.original, Draft) else [])]
    if not wanted:
        return {}, []
    names = name_all([draft for draft in drafts if draft in needed], target, prefix, findings := Findings())
    text = roster_text(dropped.top, [], names, FileShelf(target.limits), findings)
    if findings.errors:
        raise InputError("these are more than one book can hold; tick fewer of them")
    roster = Document("", text).at(ROSTER)
    assert isinstance(roster, Mapping)
    joining = {name: one for name, one in names.entries.items() if as_members and one.sheet == FIGHTER.name}
    entries = {name: as_written(node) for name, node in roster.values.items() if name not in joining}
    members = [(one.printed, _member(roster, name, one)) for name, one in joining.items() if one in wanted]
    return entries, members


def _member(roster: Mapping, name: str, draft: Draft) -> Written:
    """No member can be `from` another, so they take that one's values."""
    keys: dict[str, Written] = {}
    line = [roster.values[name]]
    while isinstance(last := line[-1], Mapping):
        keys = {key: as_written(value) for key, value in last.values.items()} | keys
        original = last.values.get("from")
        if not (isinstance(original, Scalar) and original.text in roster.values):
            break
        del keys["from"]
        line.append(roster.values[original.text])
    keys.pop("sheet", None)
    first = line[0].values["doc"] if isinstance(line[0], Mapping) else None
    notes = (
        first.text.removeprefix(f"{draft.printed.rstrip('.')}.").strip() if isinstance(first, Scalar) else ""
    )
    del keys["doc"]
    start = {"from": keys.pop("from")} if "from" in keys else {}
    return start | ({"doc": Prose(notes) if "\n" in notes else as_yaml(notes)} if notes else {}) | keys
