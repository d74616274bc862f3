"""What a balance question comes to, sampled or exact: a cell for each set of the varied names' values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar


class _HasValues(Protocol):
    @property
    def values(self) -> tuple[str, ...]: ...


_Cell = TypeVar("_Cell", bound=_HasValues)


@dataclass(frozen=True)
class Cells(Generic[_Cell]):
    cells: Sequence[_Cell]
    """With two names varied, the second runs fastest. If the work was stopped, the last ones are missing."""
    varied: Mapping[str, Sequence[str]] = field(default_factory=dict)
    books: tuple[str, ...] = ()
    """In a comparison, the names of the books before and after."""
    is_whole: bool = True
    """False while the work goes on, and if it was stopped."""
    notes: tuple[str, ...] = ()
    """Such as what one of the books went without, or borrowed from the other."""

    def where(self, cell: _Cell) -> str:
        return " and ".join(map("=".join, zip(self.varied, cell.values, strict=True)))
