"""What has changed in a fight since some moment, as the outcomes of a maneuver name it."""

from collections.abc import Collection, Iterator
from typing import Any

from rulewright.play.state import State
from rulewright.play.things import Thing
from rulewright.program.export import Exporter
from rulewright.values.notation import spoken


class ToldChange(str):
    """To a caller it is text. A chart keeps those of one `subject` together, in the order of their `amount`."""

    subject: str
    amount: int


def _told(text: str, subject: str, amount: int) -> ToldChange:
    change = ToldChange(text)
    change.subject, change.amount = subject, amount
    return change


class StateChanges:
    def __init__(self, state: State) -> None:
        self._watched: dict[Thing, tuple[str, list[Any]]] = {}
        waiting: list[tuple[Any, str]] = [(one, one.name) for one in (state.fight, *state.fighters)]
        for value, path in waiting:
            if isinstance(value, Thing) and value not in self._watched:
                self._watched[value] = path, list(value)
                held = state.compiled.holding[value.sheet]
                waiting += [(value[at], f"{path}.{name}") for name, at, _ in held]
            elif isinstance(value, tuple):
                waiting += [(item, path) for item in value]

    def told(
        self, state: State, export: Exporter, untold: Collection[tuple[str, str]]
    ) -> Iterator[ToldChange]:
        """`untold` holds sheets and their fields."""
        for thing, (path, before) in self._watched.items():
            if thing.sheet in state.live or list.__eq__(thing, before):
                continue
            for name, position, type in state.compiled.stored(thing.sheet):
                old, new = before[position], thing[position]
                if old == new or (thing.sheet, name) in untold:
                    continue
                if name not in state.live:
                    text = f"{path}.{name} {spoken(export(new, type))}"
                    is_amount = type.kind == "integer"
                    yield _told(text, f"{path}.{name}", new) if is_amount else _told(text, text, 0)
                elif (more := len(new) - len(old)) and not state.compiled.program.conditions[name].quiet:
                    text = f"{path} {'gains' if more > 0 else 'loses'} {name}{f' x{abs(more)}' * (abs(more) > 1)}"
                    yield _told(text, text, 0)
