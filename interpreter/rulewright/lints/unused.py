"""Entries, inputs and steps that nothing uses. What a book offers to its users is not judged."""

from rulewright.base.diagnostics import Remedy, diagnose
from rulewright.base.wording import is_a_slip
from rulewright.book.model import SECTIONS, Entry
from rulewright.lints.subject import Subject, names_said
from rulewright.program.rules import rule_id


def check(subject: Subject) -> None:
    for section in ("constants", "tables", "ladders"):
        for entry in subject.own(section):
            _check_entry(subject, section, entry)
    passed = {(call.rule.partition("@")[0], name) for call in subject.calls for name, _ in call.arguments}
    for entry in subject.model["rules"].values():
        _check_inputs(subject, entry, passed)
    for entry in subject.model["sheets"].values():
        if entry.layer is not subject.top:
            _check_fields(subject, entry)
    for entry in subject.own("rules") + subject.own("maneuvers"):
        _check_steps(subject, entry)


def _check_entry(subject: Subject, section: str, entry: Entry) -> None:
    names = [entry.name, *(word.text for word in entry.words("value") if section == "ladders")]
    if any(subject.is_mentioned(name, outside=entry) for name in names):
        return
    close = subject.nearest_underneath(entry.name, subject.model[section])
    # What has a doc is there for the GM to look up, unless it looks like a misspelt change.
    if (entry.doc and not (close and is_a_slip(entry.name, close))) or any(map(subject.used_above, names)):
        return
    hint = "use it, or remove it; if it is there for people to look up, give it a 'doc'"
    if close:
        hint = f"to alter '{close}', put it under 'change:', spelt that way"
    message = f"nothing uses the {SECTIONS[section]} '{entry.name}'"
    subject.findings.warning(entry.span, "unused", message, hint)


def _check_inputs(subject: Subject, entry: Entry, passed: set[tuple[str, str]]) -> None:
    for name, given in entry.entries("inputs").items():
        # One that callers pass is there for modifiers to read.
        if given.layer is not subject.top or given.doc or (rule_id("rule", entry.name), name) in passed:
            continue
        if not (subject.reading(entry).is_read(name) or subject.used_above(name)):
            message = f"'{entry.name}' never reads its input '{name}', so giving it changes nothing"
            hint = _meant(subject, given, entry.entries("inputs")) or "use it in a step, or remove it"
            subject.findings.warning(given.span, "unused", message, hint)


def _check_fields(subject: Subject, sheet: Entry) -> None:
    """A field may be there only to be shown, so it is judged only where it looks like a misspelt change."""
    fields = sheet.entries()
    for name, field in fields.items():
        if field.layer is not subject.top or subject.is_mentioned(name, outside=field):
            continue
        hint = None if field.doc else _meant(subject, field, fields)
        if hint and not (
            any(name in one.children for one in subject.own("roster")) or subject.used_above(name)
        ):
            message = f"nothing uses the new field '{name}' of '{sheet.name}'"
            subject.findings.warning(field.span, "unused", message, hint)


def _meant(subject: Subject, new: Entry, siblings: dict[str, Entry]) -> str | None:
    close = subject.nearest_underneath(new.name, siblings)
    return f"did you mean to change '{close}'?" if close and is_a_slip(new.name, close, 0.8) else None


def _check_steps(subject: Subject, entry: Entry) -> None:
    reading = subject.reading(entry)
    for name, step in entry.entries("steps").items():
        if step.doc or reading.is_read(name) or name in names_said(entry) or reading.has_chance(name):
            continue
        if name not in subject.in_examples and not subject.used_above(name):
            hint = "use it, or remove it; if it is there for --of or for house rules, give it a 'doc'"
            message, remedy = (
                f"nothing in '{entry.name}' uses the step '{name}'",
                Remedy(hint=hint.replace("--of", "its odds")),
            )
            subject.findings.add(diagnose(step.span, "unused", message, hint, "warning", remedy))
