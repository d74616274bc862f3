"""The fields that effects set and costs are taken from."""

from rulewright.base.errors import Fault
from rulewright.book.model import Entry
from rulewright.check.conversions import known
from rulewright.check.records import declared_field, field_named, fields_of
from rulewright.check.state import Checker, Use
from rulewright.program import operations as ops
from rulewright.program.maneuvers import Place
from rulewright.program.nodes import Apply, Call, Const, Node
from rulewright.program.rules import Rule
from rulewright.values.types import Type

STATUS = "status"
QUIET = "quiet"
ESSENTIAL = "essential"
ON_JOINING = "on_joining"
"""Tags a maneuver that a fighter makes on being added to a fight."""
REST = "rest"
"""Tags a maneuver for between fights."""
AFTERCARE = "aftercare"
"""Tags one for a fight's aftermath. The book `play` offers these, but a game need not have any."""
FLEETING, LASTING, DEATH = "fleeting", "lasting", "death"
FOR_MEMBERS = "for_members"
"""Tags a true-or-false field that the workbench makes true of a new member of a party."""


def quiet_among(entry: Entry, part: str) -> frozenset[str]:
    return frozenset(name for name, child in entry.entries(part).items() if QUIET in child.tags)


def place_named(checker: Checker, sheet: str, name: str, use: Use) -> Place:
    field = field_named(checker, Type("sheet", sheet), name, use)
    declared = declared_field(checker, sheet, name)
    assert field.position is not None
    return Place(sheet, name, field.position, field.type, bool(declared and QUIET in declared.tags))


def place_of(checker: Checker, node: Node) -> tuple[Node, Place]:
    """The thing and the field that a lowered `thing.field` reads."""
    known(node)
    span = node.span
    if isinstance(node, Apply) and node.operation is ops.present:
        node = node.arguments[0]
    if isinstance(node, Call) and node.rule.startswith("derived:"):
        message = f"'{node.rule.rpartition('.')[2]}' is worked out by its 'is', so it cannot be changed"
        raise Fault("not-a-field", message, "change a field that it is worked out from", span)
    if not (
        isinstance(node, Apply) and node.operation is ops.field and node.arguments[0].type.kind == "sheet"
    ):
        raise Fault(
            "not-a-field", "only a sheet's field can be changed", "write who.field, as in actor.health", span
        )
    thing, position = node.arguments
    assert isinstance(position, Const)
    place = place_at(checker, thing.type, position.value, Use(span))
    if not declared_field(checker, place.sheet, place.name) and place.name not in ("source", "lasts"):
        message = f"'{place.name}' changes only as conditions are given and ended"
        raise Fault("not-a-field", message, "use 'give' or 'end'", span)
    return thing, place


def place_at(checker: Checker, record: Type, position: int, use: Use) -> Place:
    return place_named(checker, record.name, checker.noted(_stored_at, record, position, use=use), use)


def _stored_at(checker: Checker, type: Type, position: int, use: Use) -> str:
    return next(name for name, field in fields_of(checker, type, use).items() if field.position == position)


def bounds_of(checker: Checker, place: Place, use: Use) -> list[tuple[bool, Rule]]:
    """The rules that give a field's `min` and `max`, each with whether it is the `min`."""
    declared = declared_field(checker, place.sheet, place.name)
    return [
        (bound == "min", checker.rule("derived", f"{place.sheet}.{place.name}.{bound}", use))
        for bound in ("min", "max")
        if declared and declared.get(bound)
    ]


def reads_place(node: Node, place: Place) -> bool:
    if not (isinstance(node, Apply) and node.operation is ops.field):
        return False
    owner, position = node.arguments
    return (
        owner.type == Type("sheet", place.sheet)
        and isinstance(position, Const)
        and position.value == place.position
    )
