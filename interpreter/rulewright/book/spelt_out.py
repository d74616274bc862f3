"""`cases`, and a call as a mapping, are other ways to spell a formula. Here each becomes the formula that it spells.

Every character keeps its place in the file, so errors, `previous`, explanations and the handbook need know no more.
"""

from collections.abc import Iterable, Iterator

from rulewright.base.errors import Fault
from rulewright.base.positions import Span
from rulewright.book.model import Entry
from rulewright.source.nodes import Mapping, Node, Scalar, Sequence

Members = list[tuple[Scalar, Node]]

_SPELLINGS = ("value", "cases", "call")
_CALLING = ("do", "give")


def with_value(members: Members, *, has_previous: bool) -> Members:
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
        formula = _cases(key, node, has_previous)
    elif "call" in written or has_previous:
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
    new = [verb for verb in _CALLING if verb in written]
    kept = [verb for verb in _CALLING if old and old.get(verb) and "offer" not in written]
    if "with" not in written or not (new or kept):
        return members
    verb = (new or kept)[0]
    key, node = written.get(verb) or written["with"]
    formula = _call(node if new else None, written["with"], key.span)
    return [(Scalar(verb, key.span), formula), *(one for one in members if one[0].text not in (verb, "with"))]


def _cases(key: Scalar, cases: Node, has_previous: bool) -> Scalar:
    assert isinstance(cases, Mapping)
    pieces: list[str | Scalar] = []
    last: Iterable[str | Scalar] | None = None
    for name, value in cases.values.items():
        test = cases.keys[name]
        if last is not None:
            raise Fault(
                "wrong-shape", "a case after 'else' is never reached", "move 'else' to the end", test.span
            )
        if name.lower() in ("else", "otherwise"):
            last = _formula(value)
        else:
            pieces += ["if ", test, " then ", *_formula(value), " else "]
    if last is None and not has_previous:
        message = "these cases do not say what happens if no test holds"
        raise Fault("missing-key", message, "end them with 'else:' and a value", key.span)
    return _joined([*pieces, *(last or ["previous"])], cases.span)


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
