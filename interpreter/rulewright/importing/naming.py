"""Gives each entry a name that is free. Records have first pick, and parts that are alike are shared."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import InputError
from rulewright.base.wording import with_article
from rulewright.book.later_names import later_names
from rulewright.book.model import NOTES, SECTIONS
from rulewright.check.builtins import BUILTINS
from rulewright.check.declarations import RESERVED
from rulewright.formula.syntax import KEYWORDS, NAME, SHAPED_LIKE_DICE
from rulewright.importing.drafts import Draft, clipped, identity
from rulewright.importing.target import Target

_LONGEST = 100
_OF_THE_LANGUAGE = (*KEYWORDS, *RESERVED, *BUILTINS, *NOTES, "mine", "fight", "event", "actor", "d", "null")


class Names(NamedTuple):
    entries: dict[str, Draft]
    """All that is written, in order."""
    of: dict[Draft, str]
    """Of every draft that has a name, which may be that of another just like it."""


def check_prefix(prefix: str) -> None:
    if not isinstance(prefix, str) or (prefix and not NAME.fullmatch(prefix)):
        mended = re.sub(r"^\d+|\W+", "_", str(prefix))
        raise InputError(f"a prefix has only letters, digits and _, and no digit first; write {mended}")


def spelt(printed: str) -> str:
    plain = re.sub("['’]", "", unicodedata.normalize("NFKC", printed[: 4 * _LONGEST]).lower())
    words = re.findall(r"[^\W_]+", plain)
    return "_".join(word for word in words if f"_{word}".isidentifier())[:_LONGEST].rstrip("_")


def _spelt_with_bonus(printed: str) -> str:
    """A fight tells gear by its name, in which a bare number would mean the first of several."""
    return spelt(re.sub(r"\+(?=\d)", " plus ", printed))


def name_all(records: list[Draft], target: Target, prefix: str, findings: Findings) -> Names:
    namer = _Namer(target, prefix, findings)
    # Whoever can have their own name gets it, before another is renamed to it.
    for record in records:
        namer.claim_if_free(record, prefix + spelt(record.printed))
    for record in records:
        if record not in namer.names:
            namer.claim(record, prefix + spelt(record.printed))
    parts = namer.name_parts(records)
    return Names({namer.names[draft]: draft for draft in (*records, *parts)}, namer.names)


def obstacle_to(name: str, target: Target) -> str | None:
    """What the name is already, if a new entry cannot have it."""
    return _Namer(target, "", Findings()).obstacle(name)


def _taken_by(target: Target) -> dict[str, str]:
    """Each name that an entry cannot have without changing or breaking a formula underneath, and why."""
    model = target.model
    ids = {layer.id for layer in model.layers if layer.found.bundled}
    later = (name for book, names in later_names().items() if book in ids for name in names)
    taken = {name.rpartition(".")[2]: "a name in the book" for name in later}
    for ladder, words in target.program.ladders.items():
        taken |= dict.fromkeys(words, f"a word of the ladder '{ladder}'")
    for section in ("ladders", "constants", "sheets", "rules", "conditions", "roster"):
        taken |= dict.fromkeys(model[section], f"{with_article(SECTIONS[section])} of the book")
    return taken | dict.fromkeys(_OF_THE_LANGUAGE, "a word of the language")


def _parts_of(draft: Draft) -> Iterator[Draft]:
    """Those with names, inner ones first."""
    for part in draft.held():
        if part.is_part:
            yield from _parts_of(part)
            yield from [part] * bool(spelt(part.printed))


class _Namer:
    def __init__(self, target: Target, prefix: str, findings: Findings) -> None:
        self.names: dict[Draft, str] = {}
        self._target = target
        self._prefix = prefix
        self._findings = findings
        self._taken = _taken_by(target)
        self._numbers: dict[str, int] = {}

    def obstacle(self, name: str) -> str | None:
        if SHAPED_LIKE_DICE.fullmatch(name):
            return "dice"
        return self._taken.get(name) if NAME.fullmatch(name) else "no name, as it starts with a digit"

    def claim_if_free(self, draft: Draft, name: str) -> bool:
        if is_free := not self.obstacle(name):
            self.names[draft], self._taken[name] = name, f"the entry from {draft.span.place}"
        return is_free

    def claim(self, draft: Draft, wanted: str, *, is_told: bool = True) -> None:
        obstacle = self.obstacle(wanted)
        name = stem = wanted if NAME.fullmatch(wanted) else f"_{wanted}"
        while not self.claim_if_free(draft, name):
            self._numbers[stem] = self._numbers.get(stem, 1) + 1
            name = f"{stem}_{self._numbers[stem]}"
        if obstacle and is_told:
            message = f"'{clipped(draft.printed)}' is renamed '{name}', since '{wanted}' is {obstacle}"
            self._findings.warning(draft.span, "renamed", message, "")

    def name_parts(self, records: list[Draft]) -> list[Draft]:
        """Of those with one printed name, the commonest has it. The others are named after their owners."""
        alike: dict[Any, dict[Draft, list[Draft]]] = {}
        for record in records:
            for part in _parts_of(record):
                alike.setdefault(identity(part), {}).setdefault(record, []).append(part)
        kinds = [list(owners.items()) for owners in alike.values()]
        rivals: dict[str, list[int]] = {}
        for at, owners in enumerate(kinds):
            rivals.setdefault(_spelt_with_bonus(owners[0][1][0].printed), []).append(at)
        commonest = {name: max(places, key=lambda at: len(kinds[at])) for name, places in rivals.items()}
        written: list[Draft] = []
        personal: set[Draft] = set()
        for at, owners in enumerate(kinds):
            everyones = [part for _, parts in owners for part in parts]
            first, plain = everyones[0], _spelt_with_bonus(everyones[0].printed)
            is_only = len(rivals[plain]) == 1 and not (first.original or self.obstacle(self._prefix + plain))
            is_common = commonest[plain] == at and (len(owners) > 1 or is_only)
            if self._is_the_books(first, plain):
                self.names |= dict.fromkeys(everyones, plain)
            elif is_common and personal.isdisjoint(_parts_of(first)):
                self.claim(first, self._prefix + plain)
                self.names |= dict.fromkeys(everyones, self.names[first])
                written.append(first)
            else:
                personal.update(everyones)
                for owner, parts in owners:
                    self.claim(parts[0], f"{self.names[owner]}_{plain}", is_told=False)
                    self.names |= dict.fromkeys(parts, self.names[parts[0]])
                    written.append(parts[0])
        return written

    def _is_the_books(self, part: Draft, name: str) -> bool:
        entry = self._target.model["roster"].get(name)
        is_rival = entry and self._target.model.sheet_of(entry) == part.sheet
        return bool(is_rival and self._target.entry(name).raw == part.raw)
