"""Real dice in a fight: all that is to be thrown at once, and the steps that one entry makes."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from random import Random
from typing import NamedTuple

from rulewright.base.errors import InputError
from rulewright.book.model import LABEL, SAY, SAY_ENDED, WHO
from rulewright.check.queries import Checked
from rulewright.fight.history import History
from rulewright.play.stepping import Step, StepRunner, Throwing
from rulewright.play.throwers import step_of
from rulewright.program.rules import Slot
from rulewright.roll.by_hand.entries import entered
from rulewright.roll.by_hand.request import Request
from rulewright.roll.by_hand.sight import Scene
from rulewright.roll.by_hand.typed import ROLL
from rulewright.roll.sources import Handful, face_at, faces_given, pool_in, read_faces
from rulewright.roll.trace import Visit
from rulewright.values.dice import Lumped, Thrown

_MOST_UNDONE = 4


def request_of(runner: StepRunner, asked: Throwing) -> Request:
    def purpose(visit: Visit, slot: Slot) -> object:
        step = step_of(runner, visit, slot)
        said = (step.text(WHO), step.text(LABEL)) if step else ()
        return said if any(said) else None

    program, maneuvers = runner.compiled.program, [move.maneuver for move, _ in runner.moves]
    scene = Scene(runner, asked.pool or pool_in(asked.handful), program.rules, maneuvers, purpose)
    return Request(scene, program.dice.values(), by_faces=asked.pool is None or _tells_of_faces(runner.book))


@lru_cache(maxsize=8)
def _tells_of_faces(book: Checked) -> bool:
    """Whether a sentence of the story looks at single dice. Those are not lowered with the rules, so none is foreseen."""
    waiting = [entry for section in book.model.sections.values() for entry in section.values()]
    for entry in waiting:
        if any(re.search(r"\bfaces\s*\(", entry.text(key)) for key in (SAY, SAY_ENDED)):
            return True
        waiting += entry.entries().values()
    return False


def steps_for(request: Request, text: str, rng: Callable[[], Random]) -> list[Step]:
    """Raises `InputError`."""
    first, *rest = (step for thrown in entered(request, text, rng) for step in _steps(thrown))
    return [first | {"entry": " ".join(text.split())}, *(step | {"auto": True} for step in rest)]


def _steps(thrown: Thrown) -> Iterator[Step]:
    """As the fight asks for them: each kind of die, and then those of it that exploded."""
    if isinstance(thrown, Lumped):
        yield {"lump": [list(thrown.numbers), thrown.counts, thrown.words]}
        return
    for die, group in groupby(thrown, key=lambda one: one[0]):
        chains = [positions for _, positions in group]
        for wave in range(max(map(len, chains))):
            yield {"faces": [face_at(die, positions[wave]) for positions in chains if wave < len(positions)]}


def handful_or_entry(handful: Handful, answer: str | Sequence[int], rng: Callable[[], Random]) -> Step | str:
    """An answer for just the handful that is asked for is taken so, before any other meaning."""
    if not isinstance(answer, str):
        faces = faces_given(answer)
        # A short list is a mistake, and never a total.
        if (wrong := handful.check(faces)) and len(faces) <= handful.count:
            raise InputError(wrong)
        return " ".join(map(str, faces)) if wrong else {"faces": faces}
    if answer.strip().lower() == ROLL:
        return {"faces": handful.roll(rng()), "entry": ROLL}
    with suppress(InputError):
        if not handful.check(faces := read_faces(answer)):
            return {"faces": faces}
    return answer


class LastThrow(NamedTuple):
    entry: str
    """Empty if it was left to the computer."""
    since: int
    """How many things a person has done since."""


def last_throw(history: History) -> LastThrow | None:
    """Of real dice, if it is recent enough to be corrected."""
    done = [step for stretch in history.recent for step in stretch.steps if not step.get("auto")]
    for since, step in enumerate(reversed(done[-_MOST_UNDONE:])):
        if "entry" in step or "faces" in step:
            entry = str(step.get("entry") or " ".join(map(str, step["faces"])))
            return LastThrow("" if entry.partition(" ")[0] == ROLL else entry, since)
    return None
