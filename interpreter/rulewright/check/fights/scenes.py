"""Checks formulas and effects that name the fighters of one fight: an example's, or the GM's."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rulewright.base.errors import Fault
from rulewright.base.positions import Span
from rulewright.book.model import Entry, Value
from rulewright.book.overlay import entry_of
from rulewright.book.spelt_out import with_arguments
from rulewright.check.conversions import fixed, known
from rulewright.check.play.effects import lower_effects
from rulewright.check.play.frames import PlayFrame
from rulewright.check.queries import Query
from rulewright.check.records import FIGHTER
from rulewright.check.state import Checker
from rulewright.formula import syntax
from rulewright.program.maneuvers import Maneuver
from rulewright.program.nodes import Origin
from rulewright.source.nodes import Mapping, Node, Scalar
from rulewright.source.nodes import Sequence as ListNode
from rulewright.values.types import Type


def scene_frame(checker: Checker, fighters: Iterable[str], span: Span) -> PlayFrame:
    """Its inputs after the fight and the event are the fighters, by name."""
    frame = PlayFrame(checker, "query", "scene", Origin(span, "", False), "this fight")
    frame.member_nouns = "fighter"
    for name in fighters:
        frame.declare_given("fighter", Scalar(name, span), None, FIGHTER, None)
    return frame


def lower_scene(checker: Checker, fighters: Iterable[str], effects: Sequence[Entry], span: Span) -> Maneuver:
    frame = scene_frame(checker, fighters, span)
    lowered = lower_effects(frame, effects)
    return Maneuver(frame.finish(fixed(span, None)), lowered, quiet=True)


def lower_view(checker: Checker, fighters: Iterable[str], value: Value, want: Type | None = None) -> Query:
    """A formula without chance over the state."""
    frame = scene_frame(checker, fighters, value.span)
    node = frame.lower(value, want, declared=value.span.source.typed)
    known(node)
    frame.forbid_chance(node, "a formula about the state")
    return Query(checker.program, frame.finish(node), node.type)


def effects_in(checker: Checker, value: Value) -> list[Entry]:
    """An example's `do`, in which a bare formula stands for `{do: ...}`."""
    node = value.node
    items: Sequence[Node] = node.items if isinstance(node, ListNode) else [node]
    if isinstance(node, ListNode) and node.spelling and all(isinstance(item, Scalar) for item in items):
        items = _uncut(checker, node.spelling)

    def effect(number: int, item: Node) -> Entry:
        key = Scalar(f"effect {number}", item.span)
        if isinstance(item, Mapping):
            members = with_arguments([(item.keys[name], node) for name, node in item.values.items()])
            keys = {name.text: name for name, _ in members}
            return entry_of(
                key, Mapping({name.text: node for name, node in members}, keys, item.span), value.layer
            )
        return Entry(key, value.layer, {"do": replace(value, node=item)})

    return [effect(number, item) for number, item in enumerate(items, 1)]


def _uncut(checker: Checker, spelling: Scalar) -> list[Scalar]:
    """YAML cuts `[shoot(a, b)]` at the comma, so the list is read as the formula that it spells."""
    tree = checker.parse(spelling)
    if not isinstance(tree, syntax.Items):
        message = "'do' lists maneuvers"
        raise Fault("wrong-shape", message, "write each on a line of its own, after a dash", spelling.span)

    def cut_out(item: syntax.Expr) -> Scalar:
        quotes = isinstance(item, syntax.Literal) and isinstance(item.value, str)
        return spelling.part(item.start + quotes, item.end - quotes)

    return [cut_out(item) for item in tree.items]
