"""Takes an encounter file as far as it can go without playing: to its fighters, made and in their places."""

from collections.abc import Callable, Sequence
from random import Random

from rulewright.ask.engine import Engine
from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault, RulewrightError
from rulewright.book.shelf import Found, Shelf
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.encounter_file import EncounterFile, books_of
from rulewright.lints import encounters
from rulewright.load.checking import Examined
from rulewright.play.runner import Lineup, Runner, placed_in_play


def check_encounter(
    file: EncounterFile, shelf: Shelf, findings: Findings, examine: Callable[[Sequence[Found]], Examined]
) -> Examined | None:
    """Gives its books, if they can be found. Of their own warnings, only clashes are the encounter's doing."""
    examined = None
    try:
        examined = examine(books_of(file, shelf))
        findings.add(*(one for one in examined.diagnostics if one.severity == "error" or one.code == "clash"))
        if examined.book and not findings.errors:
            encounter = CheckedEncounter(Engine(examined.book), file)
            encounters.check(file.entry, encounter.lowered, findings)
            findings.add(*encounter.warnings)
            _set_up(encounter, findings)
    except RulewrightError as error:
        if not error.diagnostics:
            raise
        findings.add(*error.diagnostics)
    return examined


def _set_up(encounter: CheckedEncounter, findings: Findings) -> None:
    """Finds such faults as a field outside its bounds. Where fields are rolled, one roll stands for all."""
    compiled = encounter.engine.fast_play
    try:
        Runner(Lineup(compiled, encounter.lowered), Random(0)).set_up()
    except (Fault, RecursionError) as error:
        findings.add(placed_in_play(error, compiled).diagnostic(encounter.file.entry.span))
