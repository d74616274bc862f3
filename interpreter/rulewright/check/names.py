"""What a bare name means: a loop variable, a step or input, a constant or roster entry, or a ladder's word."""

import re
from contextlib import suppress
from dataclasses import replace

from rulewright.base.diagnostics import Remedy
from rulewright.base.errors import Fault, Poisoned
from rulewright.base.wording import is_a_slip, listed, nearest
from rulewright.book.model import Layer
from rulewright.check import dice
from rulewright.check.builtins import BUILTINS
from rulewright.check.declarations import Candidate, first_meaning
from rulewright.check.records import FIGHTER, holder_of
from rulewright.check.scope import MINE, Scope
from rulewright.check.state import Checker
from rulewright.formula import syntax
from rulewright.program.nodes import Call, Const, Node
from rulewright.program.rules import RuleKind
from rulewright.values.types import BOOLEAN, POOL, Type

_TRUTHS = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_LOOK_IT_UP = "'rulewright show' lists what a book holds; text goes in 'quotes'"
_SPECIAL = {
    "value": "'value' is known only in a modifier, or in an effect that sets a field",
    "key": "'key' is known only in a table's cells",
    "result": "'result' is known only to --of and --given; give the formula a step of its own",
    "fight": "only maneuvers and conditions see 'fight'; pass a rule what it needs as an input",
    "event": "'event' is known only in a trigger, or in a condition's 'until', and is read with a dot",
    MINE: "'mine' is known only in a trigger, or in a condition's 'until'",
    "actor": "only maneuvers have an 'actor'; give a rule an input for it",
}


def bare_name(scope: Scope, expr: syntax.Name, want: Type | None) -> Node:
    name, use = expr.name, scope.use(expr)
    if name in scope.variables:
        return replace(scope.variables[name](use), span=use.span, mark=scope.mark("name", expr))
    if name == "previous":
        return replace(scope.frame.previous(scope, use), span=use.span, mark=scope.mark("name", expr))
    # Someone who types `yes` for a switch does not mean a ladder's word.
    if use.span.source.typed and want == BOOLEAN and name.lower() in _TRUTHS and not has_meaning(scope, name):
        return Const(BOOLEAN, use.span, _TRUTHS[name.lower()])
    candidates = _candidates(scope, expr, want)
    if not candidates:
        return _unknown(scope, expr, want)
    return first_meaning(scope.checker, candidates, scope.frame.author(scope.value), use.span).meaning()


def has_meaning(scope: Scope, name: str) -> bool:
    """Whether the name stands for a value that is no ladder's word."""
    model = scope.checker.model
    return any(
        name in names for names in (scope.variables, scope.frame.members, model["constants"], model["roster"])
    )


def _candidates(scope: Scope, expr: syntax.Name, want: Type | None) -> list[Candidate[Node]]:
    name, use, checker = expr.name, scope.use(expr), scope.checker
    candidates = []
    if member := scope.frame.members.get(name):
        local = lambda: replace(scope.frame.read(name, use), span=use.span, mark=scope.mark("name", expr))  # noqa: E731
        candidates.append(Candidate(member.noun, member.key, member.layer, local))
    ladders = checker.noted(_ladders_with, name)
    wanted = _wanted_ladder(want)
    if entry := checker.model["constants"].get(name):
        candidates.append(
            Candidate("constant", entry.key, entry.layer, lambda: _entry(scope, expr, "constant"))
        )
    # A roster entry could never be the word that is wanted, so `kind: rifle` may stand in the entry `rifle`.
    if (entry := checker.model["roster"].get(name)) and wanted not in ladders:
        candidates.append(
            Candidate("roster entry", entry.key, entry.layer, lambda: _entry(scope, expr, "roster"))
        )
    if ladders:
        earliest = min(ladders.values(), key=lambda layer: layer.index)
        candidates.append(Candidate("ladder's word", None, earliest, lambda: _word(scope, expr, wanted)))
    if name == MINE and scope.frame.has_event:
        candidates.append(Candidate("word of the language", None, None, lambda: _mine(scope, expr)))
    return candidates


