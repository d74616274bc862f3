"""Finds which cells are read again from each point, from the legs that have been taken."""

from rulewright.play.exact.points import Leg, Point


class Liveness:
    """For each point, the cells that some leg from there, or after it, has been seen to read."""

    def __init__(self, at_the_end: int) -> None:
        self._at_the_end = at_the_end
        self._live: dict[Point, int] = {}
        self._through: dict[Point, dict[Point, int]] = {}
        """For each point, those that lead to it, and the cells that may come through from each."""
        self.seen: set[Leg] = set()

    def __getitem__(self, point: Point) -> int:
        return self._at_the_end if point.is_over else self._live.get(point, 0)

    def add_leg(self, point: Point, leg: Leg) -> None:
        self.seen.add(leg)
        read = leg.read
        for to, overwritten in {(change.to, change.overwritten) for change, _ in leg.changes}:
            sources = self._through.setdefault(to, {})
            sources[point] = sources.get(point, 0) | ~overwritten
            read |= self[to] & ~overwritten
        self.add(point, read)

    def add(self, point: Point, read: int) -> None:
        waiting = [(point, read)]
        while waiting:
            point, read = waiting.pop()
            if new := read & ~self[point]:
                self._live[point] = self[point] | new
                waiting += [(source, new & cells) for source, cells in self._through.get(point, {}).items()]
