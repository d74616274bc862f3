"""What the YAML parser could not read, told in a GM's words."""

import re

from rulewright.base.diagnostics import Findings
from rulewright.base.positions import SourceFile, Span
from rulewright.source.quoting import quote_hint, report_glued, written

_KEY = re.compile(r""" *+(?:- +)*+(?:"[^"\n]*" *|'[^'\n]*' *|[^\s"'\[{#].*?):(?: +|$)""", re.MULTILINE)
_LEAD = re.compile(r"[ \t]*+(?:- +)*+")
_GLUED = re.compile(r"[^\s:(\[{'\"][^:(\[{'\"\n]*+:\S.*")
_COMMENT = re.compile(r"\s#")
_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?: .*)?$", re.MULTILINE)
_LINE_UP = "line it up with the entries that it belongs with, using spaces"


class _Line(Span):
    @classmethod
    def around(cls, source: SourceFile, offset: int) -> "_Line":
        end = source.text.find("\n", offset)
        return cls(source, source.text.rfind("\n", 0, offset) + 1, len(source.text) if end < 0 else end)

    @property
    def text(self) -> str:
        return written(self)

    @property
    def indent(self) -> str:
        return self.text[: len(self.text) - len(self.text.lstrip())]

    @property
    def content(self) -> Span:
        """The line without its indentation and list dashes."""
        lead = _LEAD.match(self.text)
        return Span(self.source, self.start + (lead.end() if lead else 0), self.end)

    @property
    def key_end(self) -> int | None:
        key = _KEY.match(self.text)
        return self.start + key.end() if key else None

    @property
    def value(self) -> Span:
        return Span(self.source, self.key_end or self.content.start, self.end)

    @property
    def is_glued(self) -> bool:
        return bool(_GLUED.match(self.source.text, self.content.start, self.end))


def report_misread_start(source: SourceFile, start: int, findings: Findings, *, in_brackets: bool) -> None:
    """Reports a value or key whose first character is one that YAML keeps for itself."""
    line = _Line.around(source, start)
    rest = source.text[start : line.end]
    is_key = start == line.content.start and line.key_end is not None
    value = re.split(r"[,\]}]|: " if in_brackets else r":(?: |$)" if is_key else r"\s#", rest)[0].rstrip()
    sign = rest[:1]
    hint = quote_hint(value, "it")
    if sign == "!" and not rest.startswith(("!!", "!=")):
        hint = f"write 'not' for the opposite of something; if this is text, {hint}"
    elif sign == ">" and (number := re.fullmatch(r"> *(=?) *(-?[0-9.]+)", value)):
        row = f"{number[2]}+" if number[1] else f"over {number[2]}"
        hint = f"as a table row's key, write '{row}'; otherwise {hint}"
    elif sign == "-" and value[1:].strip():
        hint = f"for a minus, write -{value[1:].strip()[:60]}; a list's first item goes on a line of its own"
    elif sign == "*":
        hint = f"to multiply, write 'value * ...'; to repeat a part, mark it earlier with '&'; else {hint}"
    message = f"YAML gives a leading '{sign}' a meaning of its own, so this is not read as it is written"
    findings.error(Span(source, start, start + max(1, len(value))), "needs-quotes", message, hint)


def report_yaml_error(
    error: Exception, source: SourceFile, last: Span | None, bracket: int | None, findings: Findings
) -> None:
    """`last` is the last scalar that was read, and `bracket` the innermost one still open."""
    problem, context = (str(getattr(error, name, None) or "") for name in ("problem", "context"))
    text = source.text
    at = _offset(error, "problem_mark", last.end if last else 0, text)
    began = _offset(error, "context_mark", at, text)
    line = _Line.around(source, at)
    here = Span(source, at, min(at + 1, line.end))

    if marker := _CONFLICT.search(text):
        hint = "keep one version, and remove the lines of <<<<<<<, ======= and >>>>>>>"
        findings.error(Span(source, *marker.span()), "yaml", "a merge conflict was left in this file", hint)
    elif not problem and (escape := re.search(r"\\U[0-9a-fA-F]{8}", text[at:])):
        report_bad_escape(Span(source, at + escape.start(), at + escape.end()), findings)
    elif "\t" in line.indent and at <= line.content.start:
        tab = line.start + line.indent.index("\t")
        message = "this line is indented with a tab, which YAML does not allow"
        findings.error(Span(source, tab, tab + 1), "yaml", message, "indent with spaces, two for each level")
    elif "double-quoted" in context:
        slash = text.rfind("\\", 0, at)
        report_bad_escape(Span(source, slash, slash + 2), findings)
    elif "quoted scalar" in context:
        _report_open_quote(source, began, findings)
    elif last and text[last.start] in "'\"" and last.start < line.start <= last.end:
        _report_open_quote(source, last.start, findings)
    elif re.search("block scalar|alias|anchor|tag|directive", context) and began >= line.start:
        report_misread_start(source, began, findings, in_brackets=bracket is not None)
    elif "cannot start any token" in problem or "entries are not allowed" in problem:
        report_misread_start(source, at, findings, in_brackets=bracket is not None)
    elif "keys are not allowed" in problem:
        report_misread_start(source, at, findings, in_brackets=False)
    elif "simple key" in context:
        _report_no_key(_Line.around(source, began), findings)
    elif bracket is not None:
        _report_in_brackets(here, bracket, last, findings)
    elif "values are not allowed" in problem:
        _report_colon(here, line, last, findings)
    elif at <= line.content.start or at == len(text):
        _report_indentation(line, last, findings)
    else:
        _report_run_on(line, findings)


