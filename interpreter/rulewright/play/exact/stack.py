"""The running frames as part of a position: their shape in one cell, and each step that is still wanted in its own."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rulewright.play.exact.book import ExactBook
from rulewright.play.exact.cells import Cell
from rulewright.play.exact.groups import AGE, Group
from rulewright.play.exact.stages import Stage, Stages
from rulewright.play.exact.world import World
from rulewright.play.frames import Changing, Frame, Offered, Performing
from rulewright.program.fields import Fields
from rulewright.roll.trace import UNSET


class Running(NamedTuple):
    """A `Performing` without its steps."""

    stage: Stage
    first: tuple[Any, ...]
    paid: tuple[Any, ...]
    to_go: int
    """In a `for`."""


Shape = tuple[Running | Frame, ...]
"""Outermost first."""


class Stack:
    def __init__(
        self,
        compiled: ExactBook,
        world: World,
    ) -> None:
        self._compiled, self._world = compiled, world
        self._cells: dict[tuple[int, Stages, int], Cell] = {}

    def _cell(self, depth: int, stages: Stages, at: int) -> Cell:
        key = depth, stages, at
        return self._cells.get(key) or self._cells.setdefault(key, Cell(self._world.cells, UNSET))

    def frames(self, shape: Shape, position: int) -> list[Frame]:
        """Innermost first, and with their conditions still frozen."""
        frames: list[Frame] = []
        for depth, part in enumerate(shape):
            if isinstance(part, Running):
                stage, stages = part.stage, part.stage.of
                values = [*part.first, *[UNSET] * (stages.size - stages.first)]
                for at in stage.kept:
                    values[at] = self._cell(depth, stages, at).value_in(position)
                name = stages.move.maneuver.rule.id
                frames.append(Performing(name, stage.number, _gifts(depth), part.paid, tuple(values)))
            else:
                frames.append(part._replace(gifts=_gifts(depth)) if isinstance(part, Changing) else part)
        return frames[::-1]

    def folded(self, frames: Sequence[Frame]) -> list[Frame]:
        """Without each maneuver whose last act is to make itself again, so that every lap has the same legs."""
        return [
            frame
            for frame, inner in zip(frames, [*frames[1:], None], strict=False)
            if not (
                isinstance(frame, Performing)
                and isinstance(inner, Performing)
                and frame.maneuver == inner.maneuver
                and frame is not frames[0]
                and self._compiled.stages(frame.maneuver).kinds[frame.stage :] == ["effect"]
            )
        ]

    def with_each(self, shape: Shape, at: int, values: Iterable[Any], position: int) -> list[int]:
        """The position, with each of them as that value of the innermost frame."""
        innermost = shape[-1]
        assert isinstance(innermost, Running)
        if at not in innermost.stage.kept:
            return [position for _ in values]
        cell, fields = self._cell(len(shape) - 1, innermost.stage.of, at), innermost.stage.kept[at]
        return [position & ~cell.mask | cell.bits_for(_only(fields, value)) for value in values]

    def read_all(self, shape: Shape) -> None:
        for depth, part in enumerate(shape):
            if isinstance(part, Running):
                for at in part.stage.kept:
                    self._cell(depth, part.stage.of, at).note_read()

    def changed(
        self, old: Shape, frames: Sequence[Frame], outermost: Stages | None, *, afresh: bool
    ) -> tuple[Shape, dict[Cell, Any]]:
        """For frames that come outermost first. It notes what was read on the way to them.

        The `outermost` maneuver need not be the book's own.
        Steps that refer to conditions must be taken `afresh`, as those may now be numbered otherwise.
        """
        lasting = 0 if afresh else _still_running(old, frames)
        writes: dict[Cell, Any] = {}
        for depth in range(lasting, len(old)):
            self._ended(depth, old[depth], writes)
        shape: list[Running | Frame] = []
        for depth, frame in enumerate(frames):
            # An option that has been picked and not begun is kept whole.
            if isinstance(frame, Performing) and frame.stage is not UNSET:
                before = old[depth] if depth < lasting else None
                stages = outermost if outermost and not depth else self._compiled.stages(frame.maneuver)
                shape.append(
                    self._running(
                        depth, stages, frame, before if isinstance(before, Running) else None, writes
                    )
                )
            else:
                shape.append(self._loop(frame))
        return tuple(shape), writes

    def _ended(self, depth: int, part: Running | Frame, writes: dict[Cell, Any]) -> None:
        groups = self._world.groups
        if isinstance(part, Running):
            for at in part.stage.kept:
                cell = self._cell(depth, part.stage.of, at)
                cell.note_read()
                writes[cell] = UNSET
            for name in part.stage.of.endings:
                groups[name].note_written()
        elif isinstance(part, Changing):
            self._world.lively.note_written()

    def _running(
        self, depth: int, stages: Stages, frame: Performing, old: Running | None, writes: dict[Cell, Any]
    ) -> Running:
        if old and old.stage.is_idle and old.stage.number == frame.stage:
            return old
        frozen, values = self._world.frozen, frame.values
        stage = stages.at(frame.stage, tuple([value is not UNSET for value in values]))
        had = old.stage.kept if old else {}
        read = stages.read_between(old.stage, frame.stage) if old else ()
        for at in had:
            cell = self._cell(depth, stages, at)
            if at in read:
                cell.note_read()
            if at not in stage.kept:
                writes[cell] = UNSET
        for at, fields in stage.kept.items():
            if at not in had or at in read:
                writes[self._cell(depth, stages, at)] = frozen(_only(fields, values[at]))
        paid = frozen(frame.paid) if frame.stage <= stages.pays_until else ()
        to_go = len(values[max(stage.kept)]) if stages.kinds[frame.stage] == "for" else 0
        return Running(stage, tuple(map(frozen, values[: stages.first])), paid, to_go)

    def _loop(self, frame: Frame) -> Frame:
        if isinstance(frame, Changing):
            frame = frame._replace(gifts=0)
        elif isinstance(frame, Offered) and any(frame.taken):
            counts = zip(frame.maneuvers, frame.taken, strict=True)
            taken = [count if count and self._compiled.moves[name].most else 0 for name, count in counts]
            return Offered(frame.maneuvers, frame.actor, self._world.frozen(frame.filled), tuple(taken))
        return type(frame)(*map(self._world.frozen, frame))

    def newer_than(self, shape: Shape, frames: Sequence[Frame], group: Group, born: int) -> int:
        """Up to the innermost frame whose end such a condition is too new to count."""
        for depth in reversed(range(len(shape))):
            part, frame = shape[depth], frames[depth]
            if isinstance(frame, Performing | Changing) and born > frame.gifts:
                if not isinstance(part, Running):
                    if not group.is_inert:
                        return depth + 1
                elif part.stage.number >= part.stage.of.counts_from and not part.stage.of.endings.isdisjoint(
                    group.sheets
                ):
                    return depth + 1
        return 0


def _only(fields: Fields, record: Any) -> Any:
    return (
        record if fields is None else tuple([one if at in fields else None for at, one in enumerate(record)])
    )


def _gifts(depth: int) -> int:
    """It also tells a frame that was resumed from any that is begun later."""
    return (depth + 1) * AGE


def _still_running(old: Shape, frames: Sequence[Frame]) -> int:
    count = 0
    for depth, (part, frame) in enumerate(zip(old, frames, strict=False)):
        if isinstance(part, Running):
            if not (isinstance(frame, Performing) and frame.gifts == _gifts(depth)):
                break
            count = depth + 1
    return count
