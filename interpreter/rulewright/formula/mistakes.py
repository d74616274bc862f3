"""Says what is wrong with a formula that does not parse, in a GM's words."""

import re
import unicodedata

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from rulewright.base.errors import Fault
from rulewright.formula.syntax import KEYWORDS, without_text
from rulewright.source.nodes import Scalar

_TYPESET_NUMBER = re.compile(r"(?P<whole>[0-9]{0,30})(?P<rest>[¼-¾⅐-⅞]|(?<=[0-9)])[⁰¹²³⁴-⁹]{1,30})")
_WORDS = KEYWORDS | {"mod"}
_QUOTES = "'\"‘’“”"
_CHARACTERS = {
    "%": "write 'mod' for a remainder; a percentage has no space before its sign, as in 30%",
    "&": "write 'and'",
    "|": "write 'or'",
    "!": "write 'not'; an exploding die is written 2d6!",
    "?": "write 'if a then b else c'",
    ":": "write 'if a then b else c' for a choice, and name=value for an input",
    "{": "use round brackets",
    "}": "use round brackets",
    ";": "a step holds one formula; give the other a step of its own",
    "#": "a comment cannot stand inside a quoted or multi-line formula",
    **dict.fromkeys("·⋅•✕✖⨯", "write '*' to multiply"),
    **dict.fromkeys("‐‑‒―", "write '-'"),
    **dict.fromkeys(_QUOTES, "text needs a quote at each end, on one line"),
}
_DOUBLED = {
    "*": "write '^' for a power",
    "/": "write floor(a / b); a comment starts with #",
    ">": "write '!='",
}
_PAIRS = {"(": ")", "[": "]"}
_LAST_TOKEN = re.compile(r"(\w+|\S)$")
_WHOLE_IF = "write 'if a then b else c', with all three parts"


def refuse_typeset_numbers(scalar: Scalar) -> None:
    """The grammar would take `½` and `²` for letters."""
    found = None if scalar.text.isascii() else _TYPESET_NUMBER.search(without_text(scalar.text))
    if not found:
        return
    whole, plain = found["whole"], unicodedata.normalize("NFKC", found["rest"]).replace("\u2044", "/")
    typed = f"{whole}^{plain}" if "/" not in plain else f"({whole} + {plain})" if whole else plain
    message = f"'{found[0]}' is not a number that a formula can read"
    raise Fault("syntax", message, f"write {typed}", scalar.span_of(*found.span()))


def explain_syntax_error(scalar: Scalar, error: UnexpectedInput) -> Fault:
    text = scalar.text
    if isinstance(error, UnexpectedCharacters):
        start, end = error.pos_in_stream or 0, (error.pos_in_stream or 0) + 1
        hint = _CHARACTERS.get(text[start], "remove it, or put text in 'quotes'")
        message = f"'{text[start]}' has no meaning here"
        plain = unicodedata.normalize("NFKC", text[start])
        if plain != text[start] and plain.isascii() and plain.strip():
            message = f"'{text[start]}' only looks like '{plain}'"
            hint = f"type a plain '{plain}' in its place"
        elif text[start] == "?" and not text[:start].strip():
            message, hint = "'?' stands where a value is missing", "write the value that belongs here"
        elif text[start] in _QUOTES:
            message = "this quote has no partner"
        elif text[start] == "!" and re.search(r"[dD][0-9]+![0-9]", text[: start + 2]):
            hint = "a number after it must be a face of the die; to explode on the top face, write none"
        elif text[start] == "!" and re.search(r"[0-9][^\W\d]+$", text[:start]):
            hint = "a named die explodes as its book declares, with 'explode'"
    elif isinstance(error, UnexpectedToken) and error.token.type != "$END":
        start = error.token.start_pos or 0
        end = start + len(error.token)
        message, hint = _unexpected(text[:start].rstrip(), str(error.token), text[end:], error.expected)
    else:
        start, end, message, hint = _unfinished(scalar)
    return Fault("syntax", message, hint, scalar.span_of(start, end))


def _open_brackets(text: str) -> list[int]:
    opened: list[int] = []
    for offset, char in enumerate(without_text(text)):
        if char in _PAIRS:
            opened.append(offset)
        elif char in _PAIRS.values() and opened:
            opened.pop()
    return opened


def _missing_word(text: str) -> str | None:
    words = re.findall(r"\w+", without_text(text))
    if words.count("then") > words.count("else"):
        return "else"
    return "then" if words.count("if") > words.count("then") + words.count("for") else None


