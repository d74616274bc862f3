"""The types of the language.

While a formula runs, values carry no type: a ladder word is its position, a list is a tuple, and a record is
a sequence of its stored fields. The checker's types say how to read them.
"""

from typing import Literal, NamedTuple

Kind = Literal[
    "integer", "number", "boolean", "text", "pool", "roll", "ladder", "list",
    "sheet", "row", "result", "nothing", "unknown",
]  # fmt: skip


class Type(NamedTuple):
    kind: Kind
    name: str = ""
    """The ladder, or the sheet, table or rule that makes the record."""
    of: "Type | None" = None

    @property
    def item(self) -> "Type":
        return self.of or UNKNOWN

    @property
    def innermost(self) -> "Type":
        """What it holds, through any depth of lists."""
        return self.of.innermost if self.of else self

    @property
    def is_record(self) -> bool:
        return self.kind in ("sheet", "row", "result")

    @property
    def is_numeric(self) -> bool:
        """Whether it can stand where a number is wanted."""
        return self.kind in ("integer", "number", "roll")

    def __str__(self) -> str:
        return f"list of {self.of}" if self.of else self.name or self.kind

    @property
    def described(self) -> str:
        """As a sentence would have it."""
        if self.kind == "ladder":
            return f"a word of the ladder '{self.name}'"
        if self.is_record:
            return f"a '{self.name}' record"
        if self.of:
            return "an empty list" if self.of == NOTHING else f"a {self}"
        return _DESCRIBED[self.kind]


_DESCRIBED = {
    "integer": "a whole number",
    "number": "a number that may have a fraction",
    "boolean": "true or false",
    "text": "text",
    "pool": "a pool of dice",
    "roll": "a roll",
    "nothing": "nothing",
    "unknown": "unknown",
}

INTEGER = Type("integer")
NUMBER = Type("number")
BOOLEAN = Type("boolean")
TEXT = Type("text")
POOL = Type("pool")
ROLL = Type("roll")
NOTHING = Type("nothing")
"""What an empty list holds."""
UNKNOWN = Type("unknown")
"""The type of something whose error has been reported, so that nothing more is said of it."""

BASIC_TYPES = {str(basic): basic for basic in (INTEGER, NUMBER, BOOLEAN, TEXT, POOL, ROLL)}


def list_of(item: Type) -> Type:
    return UNKNOWN if item == UNKNOWN else Type("list", of=item)
