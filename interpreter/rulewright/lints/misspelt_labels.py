"""Tags and groups are made by naming them, so a misspelt one is no error: it just does nothing."""

from collections import Counter
from collections.abc import Iterable

from rulewright.base.wording import is_a_slip
from rulewright.check.places import ON_JOINING, QUIET
from rulewright.lints.subject import Subject, formulas_of
from rulewright.source.nodes import Scalar

_READERS_OF_TAGS = ("offer", "before", "after")


def check(subject: Subject) -> None:
    _check_tags(subject)
    _check_groups(subject)


def _check_tags(subject: Subject) -> None:
    maneuvers = subject.model["maneuvers"].values()
    entries = [*maneuvers, *subject.model["conditions"].values()]
    values = (one for entry in entries for one in formulas_of(entry) if one.key.text in _READERS_OF_TAGS)
    read = {QUIET, ON_JOINING, *(word.text for value in values for word in value.words())}
    told = {(found.file, found.line) for found in subject.findings.all if found.code == "never-performed"}
    for entry in (entry for entry in maneuvers if (entry.span.source.name, entry.span.line) not in told):
        for tag in entry.words("tags"):
            if tag.text in read or not subject.is_own(tag.span):
                continue
            message = f"nothing offers or waits on the tag '{tag.text}'"
            if read.issuperset(words := tag.text.split()):
                subject.findings.warning(tag.span, "no-effect", message, f"write {', '.join(words)}")
            else:
                _report_slip(subject, tag, read, message)


def _check_groups(subject: Subject) -> None:
    groups = [word for entry in subject.model["modifiers"].values() for word in entry.words("group")]
    sizes = Counter(group.text for group in groups)
    earlier: set[str] = set()
    for group in groups:
        if sizes[group.text] == 1 and subject.is_own(group.span):
            others = (name for name in sizes if name in earlier or sizes[name] > 1)
            _report_slip(subject, group, others, f"no other modifier is in the group '{group.text}'")
        earlier.add(group.text)


def _report_slip(subject: Subject, label: Scalar, others: Iterable[str], message: str) -> None:
    close = subject.nearest(label.text, others)
    if close and is_a_slip(label.text, close) and not subject.used_above(label.text):
        subject.findings.warning(label.span, "no-effect", message, f"did you mean '{close}'?")