def _unfinished(scalar: Scalar) -> tuple[int, int, str, str]:
    text = scalar.text.rstrip()
    if not text:
        return 0, 0, "the formula is empty", "write a value, such as 0"
    if text.strip() in ("-", "−", "–", "—"):
        return 0, len(text), "a dash is not a value", "write what it stands for, such as 0, false or a word"
    after = scalar.span.source.text[scalar.span.end : scalar.span.end + 40].lstrip(" ")
    cut = "" if scalar.quoted else after[:1] if after.startswith((",", "#")) else ""
    quote = f"YAML ends the formula at the '{cut}': put the whole formula in quotes" if cut else ""
    if opened := _open_brackets(text):
        at = opened[-1]
        return at, at + 1, f"this '{text[at]}' is never closed", quote or f"add a '{_PAIRS[text[at]]}'"
    last = _LAST_TOKEN.search(text)
    assert last
    dangling = last[0] in _WORDS - {"true", "false"} or last[0] in "+-−–*×/^<>=.,"
    if not dangling and (word := _missing_word(text)):
        return *last.span(), f"this 'if' has no '{word}'", quote or _WHOLE_IF
    hint = quote or "add what should follow, or remove it"
    return *last.span(), f"the formula stops after '{last[0]}'", hint


def _unexpected(before: str, token: str, after: str, expected: set[str]) -> tuple[str, str]:
    message = f"'{token}' cannot stand here"
    wants_value = "NUMBER" in expected
    previous = _LAST_TOKEN.search(before)
    last = previous[0] if previous else ""
    if token == "=":
        if after.startswith(("<", ">")):
            return message, f"write '{after[0]}='"
        return message, "remove it" if not before else "write '==' to compare two values"
    if token == ",":
        if last[-1:].isdigit() and after[:1].isdigit():
            return "a number cannot hold a comma", "write 1.5 for one and a half, and 1000 for a thousand"
        return message, "a list goes in square brackets, as in [1, 2]"
    if token in _PAIRS.values():
        opened = _open_brackets(before)
        if not opened:
            return f"this '{token}' closes nothing", "remove it, or add the bracket that opens it"
        if _PAIRS[before[opened[-1]]] != token:
            return f"this '{token}' closes a '{before[opened[-1]]}'", f"write '{_PAIRS[before[opened[-1]]]}'"
    if token in ("if", "not") and wants_value:
        return message, f"put the '{token}' and all that belongs to it in round brackets"
    if token == "if":
        return message, "write 'if a then b else c', with the test first"
    if token + last in ("**", "//", "><"):
        return message, _DOUBLED[token]
    if token in KEYWORDS and "NAME" in expected and (last == "." or not (before or after.strip())):
        return f"'{token}' is a word of the language, and cannot be a name", "choose another name"
    if wants_value:
        return f"a value is missing before '{token}'", "add one, or remove the operator"
    if token in ("<", ">", "<=", ">=", "==", "!="):
        return "comparisons cannot be chained", "write 'a < b and b < c'"
    if token == "[" and last == "]":
        return message, "write table[row, column] for two keys, and item(list, position) for a list"
    if token == "[":
        return message, "only a table takes [key]; for a list, write item(list, position)"
    if token.lower() in _WORDS and token not in _WORDS:
        return message, f"write '{token.lower()}' in small letters"
    if last.lower() in KEYWORDS and last not in KEYWORDS:
        return message, f"write '{last.lower()}' in small letters"
    if word := _missing_word(before):
        return f"'{word}' is missing before '{token}'", _WHOLE_IF
    if token == "for" and re.search(r"\bfor\b", before):
        return "a list takes only one 'for'", "put one list inside another: [[... for y in ys] for x in xs]"
    if token == "(" and re.search(r"\.\w+$", before):
        return "a field cannot be called", "only a rule, a sheet or a roster entry takes (...) after its name"
    if last.isdigit() and len(token) == len("000") and token.isdigit():
        return "a number cannot hold a space", f"write {last}{token}"
    if before.strip() == last and last.isidentifier() and re.match(r"[\w.]*=(?!=)", after):
        return message, f"in a formula, inputs go in brackets, with commas between: {last}({token}=...)"
    if token == "is":
        hint = "write '==' to compare two values; for a condition, write FIGHTER has CONDITION"
        return message, hint
    if last.isdigit() and re.fullmatch("(round|turn)s?", token):
        return message, "write the number alone; 'lasts' is in seconds, and 'until' counts turns and rounds"
    if token == "x" or re.fullmatch(r"x[0-9]+", token):
        return message, "write '*' to multiply"
    hint = "add an operator such as + or *; dice are written without spaces (3d6), names with _, and text in 'quotes'"
    if re.search(r"[0-9][dD]", before) and re.fullmatch(r"[^\W\d]+( [^\W\d]+)*", (token + after).strip()):
        hint = "if it only names the roll, leave it out; otherwise add an operator such as + or *"
    return f"'{token}' follows '{last}' with nothing between them", hint