def _mine(scope: Scope, expr: syntax.Name) -> Node:
    return replace(scope.frame.own_event(scope, scope.use(expr)), mark=scope.mark("name", expr))


def _entry(scope: Scope, expr: syntax.Name, kind: RuleKind) -> Node:
    rule = scope.checker.rule(kind, expr.name, scope.use(expr))
    return Call(rule.result.type, scope.span(expr), rule.id, (), mark=scope.mark("name", expr, rule.origin))


def _wanted_ladder(want: Type | None) -> str | None:
    return want.innermost.name if want and want.innermost.kind == "ladder" else None


def _ladders_with(checker: Checker, word: str) -> dict[str, Layer]:
    """Each ladder that has the word, and the book that put it there."""

    def index() -> dict[str, dict[str, Layer]]:
        found: dict[str, dict[str, Layer]] = {}
        for ladder, words in checker.program.ladders.items():
            for version in checker.model["ladders"][ladder]["value"].history():
                for text in {written.text for written in version.words()}.intersection(words):
                    found.setdefault(text, {})[ladder] = version.layer
        return found

    return checker.once("words", index).get(word, {})


def _visible_ladders(scope: Scope, word: str) -> list[str]:
    ladders = scope.checker.noted(_ladders_with, word)
    author = scope.frame.author(scope.value)
    visible = [name for name, layer in ladders.items() if not author or layer.index in author.sees]
    return visible or list(ladders)


def is_ambiguous(scope: Scope, expr: syntax.Expr) -> bool:
    """Whether it is a word that only its surroundings can place, or a list or branch of such words."""
    expr = syntax.ungrouped(expr)
    if isinstance(expr, syntax.Items):
        return all(is_ambiguous(scope, item) for item in expr.items)
    if isinstance(expr, syntax.Conditional):
        return is_ambiguous(scope, expr.then) and is_ambiguous(scope, expr.otherwise)
    if isinstance(expr, syntax.PlainDice):
        return bool(scope.checker.noted(_ladders_with, scope.written(expr)))
    if not isinstance(expr, syntax.Name) or expr.name in scope.variables or expr.name in scope.frame.members:
        return False
    return (
        len(scope.checker.noted(_ladders_with, expr.name)) + (expr.name in scope.checker.model["roster"]) != 1
    )


def _word(scope: Scope, expr: syntax.Name, wanted: str | None) -> Node:
    word = expr.name
    has_it = scope.checker.noted(_ladders_with, word)
    ladders = [wanted] if wanted and wanted in has_it else _visible_ladders(scope, word)
    if len(ladders) > 1:
        message = f"'{word}' is a word of more than one ladder"
        raise Fault("ambiguous", message, f"write {listed([f'{ladder}.{word}' for ladder in ladders], 'or')}")
    return Const(
        Type("ladder", ladders[0]), scope.span(expr), scope.checker.program.ladders[ladders[0]].index(word)
    )


def _unknown(scope: Scope, expr: syntax.Name, want: Type | None) -> Node:
    name, checker, frame = expr.name, scope.checker, scope.frame
    typed = scope.scalar.span.source.typed
    if typed and want in (None, POOL) and (pool := dice.typed_pool(scope, name)):
        return Const(POOL, scope.span(expr), pool)
    if any(ladder not in checker.program.ladders for ladder in checker.model["ladders"]):
        raise Poisoned
    if ladder := _wanted_ladder(want):
        words = checker.program.ladders[ladder]
        close = nearest(name, [*words, *frame.members, *checker.model["constants"]])
        hint = f"did you mean '{close}'?" if close else f"use {listed(words, 'or')}"
        raise Fault("unknown-name", f"the ladder '{ladder}' has no word '{name}'", hint)
    owner = "there is no constant or word called"
    if frame.members:
        owner = f"{frame.title} has no {frame.member_nouns} called"
    if typed and frame.kind == "query" and scope.scalar.text.strip() == name == frame.name.strip():
        owner = "there is no rule or constant called"
    fault = Fault("unknown-name", f"{owner} '{name}'", _hint(scope, name, want))
    if fault.hint == _LOOK_IT_UP:
        fault.remedy = Remedy(
            hint="write its value, or a name from the book's handbook; text goes in 'quotes'"
        )
    raise fault


