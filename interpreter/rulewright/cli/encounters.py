"""The options with which `fight` and `simulate` say who fights."""

from collections.abc import Sequence

import click

from rulewright.base.diagnostics import Findings
from rulewright.base.limits import Limits
from rulewright.base.wording import listed
from rulewright.book.shelf import FileShelf
from rulewright.cli.options import books_option, open_book, pairs, print_notes, together
from rulewright.fight.encounter import CheckedEncounter, encounter_from_roster
from rulewright.fight.encounter_file import books_of, bundled_encounters, read_encounter
from rulewright.fight.variants import changed
from rulewright.lints.suppression import suppressions_in

encounter_options = together(
    click.argument("file", required=False, metavar="[ENCOUNTER]"),
    books_option,
    click.option(
        "--side", "sides", multiple=True, metavar="NAME=ENTRY,3*ENTRY", help="A side, from the roster."
    ),
    click.option(
        "--set",
        "settings",
        multiple=True,
        metavar="NAME=VALUE",
        help="Change a constant, a field (Guard.armor=2) or a head count (Guard=5).",
    ),
)


def open_encounter(
    file: str | None, books: Sequence[str], sides: Sequence[str], settings: Sequence[str] = ()
) -> CheckedEncounter:
    """With a file, `books` are laid over those that it names."""
    if file and sides:
        raise click.UsageError("give an encounter or --side, not both")
    if file:
        written = read_encounter(file, Limits())
        named = [found.name for found in books_of(written, FileShelf(Limits()))]
        return _noted(CheckedEncounter(open_book([*named, *books]), written), settings)
    if not (sides and books):
        raise click.UsageError(
            f"say who fights: an encounter file, or -b BOOK with --side; the bundled encounters are {listed(bundled_encounters())}"
        )
    return _noted(encounter_from_roster(open_book(books), pairs(sides, "a side")), settings)


def _noted(written: CheckedEncounter, settings: Sequence[str]) -> CheckedEncounter:
    encounter = changed(written, pairs(settings, "--set"))
    source = written.file.source
    excused = suppressions_in(source, Findings(), Limits()) if written.warnings else []
    quiet = {found.message for found in written.warnings if any(one.covers(found) for one in excused)}
    print_notes(encounter.engine.notes)
    print_notes(
        dict.fromkeys(
            f"{found.message}; {found.hint}" for found in encounter.warnings if found.message not in quiet
        )
    )
    return encounter
