"""How a fight looks in a terminal."""

from itertools import groupby

from rulewright.base.wording import listed, printable
from rulewright.cli.terminal import width
from rulewright.fight.live import LiveFight
from rulewright.fight.questions import Option, Question
from rulewright.fight.sheets import Sheet
from rulewright.play.option_words import PREPOSITIONS
from rulewright.report.grid import columns, one_line, wrapped
from rulewright.roll.by_hand.typed import ROLL
from rulewright.roll.sources import Handful
from rulewright.values.notation import spoken
from rulewright.values.words import fighter_words, name_words

_MOST_OF_ONE_MANEUVER = 6
_MOST_LISTED = 8


def standing(fight: LiveFight) -> list[str]:
    """Everyone in this round's order, with a star at whoever is asked."""
    asked = fight.pending.who if fight.pending else None
    rows = [
        [
            "*" if sheet.name == asked else " ",
            fighter_words(sheet.name),
            name_words(sheet.side),
            ", ".join(filter(None, ["OUT" * sheet.out, sheet.text])),
        ]
        for sheet in fight.fighters
    ]
    state = fight.state
    when = f"In round {state.fields['round']}"
    head = f"After the fight, which is {name_words(fight.verdict)}" if asked and fight.verdict else when
    return [
        printable(", ".join(filter(None, [head, state.text]))),
        *columns(rows, indent="", wrap_at=width()),
    ]


def sheet_lines(sheet: Sheet) -> list[str]:
    """By the names that `set` needs."""
    rows = [[name, spoken(value)] for name, value in sheet.fields.items()]
    rows += [["conditions", ", ".join(sheet.conditions)]] if sheet.conditions else []
    return [printable(sheet.name), *columns(rows, wrap_at=width())]


def numbered(question: Question) -> list[Option]:
    """The options that a number picks. A maneuver with many is shown by its inputs instead."""
    if question.kind == "choice" and not any(option.answer[:1].isdigit() for option in question.options):
        return list(question.options)
    if question.kind not in ("action", "reaction"):
        return []
    groups = [list(group) for _, group in groupby(question.options, key=lambda option: option.maneuver)]
    return [
        option
        for group in groups
        for option in group
        if len(group) <= _MOST_OF_ONE_MANEUVER or option.answer == question.suggestion
    ]


def question_lines(question: Question, *, with_figures: bool = True) -> list[str]:
    lines = wrapped(question.so_far, width(), "  ") if with_figures else []
    shown = numbered(question)
    if (dice := question.dice) and (request := question._request):
        is_plain = all(
            not die.symbols and Handful(die, 1).legend.startswith("1 to ") for _, die in request.dice
        )
        legend = f" Its faces are {dice.legend}." * (
            not (is_plain or request.symbols or len(request.dice) > dice.count)
        )
        leave = f"{ROLL} all" if len(request.dice) > dice.count else ROLL
        return [*lines, *wrapped(f"{question.in_one_go}{legend} Or type '{leave}'.", width())]
    if question.kind == "choice":
        lines += [line for option in question.options for line in wrapped(option.doc, width(), "  ")]
        answers = [f"{number} {option.text}" for number, option in enumerate(shown, 1)]
        choices = listed(answers or [option.text for option in question.options], "or")
        suggested = next(option.text for option in question.options if option.answer == question.suggestion)
        asked = question.text + ":" * (not question.text.endswith("?"))
        return [*lines, printable(f"{asked} {choices} (suggested: {suggested})")]
    lines.append(question.text + ("." if ":" in question.text else ":"))
    cells = [
        f"{number:>3} {option.text}{' (suggested)' * (option.answer == question.suggestion)}"
        for number, option in enumerate(shown, 1)
    ]
    lines += _in_columns(cells)
    for _, group in groupby(question.options, key=lambda option: option.maneuver):
        if len(options := list(group)) > _MOST_OF_ONE_MANEUVER:
            lines += wrapped(_summary(options), width(), "    ")
    legal = {option.maneuver for option in question.options}
    if barred := dict.fromkeys(one.title for one in question.barred if one.maneuver not in legal):
        lines += wrapped(f"Barred: {', '.join(barred)} ('why' says why)", width(), "    ")
    return [printable(line) for line in lines]


def _summary(options: list[Option]) -> str:
    """`Attack: target Ann or Bo; stroke swing or thrust`"""
    parts = []
    for name in options[0].inputs:
        labels = [
            name_words(label).replace("#", " ")
            for label in dict.fromkeys(one.inputs[name] for one in options)
        ]
        values = listed(labels, "or")
        if len(labels) > _MOST_LISTED:
            values = f"{labels[0]}, {labels[1]} and so on, to {labels[-1]}"
        parts.append(f"{name_words(name)} {values}")
    return f"{options[0].title}{' ' if next(iter(options[0].inputs)) in PREPOSITIONS else ': '}{'; '.join(parts)}"


def _in_columns(cells: list[str]) -> list[str]:
    room = max(map(len, cells), default=0) + 2
    across = max(1, min(width() // room, len(cells) // 6))
    down = -(-len(cells) // across)
    return ["".join(cell.ljust(room) for cell in cells[row::down]).rstrip() for row in range(down)]


def why_lines(question: Question, maneuver: str | None) -> list[str]:
    reasons: dict[tuple[str | None, str], list[Option]] = {}
    for option in question.barred:
        if maneuver in (None, option.maneuver):
            reasons.setdefault((option.maneuver, option.barred), []).append(option)
    rows = [
        [options[0].text if len(options) == 1 else f"{options[0].title} ({len(options)} options)", reason]
        for (_, reason), options in reasons.items()
    ]
    titles = [
        option.title or option.text
        for option in question.options
        if maneuver in (option.maneuver, option.answer)
    ]
    return columns(rows, wrap_at=width()) or [
        printable(f"{titles[0]} is not barred" if maneuver else "nothing is barred")
    ]


def maneuver_help(options: list[Option], bars: list[str]) -> list[str]:
    """This is where the names that formulas need are taught."""
    first = options[0]
    lines = wrapped(f"{first.title} ({first.maneuver}): {one_line(first.doc)}".removesuffix(": "), width())
    rows = [[f"{info.name}={info.default}", one_line(info.doc)] for info in first.open_inputs]
    if len({option.barred for option in options}) == 1 and first.barred:
        lines += [*columns(rows, wrap_at=width()), *wrapped(f"It is barred. {first.barred}", width())]
    else:
        rows += [[one.answer, f"Barred. {one.barred}" if one.barred else one.text] for one in options[:40]]
        lines += columns(rows, wrap_at=width())
    return lines + [line for bar in bars for line in wrapped(f"As the book has it, {bar}", width())]
