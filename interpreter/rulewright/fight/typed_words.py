"""Reads back what was shown in words, in any capitals and with spaces for `_`; and words a step that was taken."""

import re
from collections.abc import Iterable, Mapping, Sequence

from rulewright.base.wording import listed
from rulewright.fight.questions import Option, Question
from rulewright.play.answers import WORD
from rulewright.play.option_words import PREPOSITIONS
from rulewright.play.stepping import Step
from rulewright.roll.by_hand.typed import ROLL
from rulewright.values.words import fighter_words, name_words

Words = tuple[str, ...]

_BETWEEN_WORDS = re.compile(r"""[\s_,:;#()\[\]'"]+""")
_FILLERS = (*PREPOSITIONS, "the", "and")
_MOST_WORDS = 60


def folded(text: str) -> Words:
    return tuple(filter(None, _BETWEEN_WORDS.split(text.casefold())))


def named(text: str, names: Iterable[str]) -> str | None:
    """The name that the text is, or else the only one that it is but for capitals and spaces."""
    known = list(names)
    close = {name for name in known if folded(name) == folded(text)}
    return text if text in known else close.pop() if len(close) == 1 else None


def maneuver_in(question: Question | None, text: str) -> tuple[str | None, Words]:
    """The maneuver on offer whose name or title the text starts with, and the words after that."""
    words, found = folded(text), []
    for option in (*question.options, *question.barred) if question else ():
        for start in (folded(option.maneuver or option.answer), folded(option.title)):
            if start and words[: len(start)] == start:
                name = option.maneuver or option.answer
                found.append((len(start), text.split()[0] == name, name))
    return (max(found)[2], words[max(found)[0] :]) if found else (None, words)


def understood(question: Question, text: str) -> str:
    """As `Option.answer` spells it, as far as it can be made out. The fight says what is wrong with the rest."""
    tokens = WORD.findall(text.removesuffix("(suggested)"))
    pairs = [token for token in tokens if "=" in token]
    plain = " ".join(token for token in tokens if "=" not in token)
    options = (*question.options, *question.barred)
    if len(folded(plain)) > _MOST_WORDS or any(text == option.answer for option in options):
        return text
    if shown := [one for one in options if folded(one.text) in (folded(text), folded(plain))]:
        given = {pair.partition("=")[0] for pair in pairs}
        if folded(shown[0].text) == folded(text) or given.isdisjoint(shown[0].inputs):
            return " ".join([shown[0].answer, *(pairs if folded(shown[0].text) == folded(plain) else ())])
    name, rest = maneuver_in(question, plain)
    own = [option for option in options if option.maneuver == name]
    if name is None or not own or _is_spelt_out(tokens, own):
        return text
    return " ".join([name, *_inputs(rest, own, {pair.partition("=")[0] for pair in pairs}), *pairs])


def _is_spelt_out(tokens: Sequence[str], options: Sequence[Option]) -> bool:
    labels = {label for option in options for label in option.inputs.values()}
    return tokens[0] == options[0].maneuver and all("=" in one or one in labels for one in tokens[1:])


def _inputs(words: Words, options: Sequence[Option], given: set[str]) -> list[str]:
    """Each run of words goes to the first input that it fits. What fits none is left as one word, at the end."""
    phrases = _phrases(options)
    found: dict[str, str] = {}
    strays: list[str] = []
    while words:
        fits = [
            (phrase, name, label)
            for phrase, name, label in phrases
            if phrase and words[: len(phrase)] == phrase and name not in found and name not in given
        ]
        if fits:
            phrase, name, label = max(fits, key=lambda fit: len(fit[0]))
            found[name] = label
        else:
            phrase = words[:1]
            strays += phrase if strays or words[0] not in _FILLERS else ()
        words = words[len(phrase) :]
    return [*map("=".join, found.items()), *(["_".join(strays)] if strays else [])]


def _phrases(options: Sequence[Option]) -> list[tuple[Words, str, str]]:
    """The ways to say each value of each input."""
    phrases: list[tuple[Words, str, str]] = []
    for name in options[0].inputs:
        own = folded(name)
        for label in dict.fromkeys(option.inputs[name] for option in options):
            value = folded(label)
            ways = [value, own + value, value + own, *[own] * (label == "yes")]
            phrases += [(way, name, label) for way in ways]
    switches = [given.name for given in options[0].open_inputs if given.type == "boolean"]
    return phrases + [(folded(name), name, "true") for name in switches]


def with_names(text: str, names: Iterable[str]) -> str:
    """A formula or a path, with the names at its front spelt as formulas need: `foe 1.side` as `Foe_1.side`."""
    head, dot, rest = text.strip().partition(".")
    return (named(head, names) or head) + dot + rest


# The other way


def step_words(step: Step, question: Question | None) -> str:
    """What a person did, when that question was waiting."""
    if "edit" in step:
        return _edit_words(step["edit"])
    if "lump" in step or step.get("entry", ROLL).partition(" ")[0] != ROLL:
        return f"the throw of {step.get('entry', '')}"
    if "faces" in step:
        return f"the throw of {listed(map(str, step['faces']))}"
    if "answer" in step:
        tokens, options = WORD.findall(step["answer"]), question.options if question else ()
        for option in options:
            if tokens[: len(start := WORD.findall(option.answer))] == start:
                return ", ".join([option.text, *map(_formula_words, tokens[len(start) :])])
        return _formula_words(step["answer"])
    (were_auto, were_real), (auto, real_dice) = step["control"]["from"], step["control"]["to"]
    if real_dice != were_real:
        return _dice_words(were_real, real_dice)
    changes = {"auto": [side for side in auto if side not in were_auto]}
    changes["manual"] = [side for side in were_auto if side not in auto]
    return ", ".join(f"{verb} {listed(map(name_words, sides))}" for verb, sides in changes.items() if sides)


def _dice_words(old: bool | Sequence[str], new: bool | Sequence[str]) -> str:
    if isinstance(new, bool):
        return f"dice {'real' if new else 'rolled'}"
    if old is True:
        return f"dice real only for {listed(map(name_words, new))}"
    changes = {"real": [side for side in new if side not in (old or ())]}
    changes["rolled"] = [side for side in old or () if side not in new]
    return ", ".join(
        f"dice {how} for {listed(map(name_words, sides))}" for how, sides in changes.items() if sides
    )


def _edit_words(edit: Mapping[str, str]) -> str:
    if "add" in edit or "remove" in edit:
        verb = "add" if "add" in edit else "remove"
        return f"{verb} {fighter_words(edit[verb])}"
    return " ".join(f"{verb} {_formula_words(text)}" for verb, text in edit.items())


def _formula_words(text: str) -> str:
    owned = re.sub(r"(?<=\w)\.(?=[^\W\d])", "'s ", text)
    return name_words(re.sub(r"(?<=\w)=(?!=)", " ", owned).replace("(", " ("))
