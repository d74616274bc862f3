"""`+1` or `-1` written for "one more" or "one less", where it replaces the number instead."""

import re
from collections.abc import Iterator

from rulewright.book.model import Entry, Value
from rulewright.lints.subject import Subject, formulas_of

_SIGNED = re.compile(r"([-+−–]) *([0-9]+(?:\.[0-9]+)?)")
_POSITIVE = re.compile(r"(?=.*[1-9])[0-9]+(?:\.[0-9]+)?")


def check(subject: Subject) -> None:
    for section, entries in subject.model.sections.items():
        for entry in entries.values():
            for value in formulas_of(entry):
                is_amount = section == "roster" or value.key.text in ("value", "default")
                if is_amount and value.previous and _POSITIVE.fullmatch(value.previous.text.strip()):
                    _report(subject, value, f"the {value.previous.text.strip()} that was here", "previous")
    for effect in _effects(subject):
        if (field := effect.text("set")) and (new := effect.get("to")):
            _report(subject, new, f"whatever {field} was", "value")


def _effects(subject: Subject) -> Iterator[Entry]:
    for section, key in (("maneuvers", "effects"), ("conditions", "then")):
        for entry in subject.model[section].values():
            yield from entry.entries(key).values()


def _report(subject: Subject, value: Value, old: str, word: str) -> None:
    signed = _SIGNED.fullmatch(value.text.strip())
    if not signed or value.layer is not subject.top:
        return
    amount = signed[2]
    sign, verb, meant = ("+", "add", amount) if signed[1] == "+" else ("-", "subtract", f"(-{amount})")
    subject.findings.warning(
        value.span,
        "signed-number",
        f"this does not {verb} {amount}: it puts {sign}{amount} in place of {old}",
        f"to {verb}, write {word} {sign} {amount}; to replace, write {meant}",
    )
