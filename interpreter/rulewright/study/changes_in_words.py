"""Each change of a house rule as one short sentence, in the handbook's words."""

from collections.abc import Iterator, Sequence
from functools import cache

from rulewright.base.wording import listed
from rulewright.book.model import SECTIONS, Entry
from rulewright.check.queries import Checked
from rulewright.handbook.book_index import BookIndex
from rulewright.handbook.document import plain
from rulewright.handbook.parts import modifier_effect, parts_of
from rulewright.program.maneuvers import MOMENTS
from rulewright.report.changes import Difference
from rulewright.report.changes_report import Told

_NOUNS = {
    "inputs": "input", "steps": "step", "effects": "effect", "then": "effect", "requires": "requirement",
    "costs": "cost", "until": "ending", "fields": "field", "columns": "column", "rows": "row",
}  # fmt: skip


def in_words(before: Checked, after: Checked, found: Sequence[Difference]) -> Iterator[Told]:
    """Those that alter something. A modifier is told once, and so is a table."""
    teller = _Teller(before, after)
    groups: dict[tuple[str, str], list[Difference]] = {}
    for one in sorted(found, key=_is_minor):
        if not one.only_stands_beside:
            part = "" if one.section == "modifiers" or one.part.startswith("rows.") else one.part
            groups.setdefault((f"{one.section}.{one.name}", part), []).append(one)
    for (_, part), group in groups.items():
        name = ".".join(filter(None, [group[0].name, part.partition(".")[2] or part]))
        yield Told(name, "; ".join(dict.fromkeys(map(teller.tell, group))), group[0].source)


def _is_minor(one: Difference) -> bool:
    """A new step only serves some other change, and a policy alters no outcome."""
    return one.part == "policy" or (one.action == "added" and one.part.startswith(("steps.", "inputs.")))


class _Teller:
    def __init__(self, before: Checked, after: Checked) -> None:
        self._before, self._after = BookIndex(before), BookIndex(after)
        self._parts = cache(self._parts_of)

    def _parts_of(self, index: BookIndex, section: str, name: str) -> dict[str, str]:
        parts = parts_of(index, section, index.model[section][name])
        return {part.path: _clause(plain(part.words)) for part in parts}

    def tell(self, one: Difference) -> str:
        entry = self._after.model[one.section].get(one.name)
        if entry is None:
            return f"this {SECTIONS[one.section]} is removed"
        if one.section == "modifiers":
            targets = listed(word.text for word in entry.words("to"))
            state = "now " * (one.name in self._before.model["modifiers"])
            return f"{state}modifies {targets}: {plain(modifier_effect(self._after, entry))}"
        if one.is_trigger:
            return self._trigger(entry)
        if one.section == "ladders":
            return self._ladder(one.name)
        kind, _, name = one.part.partition(".")
        if kind == "rows":
            was = f" (was {one.before})" if one.before else ""
            return f"row {name} now gives {one.after}{was}" if one.after else f"row {name} is removed"
        noun = _NOUNS.get(kind, "part") if name else "field" if one.section in ("sheets", "roster") else kind
        if one.action == "removed":
            return f"this {noun} is removed"
        now = self._parts(self._after, one.section, one.name).get(one.part, one.after)
        if one.action == "added":
            return f"new {noun}: {now}" if name else f"now {now}"
        was = self._parts(self._before, one.section, one.name).get(one.part, one.before)
        return _changed(was, now)

    def _trigger(self, entry: Entry) -> str:
        parts = self._parts(self._after, "maneuvers", entry.name)
        moments = [
            f"{key} {listed((one.text for one in entry.words(key)), 'or')}"
            for key in MOMENTS
            if entry.get(key)
        ]
        effects = [words for path, words in parts.items() if path.startswith("effects.")]
        return f"{'offered' if entry.get('policy') else 'happens'} {listed(moments)}: {'; '.join(effects) or 'no effects'}"

    def _ladder(self, name: str) -> str:
        old, new = (index.program.ladders[name] for index in (self._before, self._after))
        gained, lost = [word for word in new if word not in old], [word for word in old if word not in new]
        if [word for word in old if word in new] != [
            word for word in new if word in old
        ] or not gained + lost:
            return f"now runs {', '.join(new)}"
        return listed(
            f"{verb} {listed(words)}" for verb, words in (("gains", gained), ("loses", lost)) if words
        )


def _clause(sentence: str) -> str:
    is_capitalized = sentence[:1].isupper() and sentence[1:2].islower()
    return (sentence[:1].lower() if is_capitalized else sentence[:1]) + sentence[1:].removesuffix(".")


def _changed(was: str, now: str) -> str:
    """A long formula is not told twice: what the two have in common is left out."""
    if len(was) <= 24:
        return f"now {now}; was {was}"
    if now.startswith(f"{was}, "):
        return f"as before, with {now.removeprefix(f'{was}, ')}"
    if was in now:
        return f"now {now.replace(f'({was})', was, 1).replace(was, '(as before)', 1)}"
    test, colon, deed = now.partition(": ")
    if colon and was.startswith(f"{test}: ") and "; otherwise" not in deed:
        return f"now {deed}, on the same test as before"
    return f"now {now}"
