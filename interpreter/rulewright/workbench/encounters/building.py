"""Opens, checks, saves and starts the encounters that the form builds."""

from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from typing import Any, NamedTuple

from rulewright.ask.engine import Engine
from rulewright.base.errors import BookError, RulewrightError
from rulewright.base.limits import Limits
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.encounter_file import EncounterFile, bundled_encounters, parse_encounter, read_encounter
from rulewright.fight.joining import ALLY, joined
from rulewright.fight.live import LiveFight
from rulewright.fight.party_file import PartyFile, read_party
from rulewright.fight.places import fighters_axes
from rulewright.load.roles import top_books
from rulewright.source import nodes
from rulewright.workbench.calls import FieldError, blaming
from rulewright.workbench.encounters import plans
from rulewright.workbench.encounters.plans import Group, Joining, Plan
from rulewright.workbench.fights.fighting import saved
from rulewright.workbench.fights.setting_up import layout
from rulewright.workbench.files.folder import books_named
from rulewright.workbench.files.names import new_name
from rulewright.workbench.state import Workbench
from rulewright.workbench.wording import in_a_line

_UNSAVED = "<encounter>"


class Built(NamedTuple):
    encounter: CheckedEncounter
    """With its party as that is now."""
    text: str
    """For its file, in which copies of the members stand in for them."""


def party_file(bench: Workbench, file: str) -> tuple[PartyFile, bytes]:
    path = bench.folder.path(file)
    if not path.is_file():
        raise BookError(f"there is no party '{file}' among your files")
    bench.folder.kind(file)
    party, content = read_party(path.relative_to(bench.folder.root), Limits(), bench.folder.root)
    return party._replace(path=str(path)), content


def books_of_party(party: PartyFile, file: str) -> list[str]:
    return books_named(party.root.values["books"], file)


def read_encounter_file(bench: Workbench, encounter: str) -> EncounterFile:
    if encounter not in bundled_encounters() and bench.folder.kind(encounter) != "encounter":
        raise BookError(f"'{encounter}' is not an encounter")
    return read_encounter(encounter, Limits(), bench.folder.root)


def open_encounter(bench: Workbench, encounter: str) -> dict[str, Any]:
    """A bundled one has no file or version, so saving makes a copy."""
    file = "" if encounter in bundled_encounters() else encounter
    # The version comes first, so that a change in between is taken for one that came after.
    version = bench.folder.read(file)["version"] if file else None
    written = read_encounter_file(bench, encounter)
    plan = plans.plan_in(written.source.text, file)
    plan["party"] = _party_standing_in(bench, plan) if file else None
    return {"plan": plan, "version": version, "doc": written.entry.doc}


def _party_standing_in(bench: Workbench, plan: Plan) -> Joining | None:
    """The one whose members make up a side, by their names. Of several, the one that has most of them here."""
    found = []
    for file in (one["file"] for one in bench.folder.files() if one["kind"] == "party"):
        with suppress(RulewrightError):
            members = party_file(bench, file)[0].members
            for at, side in enumerate(plan["sides"]):
                own = [one for one in side["fighters"] if not _is_ally(one, members)]
                names = {one["name"] for one in own if "count" not in one["fields"]}
                if own and len(names) == len(own) and names <= members.keys():
                    absent = [name for name in members if name not in names]
                    found.append(Joining(file=file, side=at, absent=absent, places={}))
    return min(found, key=lambda one: len(one["absent"]), default=None)


def _is_ally(group: Group, members: Container[str]) -> bool:
    """By the name that it was saved with, so that one who is given a member's name is told of the clash."""
    return ALLY in plans.tags_of(group) and group["was"] not in members