def report_bad_escape(span: Span, findings: Findings) -> None:
    message = "inside double quotes a backslash starts a code for a character, and this is not one"
    findings.error(span, "yaml", message, "use single quotes, or write the backslash twice")


def _offset(error: Exception, mark: str, otherwise: int, text: str) -> int:
    return min(getattr(getattr(error, mark, None), "index", otherwise), len(text))


def _report_open_quote(source: SourceFile, start: int, findings: Findings) -> None:
    quote = source.text[start]
    hint = f"end the value with {quote}"
    if _Line.around(source, start).text.rstrip().endswith(("”", "’")):
        hint += ", in place of the curly quote"
    findings.error(Span(source, start, start + 1), "yaml", "this quote is never closed", hint)


def _report_no_key(line: _Line, findings: Findings) -> None:
    if line.is_glued:
        report_glued(line.content, findings)
    elif "：" in line.text:
        findings.error(line.content, "yaml", "'：' only looks like a colon", "type a plain ':' and a space")
    elif re.match(r"-\S", line.text.lstrip()):
        findings.error(line.content, "yaml", "there is no space after this dash", "write '- ' before an item")
    else:
        hint = "add the colon and a space; if it continues the line above, indent it further"
        findings.error(line.content, "yaml", "this line has no 'name:' at its start", hint)


def _report_colon(here: Span, line: _Line, last: Span | None, findings: Findings) -> None:
    above = _Line.around(line.source, last.start) if last and last.start < line.start else None
    if line.key_end is not None and here.start >= line.key_end:
        _report_value(line, "YAML takes the ': ' in this value for the start of another entry", findings)
    elif above and last and last.start == above.content.start and last.end > line.start:
        _report_no_key(above, findings)
    else:
        message = "this line is indented under an entry that already has a value"
        hint = f"{_LINE_UP}; if it continues that value, put all of the value in quotes"
        findings.error(line.content, "yaml", message, hint)


def _report_indentation(line: _Line, last: Span | None, findings: Findings) -> None:
    above = _Line.around(line.source, last.start) if last else line
    if above.key_end is None and above.is_glued:
        report_glued(above.content, findings)
    elif line.text.lstrip()[:1] in tuple("]},"):
        _report_run_on(line, findings)
    else:
        span = Span(line.source, line.start + len(line.indent), line.end)
        findings.error(span, "yaml", "this line does not line up with the ones above it", _LINE_UP)


def _report_run_on(line: _Line, findings: Findings) -> None:
    first = written(line.value)[:1]
    if line.key_end is None and line.is_glued:
        report_glued(line.content, findings)
    elif first in ("'", '"'):
        _report_value(line, "this starts with a quote, so YAML ends it at the next one", findings)
    elif first in ("[", "{"):
        _report_value(line, "this starts with a bracket, so YAML ends it where that one closes", findings)
    else:
        _report_value(line, "YAML cannot read this as it is written", findings)


def _report_value(line: _Line, message: str, findings: Findings) -> None:
    what = "the text" if re.match(r" *(?:doc|title) *:", line.text) else "the formula"
    formula = _COMMENT.split(written(line.value))[0]
    findings.error(line.value, "needs-quotes", message, quote_hint(formula, what))


def _report_in_brackets(here: Span, bracket: int, last: Span | None, findings: Findings) -> None:
    source, text = here.source, here.source.text
    opener = text[bracket]
    closer = "]" if opener == "[" else "}"
    opening = _Line.around(source, bracket)
    line = _Line.around(source, here.start)
    found = text[here.start : here.start + 1]
    comment = _COMMENT.search(text, bracket, opening.end)
    has_left = line.start > bracket and len(line.indent) <= len(opening.indent)
    inside = f"inside {opener}...{closer}"
    if comment and closer in text[comment.end() : opening.end] and line.start > bracket:
        message = f"YAML takes this '#' for the start of a comment, which hides the closing '{closer}'"
        span = Span(source, comment.end() - 1, opening.end)
        findings.error(span, "needs-quotes", message, "put the value that holds it in quotes")
    elif not found or has_left:
        message = f"this '{opener}' is never closed"
        findings.error(Span(source, bracket, bracket + 1), "yaml", message, f"add the missing '{closer}'")
    elif found in "]}":
        message = f"this '{found}' does not match the '{opener}' before it"
        findings.error(here, "yaml", message, f"close it with '{closer}'")
    elif found == ",":
        findings.error(here, "yaml", "there is nothing before this comma", "remove it, or add the value")
    elif found == ":":
        message = f"{inside} this colon starts another entry, but no comma ends the one before"
        findings.error(here, "needs-quotes", message, f"add the comma, or {quote_hint()}")
    else:
        start = last.start if last and last.start > max(bracket, line.start) else here.start
        message = f"{inside} YAML cannot read a formula that holds brackets or quotes of its own"
        hint = f"{quote_hint()}; if these are two values, put a comma between them"
        findings.error(Span(source, start, here.end), "needs-quotes", message, hint)
