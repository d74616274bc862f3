"""What is simulated, by one set of books: an encounter, a fight that is under way, or a day of fights."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import NoReturn

from rulewright.ask.engine import Engine
from rulewright.base.errors import InputError
from rulewright.base.wording import nearest
from rulewright.check.fights.encounters import identifier
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.history import History
from rulewright.fight.joining import allies_in
from rulewright.fight.live import LiveFight
from rulewright.fight.replaying import Setup, played
from rulewright.fight.saves import references_of
from rulewright.fight.variants import Knob, changed, knob_of, stem_of
from rulewright.play.carrying import Carried
from rulewright.play.resting import checked_rest
from rulewright.play.stepping import Control
from rulewright.study.midfight.standing import Standing

_MOST_FIGHTS = 50


@dataclass(frozen=True)
class Scene:
    """One fight of a simulation."""

    encounter: CheckedEncounter
    standing: Standing | None = None
    """Where it goes on from, if it has begun."""

    @classmethod
    def under_way(cls, fight: LiveFight, encounter: CheckedEncounter | None = None) -> "Scene":
        """`encounter` is the fight's, by other books."""
        encounter = encounter or fight.encounter
        return cls(encounter, Standing(copy(fight), encounter))

    @property
    def cast(self) -> Mapping[str, str]:
        """Each fighter's side, at the start."""
        entrants = self.encounter.lowered.entrants
        return self.standing.cast if self.standing else {one.name: one.side for one in entrants}

    @property
    def members(self) -> tuple[str, ...]:
        """Those of its party."""
        party = self.encounter.party
        if not party:
            return ()
        if self.standing:
            return tuple(name for name in party.members if name in self.standing.now.cast)
        # A head count may have made several of one, or none.
        own = [name for name, side in self.cast.items() if side == party.side]
        allies = set(map(identifier, allies_in(self.encounter.file, party.side)))
        return tuple(
            name for name in own if name in party.members or allies.isdisjoint([name, stem_of(name)])
        )

    def knob(self, name: str) -> Knob:
        """Raises `InputError`."""
        return knob_of(self.encounter, name, self.cast if self.standing else None)

    def changed(self, settings: Mapping[str, str]) -> "Scene":
        """Raises `InputError`."""
        if self.standing is None or not settings:
            return replace(self, encounter=changed(self.encounter, settings))
        written = {name: text for name, text in settings.items() if self._is_written(name)}
        encounter = changed(self.encounter, written)
        edits = {name: text for name, text in settings.items() if name not in written}
        scene = Scene(encounter, self.standing.with_settings(encounter, edits))
        for name in edits:
            if not scene.knows(name):
                self.knob(name)
        return scene

    def knows(self, name: str) -> bool:
        try:
            return bool(self.knob(name))
        except InputError:
            return False

    def is_count(self, name: str) -> bool:
        return self.knows(name) and self.knob(name).kind == "count"

    def _is_written(self, name: str) -> bool:
        """Whether it belongs to the encounter's text, even once the fight has begun."""
        return self.knows(name) and self.knob(name).kind in ("constant", "rounds")

    def by(self, encounter: CheckedEncounter, rival: CheckedEncounter | None = None) -> "Scene":
        """By other books, which are compared with those of `rival`."""
        return Scene(encounter, self.standing and self.standing.by(encounter, rival))

    def replay(self, seed: int, carried: Carried | None = None) -> LiveFight:
        """The run with this seed, with a log. In a day, it may have the party `carried` in."""
        if self.standing:
            return self.standing.replay(seed)
        if carried is None:
            return LiveFight.start(self.encounter, seed, self.encounter.sides)
        setup = Setup(self.encounter, seed, references_of(self.encounter.book), carried)
        control = Control(self.encounter.sides, False)
        with self.encounter.placing_faults():
            return LiveFight(setup, played(setup, History(control), control)[0])


@dataclass(frozen=True)
class Scenario:
    """One fight; or a day of them, which the party that is in each goes through."""

    scenes: tuple[Scene, ...]
    is_day: bool = False
    between: tuple[str, ...] = ()
    """The maneuvers that the party makes after each fight but the last."""

    @classmethod
    def of(cls, encounter: CheckedEncounter) -> "Scenario":
        return cls((Scene(encounter),))

    @classmethod
    def day(cls, scenes: Sequence[Scene], between: Sequence[str]) -> "Scenario":
        """Raises `InputError`."""
        if not 1 <= len(scenes) <= _MOST_FIGHTS:
            raise InputError(f"a day has from 1 to {_MOST_FIGHTS} fights, not {len(scenes)}")
        if any(one.standing for one in scenes[1:]):
            raise InputError("a fight that is under way can only come first")
        parties = [one.encounter.party for one in scenes]
        for scene, party in zip(scenes, parties, strict=True):
            if party is None:
                raise InputError(
                    f"'{scene.encounter.title}' has no party to take on to another fight; start it with one"
                )
            if parties[0] and set(party.members).isdisjoint(parties[0].members):
                raise InputError(f"nobody in '{party.name}' is in the party of '{scenes[0].encounter.title}'")
        for scene in scenes[1:] or scenes:
            for text in between:
                checked_rest(scene.encounter.book.book, text, scene.members)
        return cls(tuple(scenes), True, tuple(between))

    def knob(self, name: str) -> tuple[Engine, Knob]:
        """In the first fight where the name means something, with that one's book. Raises `InputError`."""
        scene = next((one for one in self.scenes if one.knows(name)), None)
        if scene is None:
            self._refuse(name)
        return scene.encounter.engine, scene.knob(name)

    def _refuse(self, name: str) -> NoReturn:
        """With the error of the fight that comes nearest to knowing it."""
        first = name.partition(".")[0].strip()
        names = {
            one: scene
            for scene in self.scenes[::-1]
            for one in (*scene.cast.values(), *map(stem_of, scene.cast))
        }
        scene = names.get(stem_of(first) if stem_of(first) in names else nearest(first, names) or "")
        (scene or self.scenes[0]).knob(name)
        raise AssertionError(name)

    def changed(self, settings: Mapping[str, str]) -> "Scenario":
        """Each name reaches every fight in which it means something. Raises `InputError`."""
        if not self.is_day:
            return replace(self, scenes=(self.scenes[0].changed(settings),))
        # A name may mean someone whom a head count brings in.
        counts = {
            name: text for name, text in settings.items() if any(one.is_count(name) for one in self.scenes)
        }
        counted, first = self._each(counts), self.scenes[0]
        if not all(one.members for one in counted.scenes):
            raise InputError("that leaves nobody in the party")
        for name in (name for name in counts if first.standing and first.knows(name)):
            if any(who in first.members for _, who in first.knob(name).who):
                raise InputError(
                    f"'{name}' is in the party, whose head counts are settled once a day has begun"
                )
        for name in (name for name in settings if name not in counts):
            counted.knob(name)
        return counted._each({name: text for name, text in settings.items() if name not in counts})

    def _each(self, settings: Mapping[str, str]) -> "Scenario":
        own = [{name: text for name, text in settings.items() if one.knows(name)} for one in self.scenes]
        return replace(self, scenes=tuple(map(Scene.changed, self.scenes, own)))
