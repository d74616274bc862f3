"""Who sets a field, who reads it, and what waits for it to change."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from rulewright.check.chance import paid_from
from rulewright.program.maneuvers import End, Give, Set
from rulewright.program.nodes import walk
from rulewright.report.wiring import Owner, Part, Wiring, field_of


class User(NamedTuple):
    section: str
    name: str
    """An entry, or `sheet.field`."""
    part: str
    """Its step, effect or the like; empty for the whole of it."""
    how: str = ""
    """What it does to the field, or when it waits. Of a derived field, the stored one that it sets."""

    @property
    def path(self) -> str:
        return ".".join(filter(None, [self.name, self.part]))


class FieldUses(NamedTuple):
    field: str
    """As `sheet.field`."""
    set_by: list[User]
    read_by: list[User]
    waited_on_by: list[User]
    rests_on: list[str]
    """For a derived field, the stored ones that it is worked out from."""

    def to_json(self) -> dict[str, Any]:
        lists = {
            key: [one._asdict() for one in getattr(self, key)]
            for key in ("set_by", "read_by", "waited_on_by")
        }
        return self._asdict() | lists


class FieldUsers:
    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._setters: dict[Owner, dict[User, None]] = defaultdict(dict)
        self._readers: dict[Owner, dict[User, None]] = defaultdict(dict)
        for field, user in self._settings():
            self._setters[field][user] = None
        for field, user in self._readings():
            self._readers[field][user] = None

    def of(self, sheet: str, name: str) -> FieldUses:
        field = field_of(sheet, name)
        behind = [one for one in self._wiring.fields_behind([field])[1:] if not self._is_derived(one)]
        setters = [user._replace(how=one.name) for one in behind for user in self._setters[one]]
        waiting = list(self._waiting(field))
        rests_on = [one.name for one in behind]
        return FieldUses(
            field.name, [*self._setters[field], *setters], [*self._readers[field]], waiting, rests_on
        )

    def _is_derived(self, field: Owner) -> bool:
        return f"derived:{field.name}" in self._wiring.program.rules

    def _settings(self) -> Iterator[tuple[Owner, User]]:
        wiring = self._wiring
        for part in wiring.all_parts():
            if field := wiring.field_set(part):
                yield field, User(*part.owner, part.name, _deed(part))
            for node in part.nodes:
                if paid := paid_from(node):
                    payer = User("modifiers", wiring.modifier_of[node], "", "pays from it")
                    yield field_of(paid.sheet, paid.name), payer
        for name, maneuver in wiring.program.maneuvers.items():
            for place in maneuver.costs:
                yield field_of(place.sheet, place.name), User("maneuvers", name, "costs", "pays from it")
        for name, condition in wiring.program.conditions.items():
            field, entry = field_of(condition.kept_in.sheet, name), wiring.model["conditions"][name]
            for ending in (*entry.entries("until"), *["lasts"] * bool(entry.get("lasts"))):
                yield field, User("conditions", name, ending, "expires")

    def _readings(self) -> Iterator[tuple[Owner, User]]:
        wiring = self._wiring
        for part in wiring.all_parts():
            action = part.effect and part.effect.action
            ended = set(walk(action.conditions.node)) if isinstance(action, End) else set()
            for node in part.nodes:
                field = wiring.field_read(node)
                if not field or (node in ended and field == wiring.field_set(part)) or field == part.owner:
                    continue
                if modifier := wiring.modifier_of.get(node):
                    yield field, User("modifiers", modifier, "")
                elif part.owner.section != "sheets":
                    yield field, User(*part.owner, part.name)
                elif "." in part.owner.name:
                    yield field, User(*part.owner, "")

    def _waiting(self, field: Owner) -> Iterator[User]:
        for path, watched in self._wiring.program.watched.items():
            if field.name == path or any(field.name == place.path for place in watched.rests_on):
                for moment, waiting in watched.listeners.items():
                    how = f"{moment} {path}"
                    yield from (User("maneuvers", trigger, "", how) for trigger in waiting.triggers)
                    yield from (User("conditions", one.condition, one.name, how) for one in waiting.endings)


def _deed(part: Part) -> str:
    action = part.effect and part.effect.action
    if isinstance(action, Set):
        return f"to {' '.join(action.value.text.split())}"
    return "gives it" if isinstance(action, Give) else "ends it"
