"""The steps of a fight, cut into stretches that each start from a checkpoint.

The steps are the truth, and a checkpoint only spares replaying those before it. The latest stretches are one for
each thing that a person did, so that an undo replays next to nothing. Older ones are joined and packed into one
text, which a step need not read.
"""

import base64
import json
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from rulewright.play.stepping import Control, Step

_KEPT_APART = 12
STEPS_A_STRETCH = 64
_LARGEST_UNPACKED = 64_000_000


def packed(data: Any) -> str:
    return base64.b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode())).decode()


def unpacked(text: str) -> Any:
    try:
        return json.loads(zlib.decompressobj().decompress(base64.b64decode(text), _LARGEST_UNPACKED))
    except zlib.error:
        raise ValueError("it cannot be unpacked") from None


class Stretch(NamedTuple):
    first: int
    """How many steps came before it."""
    start: str
    """A packed checkpoint; empty where the fight has yet to be set up."""
    steps: list[Step]

    @property
    def end(self) -> int:
        return self.first + len(self.steps)


class History(NamedTuple):
    """Nothing changes one."""

    control: Control
    earlier: str = ""
    """Packed stretches, with a space before each."""
    recent: tuple[Stretch, ...] = (Stretch(0, "", []),)
    undone: tuple[list[Step], ...] = ()
    """For each undo that can be redone, the steps that it took back."""

    @property
    def last(self) -> Stretch:
        return self.recent[-1]

    def with_last(self, last: Stretch) -> "History":
        return self._replace(recent=(*self.recent[:-1], last))

    def with_steps(self, steps: list[Step]) -> "History":
        """They have yet to be played."""
        changes = [step["control"] for step in steps if "control" in step]
        control = control_from(changes[-1]["to"]) if changes else self.control
        return self.with_last(self.last._replace(steps=self.last.steps + steps))._replace(control=control)

    def cut_at(self, step: int, checkpoint: str) -> "History":
        """With a new last stretch, which starts after that many steps."""
        first, start, steps = self.last
        if checkpoint == start and step == first:
            return self
        recent = [*self.recent[:-1], Stretch(first, start, steps[: step - first])]
        recent.append(Stretch(step, checkpoint, steps[step - first :]))
        earlier = self.earlier
        if len(recent) > _KEPT_APART:
            oldest = recent.pop(0)
            if len(oldest.steps) < STEPS_A_STRETCH:
                recent[0] = oldest._replace(steps=oldest.steps + recent[0].steps)
            else:
                earlier += f" {packed(oldest)}"
        return self._replace(earlier=earlier, recent=tuple(recent))

    def taken_back(self) -> "History | None":
        """Without the last thing that a person did, and all that followed from it. None if there is no such thing."""
        earlier, recent = self.earlier, list(self.recent)
        following: list[Step] = []
        while recent or earlier:
            if not recent:
                earlier, _, text = earlier.rpartition(" ")
                recent.append(Stretch(*unpacked(text)))
            stretch = recent.pop()
            if given := [at for at, step in enumerate(stretch.steps) if not step.get("auto")]:
                kept, undone = stretch.steps[: given[-1]], stretch.steps[given[-1] :] + following
                change = undone[0].get("control")
                control = control_from(change["from"]) if change else self.control
                recent.append(stretch._replace(steps=kept))
                return History(control, earlier, tuple(recent), (*self.undone, undone))
            following = stretch.steps + following
        return None

    def backwards(self) -> Iterator[Stretch]:
        yield from reversed(self.recent)
        yield from (Stretch(*unpacked(text)) for text in reversed(self.earlier.split()))

    def opening(self) -> Stretch:
        """The one in which the fight is set up."""
        return Stretch(*unpacked(self.earlier[1:].partition(" ")[0])) if self.earlier else self.recent[0]

    def steps(self) -> list[Step]:
        return [step for stretch in reversed(list(self.backwards())) for step in stretch.steps]


def control_from(data: Any) -> Control:
    auto, real_dice = data
    return Control(
        tuple(map(str, auto)), real_dice if isinstance(real_dice, bool) else tuple(map(str, real_dice))
    )
