"""What the page asks to have simulated: an encounter or a saved fight, and those that follow it in a day."""

from typing import Any, TypedDict

from rulewright.ask.engine import Engine
from rulewright.base.errors import BookError, InputError
from rulewright.book.plain import tree_of
from rulewright.check.fights.encounters import identifier
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.joining import joined
from rulewright.fight.live import LiveFight
from rulewright.fight.party_file import PartyFile, parse_party
from rulewright.fight.variants import rewritten
from rulewright.load.roles import top_books
from rulewright.play.resting import rests_of
from rulewright.study.midfight.books import laid_over
from rulewright.study.scenarios import Scenario, Scene
from rulewright.workbench.calls import FieldError, blaming
from rulewright.workbench.encounters.building import built, read_encounter_file
from rulewright.workbench.encounters.plans import Plan
from rulewright.workbench.fights.fighting import opened
from rulewright.workbench.files.folder import book_named
from rulewright.workbench.files.summaries import version_of
from rulewright.workbench.state import Workbench


class Subject(TypedDict):
    plan: Plan | None
    file: str
    """A saved fight, in place of a plan."""
    from_start: bool
    books: list[str]
    """To lay over a saved fight's."""
    then: list[str]
    """The encounters that follow."""
    between: list[str]


def scenario_of(bench: Workbench, subject: Subject) -> Scenario:
    if plan := subject["plan"]:
        first = Scene(built(bench, plan).encounter)
    else:
        first = _saved(opened(bench, subject["file"])[0], subject, _references(bench, subject["books"]))
    if (joining := first.encounter.party) is None:
        if subject["then"]:
            raise FieldError("then", "a day of fights needs a party to go through them")
        return Scenario((first,))
    party = parse_party(joining.name, joining.text, first.encounter.book.limits)
    with blaming("then"):
        later = [Scene(_later(bench, name, first.encounter, party)) for name in subject["then"]]
        return Scenario.day([first, *later], subject["between"] if later else [])


def _references(bench: Workbench, books: list[str]) -> list[str]:
    return [*map(bench.folder.reference, books)]


def _saved(fight: LiveFight, subject: Subject, books: list[str]) -> Scene:
    encounter = _with_newcomers(fight) if subject["from_start"] else fight.encounter
    if subject["from_start"]:
        fight = fight.begun_again(encounter) if fight.setup.carried else fight
    by_books = CheckedEncounter(laid_over(encounter.book, books), encounter.file) if books else encounter
    is_as_written = subject["from_start"] and not fight.setup.carried
    return Scene(by_books) if is_as_written else Scene.under_way(fight, by_books)


def _with_newcomers(fight: LiveFight) -> CheckedEncounter:
    """As if those whom the GM has brought in had been there all along."""
    encounter, present = fight.encounter, {one.name for one in fight.fighters}
    tree = tree_of(encounter.file.entry)
    entered = {one.name for one in encounter.lowered.entrants}
    newcomers = {name: edit for name, edit in fight.newcomers().items() if name in present - entered}
    for name, edit in newcomers.items():
        tree["sides"].setdefault(edit["side"], {})[name] = edit["fields"]
    if not newcomers:
        return encounter
    return CheckedEncounter(encounter.book, rewritten(encounter.file, tree, encounter.book.limits))


def _later(bench: Workbench, name: str, first: CheckedEncounter, party: PartyFile) -> CheckedEncounter:
    """By the first fight's books as well as its own, with the same members here."""
    assert first.party
    file = read_encounter_file(bench, name)
    own = _references(bench, [book_named(word.text, name) for word in file.entry.words("books")])
    held = {layer.found.name for layer in first.book.book.model.layers}
    try:
        book = laid_over(first.book, [one for one in own if one not in held])
    except BookError:
        raise InputError(
            f"'{file.entry.text('encounter')}' is for other books than the first fight"
        ) from None
    sides = {side: {*map(identifier, one.children)} for side, one in file.entry.entries("sides").items()}
    likely = [side for side, names in sides.items() if names & {*first.party.members}]
    likely += [side for side in sides if side == first.party.side] + list(sides)[: len(sides) > 1]
    absent = [one for one in party.members if identifier(one) not in first.party.members]
    return joined(book, file, party, next(iter(likely), None), absent)


def fight_outline(bench: Workbench, file: str) -> dict[str, Any]:
    """What the form needs to know of a saved fight."""
    fight = opened(bench, file)[0]
    book = fight.encounter.book.book
    return {
        "books": [layer.found.name for layer in top_books(book.model.layers)],
        "fighters": [one.name for one in fight.fighters],
        "sides": fight.sides,
        "constants": list(book.model["constants"]),
        "has_party": bool(fight.encounter.party),
        "is_decided": bool(fight.verdict or fight.outcome),
        "rests": rests_of(book),
    }


def mark(bench: Workbench, subject: Subject) -> str:
    return mark_of(bench, subject, scenario_of(bench, subject))


def mark_of(bench: Workbench, subject: Subject, scenario: Scenario) -> str:
    """It differs once anything that the runs follow from has changed."""
    steps = opened(bench, subject["file"])[0].history.steps() if scenario.scenes[0].standing else None
    fights = [(_texts(one.encounter.book), one.encounter.file.source.text) for one in scenario.scenes]
    return version_of(ascii([steps, fights, scenario.between]).encode())


def _texts(book: Engine) -> list[str]:
    return [source.text for layer in book.book.model.layers for source in layer.sources]
