"""Checks a whole book, and reports all that it finds."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rulewright.base.diagnostics import Findings
from rulewright.base.limits import Limits
from rulewright.book.model import SECTIONS, Entry, Model
from rulewright.check.builders import BUILDERS
from rulewright.check.declarations import check_name, declare_die, declare_ladder
from rulewright.check.lookups import check_headings
from rulewright.check.modifiers import modifiers_of
from rulewright.check.records import declared_fields
from rulewright.check.reuse import Watched, Work
from rulewright.check.state import Checker, Use
from rulewright.formula.syntax import NAME
from rulewright.program.rules import Rule, RuleKind
from rulewright.program.whole import Program
from rulewright.values.types import BASIC_TYPES

# Sections whose entries are looked up in the same way, so that they cannot share a name.
_NAMESPACES = (("rules", "sheets", "roster", "conditions"), ("constants", "roster"), ("rules", "maneuvers"))


def check_book(
    model: Model, findings: Findings, limits: Limits, earlier: Work, ready: Iterable[Rule] = ()
) -> tuple[Program, Work]:
    """The program is fit to run only if no error was found. The `ready` rules are taken as they are."""
    # A cached book is not checked again, so rolling it need not import this.
    from rulewright.check.play.book import lower_play

    program = Program({rule.id: rule for rule in ready}, limits=limits)
    checker = Checker(model, program, findings, BUILDERS, earlier)
    _check_names(checker)
    for entry in model["ladders"].values():
        checker.attempt(entry.span, declare_ladder, checker, entry)
    for entry in model["dice"].values():
        checker.attempt(entry.span, declare_die, checker, entry)

    def watched(name: str, table: Mapping[str, Any]) -> Any:
        return Watched(checker, name, table)

    ladders, dice = watched("lowered ladders", program.ladders), watched("lowered dice", program.dice)
    checker.program = replace(program, ladders=ladders, dice=dice)
    checker.model = replace(model, sections={name: watched(name, model[name]) for name in SECTIONS})
    modifiers_of(checker, "")

    def check(kind: RuleKind, name: str, entry: Entry) -> None:
        if not entry.broken:
            checker.attempt(entry.span, checker.rule, kind, name, Use(entry.span))

    for name, entry in model["constants"].items():
        check("constant", name, entry)
    for name, entry in model["tables"].items():
        check_headings(checker, [column.key for column in entry.entries("columns").values()])
        check("table", name, entry)
    for name, entry in (*model["sheets"].items(), *model["conditions"].items()):
        check("sheet", name, entry)
        for field, declared in () if entry.broken else declared_fields(checker, name).items():
            if declared.get("is"):
                check("derived", f"{name}.{field}", declared)
            if declared.get("out_of"):
                check("derived", f"{name}.{field}.out_of", declared)
    for name, entry in model["roster"].items():
        check("roster", name, entry)
    for name, entry in model["rules"].items():
        check("rule", name, entry)
    lower_play(checker)
    return program, checker.work


def _check_names(checker: Checker) -> None:
    model, findings = checker.model, checker.findings
    for section, noun in SECTIONS.items():
        for name, entry in model[section].items():
            if entry.broken:
                continue
            check_name(checker, entry.key, noun)
            if not NAME.fullmatch(name):
                model[section][name] = replace(entry, broken=True)
            if section in ("ladders", "sheets") and entry.name in BASIC_TYPES:
                findings.error(
                    entry.span, "name-taken", f"'{entry.name}' is a built-in type", "choose another name"
                )
    for sections in _NAMESPACES:
        seen: dict[str, tuple[Entry, str]] = {}
        entries = [(entry, section) for section in sections for entry in model[section].values()]
        for entry, section in sorted(entries, key=lambda pair: (pair[0].layer.index, pair[0].span.start)):
            other, other_noun = seen.setdefault(entry.name, (entry, SECTIONS[section]))
            if other is not entry:
                message = f"there is already a {other_noun} called '{entry.name}', at {other.span.place}"
                findings.error(entry.span, "name-taken", message, "choose another name")
                model[section][entry.name] = replace(entry, broken=True)
