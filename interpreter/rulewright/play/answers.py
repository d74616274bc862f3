"""How answers are spelt, for programs and saves: `shoot target=Guard`."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from rulewright.base.errors import Fault
from rulewright.base.wording import listed, suggest
from rulewright.play.moves import FIRST_INPUT, Move
from rulewright.play.option_words import Picked, label_words, option_text, title_of
from rulewright.play.refusals import as_clause, why_barred, why_no_options
from rulewright.play.runner import Arguments, Offering, Runner
from rulewright.program.export import Exporter
from rulewright.roll.trace import UNSET
from rulewright.values.notation import spoken
from rulewright.values.types import Type
from rulewright.values.words import fighter_words, name_words

if TYPE_CHECKING:
    from rulewright.play.log import LoggedRunner

PASS, YES = "pass", "yes"

_illegal = partial(Fault, "illegal-move")
WORD = re.compile(r"""(?:[^\s"'(\[]|"[^"]*"|'[^']*'|\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|["'(\[])+""")
_IN_QUOTES = re.compile(r"""(["'])(.+)\1""")


class TypedAnswer(NamedTuple):
    maneuver: str
    named: dict[str, str]
    unnamed: tuple[str, ...]

    @classmethod
    def read(cls, text: str) -> "TypedAnswer":
        name, *words = WORD.findall(text) or [""]
        pairs = [word.partition("=") for word in words]
        named = {name: value for name, equals, value in pairs if equals}
        if len(named) < sum(bool(equals) for _, equals, _ in pairs):
            raise _illegal(f"'{text}' gives an input twice", "leave one out")
        return cls(name, named, tuple(word for word in words if "=" not in word))


class Labelled(NamedTuple):
    """An option, with a label for each input that is picked from a list."""

    move: Move
    arguments: Arguments
    labels: dict[str, str]

    def __str__(self) -> str:
        return " ".join([self.move.name, *(f"{name}={label}" for name, label in self.labels.items())])


def label(runner: Runner, value: Any, type: Type) -> str:
    """One word for a value."""
    if type.kind == "sheet":
        text = getattr(value, "name", None) or runner.name_for(value, type.name)
    elif type.kind == "list":
        text = f"[{','.join(label(runner, item, type.item) for item in value)}]"
    else:
        text = spoken(Exporter(runner.compiled.program)(value, type))
    return re.sub(r"\s+", "_" if type.kind in ("text", "sheet") else "", text) or "''"


def labels_of(runner: Runner, values: Sequence[Any], type: Type) -> dict[Any, str]:
    """Things that share a name are told apart by number: `knife`, `knife#2`."""
    labels: dict[Any, str] = {}
    seen: Counter[str] = Counter()
    for value in dict.fromkeys(values):
        text = label(runner, value, type)
        seen[text] += 1
        labels[value] = text if seen[text] == 1 else f"{text}#{seen[text]}"
    return labels


def labelled(runner: Runner, offering: Offering, move: Move) -> list[Labelled]:
    """Every candidate of a move, legal or not."""
    candidates = runner.candidates(offering, move)
    inputs = move.maneuver.rule.inputs
    picked = {name: move.positions[name] for name in _picked_inputs(offering, move)}
    labels = {
        name: labels_of(runner, [one[at] for one in candidates], inputs[name].type)
        for name, at in picked.items()
    }
    return [
        Labelled(move, one, {name: labels[name][one[at]] for name, at in picked.items()})
        for one in candidates
    ]


def picked_of(move: Move, labels: Mapping[str, str]) -> list[Picked]:
    return [Picked(name, text, move.maneuver.rule.inputs[name].type) for name, text in labels.items()]


def texts_of(runner: "LoggedRunner", options: Sequence[Labelled], legal: Sequence[Labelled]) -> list[str]:
    """For one maneuver's options. A `no` or a `none` is left out where nobody could mean anything else."""
    values = {name: {one.labels[name] for one in legal} for option in options[:1] for name in option.labels}

    def is_understood(option: Labelled, picked: Picked) -> bool:
        if picked.label not in ("no", "none") or picked.type.kind == "sheet":
            return False
        has_default = picked.name in option.move.maneuver.defaults
        return values[picked.name] <= {picked.label} or (
            has_default and _has_default(runner, option, picked.name)
        )

    return [
        option_text(
            one.move.maneuver, (x for x in picked_of(one.move, one.labels) if not is_understood(one, x))
        )
        for one in options
    ]


def _picked_inputs(offering: Offering, move: Move) -> list[str]:
    return [name for name in move.maneuver.options if name not in dict(offering.filled)]


def open_inputs(offering: Offering, move: Move) -> list[str]:
    """The inputs that have a default, for which a player may give any value."""
    taken = {*move.maneuver.options, *dict(offering.filled)}
    return [name for name in list(move.positions)[FIRST_INPUT:] if name not in taken]


def resolve(
    runner: "LoggedRunner", offering: Offering, answer: TypedAnswer, evaluate: Any
) -> tuple[Labelled, dict[str, str]]:
    """The legal option that an answer names, and what it typed for open inputs. Raises `Fault` if there is none.

    `evaluate` gives the value of a typed formula, from the input's name, its text and its type.
    """
    moves = {move.name: move for move in offering.moves}
    who = fighter_words(offering.actor.name)
    if answer.maneuver not in moves:
        typed_words = name_words(" ".join([answer.maneuver, *answer.unnamed]))
        titles = [*(title_of(one.maneuver) for one in moves.values()), "Pass"]
        hint = suggest(name_words(answer.maneuver), titles, suggest(typed_words, titles))
        raise _illegal(f"{who} is not offered '{typed_words}'", hint)
    move = moves[answer.maneuver]
    title = title_of(move.maneuver)
    candidates = labelled(runner, offering, move)
    picked, free = _picked_inputs(offering, move), open_inputs(offering, move)
    named = _named(answer, move, picked, free)
    for name in picked:
        if name in named and candidates:
            there = list(dict.fromkeys(one.labels[name] for one in candidates))
            wanted = matching(named[name], there)
            if wanted is None:
                type = move.maneuver.rule.inputs[name].type
                text, known = name_words(named[name]), [label_words(one, type) for one in there]
                raise _illegal(f"'{text}' is not an option for '{title}'", suggest(text, known))
            candidates = [one for one in candidates if one.labels[name] == wanted]
    typed = {name: text for name, text in named.items() if name in free}
    values = {}
    for name, text in typed.items():
        type = move.maneuver.rule.inputs[name].type
        # Text is taken as it is typed, but for the quotes that hold its words together.
        quoted = type.kind == "text" and _IN_QUOTES.fullmatch(text)
        values[move.positions[name]] = evaluate(name, quoted[2] if quoted else text, type)
    candidates = [
        one._replace(arguments=[values.get(at, value) for at, value in enumerate(one.arguments)])
        for one in candidates
    ]
    reasons = [why_barred(runner, offering, move, one.arguments) for one in candidates]
    legal = {str(one): one for one, reason in zip(candidates, reasons, strict=True) if not reason}
    for name in (name for name in picked if name not in named and name in move.maneuver.defaults):
        legal = {text: one for text, one in legal.items() if _has_default(runner, one, name)} or legal
    if len(legal) == 1:
        return next(iter(legal.values())), typed
    if legal:
        texts = texts_of(runner, [*legal.values()], [*legal.values()])
        raise _illegal(
            f"'{title}' could mean more than one thing", f"say which: {listed(map(_quoted, texts), 'or')}"
        )
    reason = as_clause(reasons[0] if reasons else why_no_options(runner, offering, move))
    raise _illegal(f"{who} cannot use '{title}': {reason}", "choose something else, or pass")


def _quoted(text: str) -> str:
    return f"'{text}'"


def _has_default(runner: "LoggedRunner", option: Labelled, name: str) -> bool:
    arguments, at = list(option.arguments), option.move.positions[name]
    value, arguments[at] = arguments[at], UNSET
    default = runner.compiled.certain.function(option.move.maneuver.defaults[name])
    return bool(default(runner, *arguments) == value)


def _named(answer: TypedAnswer, move: Move, picked: list[str], free: list[str]) -> dict[str, str]:
    named = dict(answer.named)
    inputs, title = move.maneuver.rule.inputs, title_of(move.maneuver)
    for word in answer.unnamed:
        waiting = [name for name in picked if name not in named]
        if word in free and inputs[word].type.kind == "boolean":
            named[word] = "true"
        elif waiting:
            named[waiting[0]] = word
        else:
            raise _illegal(
                f"'{title}' has no use for '{name_words(word)}'",
                suggest(word, free, "'help' and its name says what it takes"),
            )
    for name in named.keys() - {*picked, *free}:
        raise _illegal(f"'{title}' has no input '{name}' to choose", suggest(name, [*picked, *free]))
    return named


def matching(text: str, labels: Sequence[str]) -> str | None:
    """The label that the text is, or else the one that it is but for letter case, spaces and quotes."""

    def folded(word: str) -> str:
        word = re.sub(r"[\s_]", "", word.strip("'\"").casefold())
        return {"yes": "true", "no": "false"}.get(word, word)

    close = [label for label in labels if folded(label) == folded(text)]
    return text if text in labels else close[0] if len(close) == 1 else None


def chosen(text: str, labels: Sequence[str], subject: str) -> str | None:
    """The label that answers a choice. A modifier that is offered is taken by its name, as a maneuver is."""
    return matching(text, labels) or (YES if text == subject and YES in labels else None)


def given_inputs(move: Move, arguments: Arguments) -> list[tuple[str, Any, Type]]:
    """The inputs that were given, other than the actor."""
    first = FIRST_INPUT if move.maneuver.has_actor else FIRST_INPUT - 1
    inputs = list(move.maneuver.rule.inputs.items())[first:]
    return [
        (name, value, given.type)
        for (name, given), value in zip(inputs, arguments[first:], strict=True)
        if value is not UNSET
    ]