def built(bench: Workbench, plan: Plan, renews_copies: bool = True) -> Built:
    plan, party, joining = deepcopy(plan), None, plan["party"]
    if not plan["books"]:
        raise FieldError("books", "choose a book")
    if joining:
        with blaming("party"):
            party = party_file(bench, joining["file"])[0]
        book = _with_the_partys_books(bench, plan, books_of_party(party, joining["file"]))
        CheckedEncounter(book, party.alone()).as_written()
        _stand_in(plan, joining, party, fighters_axes(book.book), renews_copies)
    else:
        book = bench.book(plan["books"])
    plans.check_names(plan)
    plan["title"] = plan["title"].strip() or " against ".join(side["name"].strip() for side in plan["sides"])
    text = plans.text_of(plan)
    with _placing(plan, text):
        file = parse_encounter(_UNSAVED, text, book.limits)
        encounter = CheckedEncounter(book, file)
        encounter.as_written()
    if joining and party:
        side = plan["sides"][joining["side"]]["name"].strip()
        encounter = joined(book, file, party, side, joining["absent"])
    return Built(encounter, text)


def _with_the_partys_books(bench: Workbench, plan: Plan, books: list[str]) -> Engine:
    """Those that the plan lacks are added to it, since the members are written for them."""
    added = [one for one in books if one not in plan["books"]]
    try:
        book = bench.book([*plan["books"], *added])
    except BookError:
        bench.book(plan["books"]), bench.book(books)
        message = f"this party is written for {' + '.join(books)}, which does not go with these books"
        raise FieldError("party", message) from None
    tops = {layer.found.name.replace("\\", "/") for layer in top_books(book.book.model.layers)}
    plan["books"] += [one for one in added if one.removeprefix("./") in tops]
    return book


def _stand_in(plan: Plan, joining: Joining, party: PartyFile, places: list[str], renews: bool) -> None:
    if not 0 <= joining["side"] < len(plan["sides"]):
        raise FieldError("party", "choose the side that it is on")
    side, members = plan["sides"][joining["side"]], party.root.values["members"]
    assert isinstance(members, nodes.Mapping)
    allies = [one for one in side["fighters"] if _is_ally(one, party.members)]
    namesakes = {one["name"]: one for one in side["fighters"] if one not in allies}
    side["fighters"] = []
    for name, member in members.values.items():
        if name not in joining["absent"]:
            old = namesakes.get(name, Group(name=name, was="", fields={}))
            spot = old["fields"] | joining["places"].get(name, {})
            fields = plans.fields_in(member) if renews or name not in namesakes else old["fields"]
            fields = fields | {key: spot[key] for key in places if key in spot}
            side["fighters"].append(Group(name=name, was=old["was"], fields=fields))
    if not side["fighters"]:
        raise FieldError(f"side.{joining['side']}", "tick at least one who is here")
    side["fighters"] += allies


@contextmanager
def _placing(plan: Plan, text: str) -> Iterator[None]:
    """Puts a fault in the text, which the GM has not seen, beside the field that it came from."""
    try:
        yield
    except RulewrightError as error:
        for found in (one for one in error.diagnostics if one.file == _UNSAVED):
            field = plans.field_at(plan, text, found.line, found.column)
            raise FieldError(field or "", in_a_line(found)) from None
        raise


def check(bench: Workbench, plan: Plan) -> dict[str, Any]:
    encounter = built(bench, plan).encounter
    warnings = dict.fromkeys(map(in_a_line, encounter.warnings))
    return {"title": encounter.title, "warnings": list(warnings), **layout(encounter)}


def save(bench: Workbench, plan: Plan, version: str | None) -> dict[str, Any]:
    """Over that version of its file; with none, in a new file that is named after its title."""
    if version is None:
        plan = plan | {"file": ""}
    try:
        # A member's namesake may have been written by hand.
        encounter, text = built(bench, plan, renews_copies=False)
    except RulewrightError:
        encounter, text = built(bench, plan)
    file = plan["file"] or new_name(bench.folder, encounter.title, "title")
    version = bench.folder.save(file, text, version)["version"]
    now = plans.plan_in(text, file)
    now["party"] = plan["party"] and plan["party"] | {"places": {}}
    return {"plan": now, "version": version}


def start(bench: Workbench, plan: Plan, auto: list[str], real_dice: bool | list[str]) -> dict[str, str]:
    return saved(bench, LiveFight.start(built(bench, plan).encounter, None, auto, real_dice))
