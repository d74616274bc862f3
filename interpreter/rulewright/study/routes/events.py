"""What a held effect or maneuver comes to do, weighed by what the house rule names and by what puts a fighter out."""

from collections.abc import Iterator
from dataclasses import replace

from rulewright.check.places import QUIET
from rulewright.program.maneuvers import Do, Set, WorkOut
from rulewright.report.wiring import Owner, Part, field_of
from rulewright.study.routes.deeds import A_STEP_AWAY, ONLY_DECIDES, OUT, Deed, Deeds
from rulewright.study.routes.sources import rolls_in

_A_CALL_AWAY = 0.85
_MANY_SITES = 6


def deeds_of_effect(deeds: Deeds, part: Part, words: frozenset[str]) -> Iterator[Deed]:
    action, what = part.effect and part.effect.action, deeds.done_at(part)
    if what:
        yield Deed(what, part, 1.0)
    if what and isinstance(action, Do) and not deeds.is_shared(what, part):
        yield from deeds_of_maneuver(deeds, what, words, A_STEP_AWAY)
    elif isinstance(action, WorkOut | Set):
        rolled = action.step if isinstance(action, WorkOut) else action.value
        yield from rolls_in(deeds, replace(part, roots=(rolled.node,)), ONLY_DECIDES if what else 1.0)


def deeds_of_maneuver(
    deeds: Deeds, start: Owner, words: frozenset[str], weight: float = 1.0
) -> Iterator[Deed]:
    """It goes on into the maneuvers that only this one does, and into others only for the fields that matter."""
    wiring, altered = deeds.wiring, deeds.fields_set(start)
    own = {part.name for part in wiring.parts[start] if part.kind in ("inputs", "steps")}
    named = _fields_named(deeds, words - own) & altered
    # The rolls of a maneuver such as suffering a wound are only incidental to it.
    is_for_its_rolls = start.name in deeds.offered or not altered & deeds.vital
    waiting, seen = [(start, weight, False)], {start}
    for owner, weight, is_shared in waiting:
        for part in wiring.parts[owner] if not is_shared else ():
            if part.kind == "steps" and part in deeds.live:
                is_read = owner == start and part.name in words
                share = (0.8 if is_read or is_for_its_rolls else 0) * (0.8 if named else 1) + 0.1 * is_read
                yield from rolls_in(deeds, part, weight * share)
        effects = wiring.effects(owner.name)
        for part in effects:
            what = deeds.done_at(part)
            is_vital = what in deeds.vital and not is_for_its_rolls
            if what is None or (is_shared and not (is_vital or deeds.fields_set(what) & named)):
                continue
            is_all_it_does = len(effects) == 1 and not is_shared
            yield Deed(what, part, weight * (1.0 if is_all_it_does else _share(deeds, what, named, altered)))
            if what.section == "maneuvers" and what not in seen:
                seen.add(what)
                if not deeds.is_shared(what, part):
                    waiting.append((what, weight * A_STEP_AWAY, is_shared))
                elif not is_all_it_does:
                    waiting.append((what, weight * _A_CALL_AWAY, True))


def _share(deeds: Deeds, what: Owner, named: set[Owner], altered: set[Owner]) -> float:
    """Of one deed among those of a maneuver, which between them alter the fields in `altered`."""
    fields = deeds.fields_set(what)
    if what in named:
        return 1.0 if what in deeds.vital else 0.72
    if fields & named:
        return 0.75 if fields & named & deeds.vital else 0.7
    if fields & deeds.vital:
        share = 0.85 if not named else 0.0 if named & deeds.vital else 0.7
        return share * (0.8 if len(deeds.sites[what]) > _MANY_SITES else 1)
    return 0.0 if named or altered & deeds.vital or _is_quiet(deeds, what) else 0.7


def _fields_named(deeds: Deeds, words: frozenset[str]) -> set[Owner]:
    """Nearly every trigger asks whether someone is out, which says nothing of what it is about."""
    records = deeds.wiring.program.records.items()
    fields = {field_of(type.name, name) for type, has in records for name in words & has.keys()}
    # A word such as `killed` stands for the field that can come to it.
    ladders = {name for name, rungs in deeds.wiring.program.ladders.items() if words.intersection(rungs)}
    typed = ((type, name) for type, has in records for name, one in has.items() if one.type.name in ladders)
    fields |= {field_of(type.name, name) for type, name in typed} & deeds.vital
    return set(deeds.wiring.fields_behind(fields - {OUT}))


def _is_quiet(deeds: Deeds, what: Owner) -> bool:
    name, _, field = what.name.partition(".")
    model = deeds.wiring.model
    entry = model[what.section].get(name)
    written = ((entry and entry.part(field)) or model["conditions"].get(field)) if field else entry
    return bool(written and QUIET in written.tags)
