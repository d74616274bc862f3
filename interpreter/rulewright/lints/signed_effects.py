"""An effect's `to: +1` or `to: -1`, written for "one more" or "one less", replaces the number instead."""

import re

from rulewright.book.model import Entry
from rulewright.lints.subject import Subject

_SIGNED = re.compile(r"([-+−–]) *([0-9][0-9d.]{0,20})")


def check(subject: Subject) -> None:
    for section, key in (("maneuvers", "effects"), ("conditions", "then")):
        for entry in subject.model[section].values():
            for effect in entry.entries(key).values():
                _check_effect(subject, effect)


def _check_effect(subject: Subject, effect: Entry) -> None:
    field, new = effect.text("set"), effect.get("to")
    signed = new and _SIGNED.fullmatch(new.text.strip())
    if not (field and new and signed) or new.layer is not subject.top:
        return
    amount = signed[2]
    sign, verb, meant = ("+", "add", amount) if signed[1] == "+" else ("-", "subtract", f"(-{amount})")
    message = f"this sets '{field}' to {sign}{amount}, and does not {verb}"
    hint = f"to {verb}, write 'value {sign} {amount}'; to replace, write '{meant}'"
    subject.findings.warning(new.span, "signed-number", message, hint)
