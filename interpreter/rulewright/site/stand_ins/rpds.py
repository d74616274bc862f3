"""What jsonschema needs of rpds, which is compiled. With these, writing a site downloads nothing."""

from collections.abc import Iterable
from typing import Any, Self


class HashTrieMap(dict[Any, Any]):
    @classmethod
    def convert(cls, items: Any) -> Self:
        return items if isinstance(items, cls) else cls(items)

    def insert(self, key: Any, value: Any) -> Self:
        return type(self)({**self, key: value})

    def update(self, other: Any) -> Self:  # type: ignore[override]
        return type(self)({**self, **dict(other)})

    def remove(self, key: Any) -> Self:
        rest = type(self)(self)
        del rest[key]
        return rest


class HashTrieSet(frozenset[Any]):
    def insert(self, item: Any) -> Self:
        return self.update([item])

    def update(self, items: Iterable[Any]) -> Self:
        return type(self)(self.union(items))

    def discard(self, item: Any) -> Self:
        return type(self)(self - {item})


class List(tuple[Any, ...]):
    def push_front(self, item: Any) -> Self:
        return type(self)((item, *self))