def _hint(scope: Scope, name: str, want: Type | None) -> str:
    checker, model = scope.checker, scope.checker.model
    if name == "actor" and (fighters := [f"'{other}'" for other in _inputs_of(scope, FIGHTER.name)]):
        return f"only maneuvers have an 'actor'; here, write {listed(fighters, 'or')}"
    if name in _SPECIAL:
        return _SPECIAL[name]
    if name.lower() in _TRUTHS:
        return f"write '{str(_TRUTHS[name.lower()]).lower()}'"
    if hint := _as_a_field(scope, name, want):
        return hint
    is_quoted_whole = scope.scalar.quoted and scope.scalar.text == name
    if is_quoted_whole and not nearest(name, [*scope.frame.members, *model["constants"], *model["roster"]]):
        return f"YAML takes one pair of quotes for itself: for text, write \"'{name}'\""
    if name in model["rules"] or name in model["sheets"] or name in BUILTINS:
        return f"to call it, write {name}(...)"
    if name in model["tables"]:
        return f"to look a row up, write {name}[...]"
    if name in checker.program.ladders:
        return f"it is a ladder: use one of its words, {listed(checker.program.ladders[name], 'or')}"
    if name in checker.program.dice:
        return f"a die needs a count: write 1{name}"
    if want and want.kind == "sheet" and not scope.frame.members:
        entries = model.roster_of(want.name)
        if entries and not nearest(name, entries):
            return f"use {listed(entries, 'or')}, or write {want.name}(...)"
    is_owner = re.search(rf"\b{name}\.", scope.scalar.text)
    words = [word for ladder in checker.program.ladders.values() for word in ladder if not is_owner]
    near = [*scope.variables, *scope.frame.members]
    values = [*model["constants"], *model["roster"], *words]
    called = [] if is_owner else [*model["rules"], *model["tables"], *model["maneuvers"]]
    close = nearest(name, [*values, *called, *near])
    if not (close and (close in near or is_a_slip(name, close, 0.8))) and (
        hint := scope.frame.hint_for(name)
    ):
        return hint
    if close:
        return f"did you mean '{close}'?"
    with suppress(Fault):
        if want == POOL and (pool := dice.typed_pool(scope, name)):
            return f"in a book, each die needs a count: write {pool}"
    if near:
        return f"it has {listed(near)}"
    if not model.layers:
        return "name the book that holds it, as in -b BOOK"
    return _LOOK_IT_UP


def _inputs_of(scope: Scope, sheet: str) -> list[str]:
    frame, type = scope.frame, Type("sheet", sheet)
    inputs = [name for name, given in frame.inputs.items() if given.type == type and name in frame.members]
    cast = [name for name, member in frame.members.items() if member.noun == "fighter" == sheet]
    return inputs or cast[:2]


def _as_a_field(scope: Scope, name: str, want: Type | None) -> str:
    """A hint for a field, a condition or a part of the event that is named without its owner."""
    model = scope.checker.model
    if condition := model["conditions"].get(name):
        holders = _inputs_of(scope, holder_of(condition))
        if not holders:
            return f"'{name}' is a condition, and nothing here holds it; use a rule that takes a {holder_of(condition)}"
        ways = [f"{one} has {name}" if want == BOOLEAN else f"count({one}.{name})" for one in holders]
        return f"write {listed(ways, 'or')}"
    sheets = [sheet for sheet, entry in model["sheets"].items() if name in entry.entries()]
    owners = [owner for sheet in sheets for owner in _inputs_of(scope, sheet)]
    owners += ["event"] * (name in scope.frame.event_names())
    return f"write {listed([f'{owner}.{name}' for owner in owners], 'or')}" if owners else ""
