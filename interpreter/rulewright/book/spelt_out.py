"""`cases`, and a call as a mapping, are other ways to spell a formula. Here each becomes the formula that it spells.

Every character keeps its place in the file, so errors, `previous`, explanations and the handbook need know no more.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rulewright.base.errors import Fault
from rulewright.base.positions import Span
from rulewright.book.model import Entry
from rulewright.source.nodes import Mapping, Node, Scalar, Sequence

Members = list[tuple[Scalar, Node]]

_SPELLINGS = ("value", "cases", "call")
_LAST = ("else", "otherwise")
_CALLING = ("do", "give")


@dataclass(slots=True, eq=False)
class Cases(Scalar):
    tests: tuple[str, ...] = ()
    """In the order that they are tried, with those of the cases that it amends."""


def with_value(members: Members, previous: Node | None) -> Members:
    """The keys of a step, with `value` in place of its other spellings."""
    written = {key.text: (key, node) for key, node in members}
    if not written.keys() & {"cases", "call", "with"}:
        return members
    ways = [name for name in _SPELLINGS if name in written] or ["call"]
    if ways[1:] or ("with" in written and ways != ["call"]):
        other = ways[1] if ways[1:] else "with"
        hint = "keep one; 'with' goes with 'call'"
        raise Fault("wrong-shape", f"this has both '{ways[0]}' and '{other}'", hint, written[other][0].span)
    key, node = written.get(ways[0]) or written["with"]
    if "cases" in written:
        formula: Scalar = _cases(key, node, previous)
    elif "call" in written or previous:
        formula = _call(node if "call" in written else None, written.get("with"), key.span)
    else:
        raise Fault(
            "missing-key", "'with' gives the inputs of a call", "add 'call:' with the rule's name", key.span
        )
    rest = [member for member in members if member[0].text not in (*_SPELLINGS, "with")]
    return [(Scalar("value", key.span), formula), *rest]


def with_arguments(members: Members, old: Entry | None = None) -> Members:
    """The keys of an effect, with its `with` written into its `do` or `give`."""
    written = {key.text: (key, node) for key, node in members}
    if old is None and isinstance(to := written.get("to", (None, None))[1], Mapping):
        spelt = with_value([(to.keys[name], node) for name, node in to.values.items()], None)[0][1]
        members = [(key, spelt if key.text == "to" else node) for key, node in members]
    new = [verb for verb in _CALLING if verb in written]
    kept = [verb for verb in _CALLING if old and old.get(verb) and "offer" not in written]
    if "with" not in written or not (new or kept):
        return members
    verb = (new or kept)[0]
    key, node = written.get(verb) or written["with"]
    formula = _call(node if new else None, written["with"], key.span)
    return [(Scalar(verb, key.span), formula), *(one for one in members if one[0].text not in (verb, "with"))]


def _cases(key: Scalar, cases: Node, previous: Node | None) -> Cases:
    """Cases with a test and an `else` are whole. Others amend the old: a test that is there keeps its place,
    and a new one goes as early as the written order lets it.
    """
    assert isinstance(cases, Mapping)
    tests = {" ".join(name.split()): name for name in cases.values}
    last = next((name for name in tests.values() if name.lower() in _LAST), None)
    if last and (late := list(cases.values)[list(cases.values).index(last) + 1 :]):
        message = "a case after 'else' is never reached"
        raise Fault("wrong-shape", message, "move 'else' to the end", cases.keys[late[0]].span)
    if not (last or previous):
        message = "these cases do not say what happens if no test holds"
        raise Fault("missing-key", message, "end them with 'else:' and a value", key.span)
    old = previous.tests if isinstance(previous, Cases) and not (last and len(tests) > 1) else ()
    order, at = list(old), 0
    for test in (test for test, name in tests.items() if name != last):
        if test not in old:
            order.insert(at, test)
        at = max(at, order.index(test) + 1)
    pieces: list[str | Scalar] = []
    for test in order:
        if test in tests:
            pieces += [
                "if ",
                cases.keys[tests[test]],
                " then ",
                *_formula(cases.values[tests[test]]),
                " else ",
            ]
        elif last or not tests.keys().isdisjoint(order[order.index(test) :]):
            pieces.append(f"if {test} then previous else ")
    whole = _joined([*pieces, *(_formula(cases.values[last]) if last else ["previous"])], cases.span)
    return Cases(whole.text, whole.span, whole.quoted, whole.offsets, tuple(order))


def _call(callee: Node | None, given: tuple[Scalar, Node] | None, at: Span) -> Scalar:
    """With no `callee`, it is the call that was there before."""
    head: list[str | Scalar] = list(_formula(callee)) if callee else ["previous"]
    opening, gap = ["("], ""
    if isinstance(callee, Scalar) and (text := callee.text.rstrip()).endswith(")"):
        inside = text[:-1].rstrip()
        head, opening, gap = [callee.part(0, len(inside))], [], "" if inside.endswith("(") else ", "
    pieces: list[str | Scalar] = [*head, *opening]
    inputs = given[1] if given else None
    for name, value in inputs.values.items() if isinstance(inputs, Mapping) else ():
        assert isinstance(inputs, Mapping)
        pieces += [gap, inputs.keys[name], "=", *_formula(value)]
        gap = ", "
    spans = [node.span for node in (callee, inputs) if node]
    return _joined(
        [*pieces, ")"], at._replace(start=min(s.start for s in spans), end=max(s.end for s in spans))
    )


def _formula(node: Node) -> Iterator[str | Scalar]:
    if isinstance(node, Sequence) and not node.spelling:
        for number, item in enumerate(node.items):
            yield ", " if number else "["
            yield from _formula(item)
        yield "]"
        return
    scalar = node.spelling if isinstance(node, Sequence) else node
    assert isinstance(scalar, Scalar)
    if not scalar.text.strip():
        raise Fault("syntax", "the formula is empty", "write a value, such as 0", scalar.span)
    yield scalar


def _joined(pieces: Iterable[str | Scalar], span: Span) -> Scalar:
    """What is put between the formulas is taken to stand at the end of the one before."""
    texts: list[str] = []
    offsets: list[int] = []
    for piece in pieces:
        if isinstance(piece, str):
            texts.append(piece)
            offsets += [offsets[-1] if offsets else span.start] * len(piece)
        else:
            texts.append(piece.text)
            start = piece.span.start
            offsets += piece.offsets[:-1] if piece.offsets else range(start, start + len(piece.text))
    return Scalar("".join(texts), span, quoted=True, offsets=(*offsets, offsets[-1] + 1))
