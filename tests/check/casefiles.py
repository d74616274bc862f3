"""Reads the small books in `tests/check/cases`, and holds them to what is expected beside their lines.

A case file holds any number of books. Each starts at a line `--- NAME`, which stands for its `format` and
`id`, and a book may extend another of the same file by that name. Values are expected in a book's own
`examples`. A finding is expected by a comment on its line, and a book may have no others:

    when: aimm > 3   ### error[unknown-name] did you mean 'aim'
    when: aimm > 3   ### error[unknown-name] ^aimm^ did you mean 'aim'

Between the carets is exactly what the finding must underline. The words after that must stand in its message
or hint, with `...` for any that are left out. A line with several findings has several comments. One
that shows only under another book says so after its code: `### warning[clash] in both: ...`.
"""

import re
from typing import NamedTuple

import rulewright
from rulewright.load.checking import examine
from rulewright.load.shelves import find, shelf_for

_HEADING = re.compile(r"--- (\S+)\s*(#.*)?")
_EXPECTED = re.compile(r"\s*(error|warning)\[([a-z-]+)\]\s*(?:in (\w+):)?\s*(?:\^(.+?)\^(?!\S))?\s*(.*?)\s*")


class Expected(NamedTuple):
    book: str
    line: int
    severity: str
    code: str
    under: str | None
    underlined: str | None
    words: str

    def matches(self, found):
        words = ".*".join(re.escape(part.strip()) for part in self.words.split("..."))
        return bool(
            (found.file, found.line, found.severity, found.code) == self[:4]
            and self.underlined in (None, found.underlined)
            and re.search(words, f"{found.message} {found.hint}")
        )


class CaseFile:
    def __init__(self, text, *, every_warning=False):
        """Without `every_warning`, only what loading finds is looked at, so a case may leave things unused."""
        self.every_warning = every_warning
        self.books = {}
        self.expected = []
        lines = {}
        for number, line in enumerate(text.splitlines(), 1):
            if heading := _HEADING.fullmatch(line):
                name = heading[1]
                assert name not in lines, f"two books are called {name}"
                # Blank lines in front keep a finding's line that of the case file.
                lines[name] = [""] * number
            elif lines:
                written, *comments = line.split("###")
                lines[name].append(written.rstrip())
                for comment in comments:
                    parts = _EXPECTED.fullmatch(comment)
                    assert parts, f"line {number}: cannot read '###{comment}'"
                    self.expected.append(Expected(name, number, *parts.groups()))
        for name, written in lines.items():
            self.books[name] = "\n".join([*written, "format: 1", f"id: {name}", ""])

    def load(self, *names, **options):
        return rulewright.load(*names, resolver=self.books.get, **options)

    def problems(self, name):
        """How one book differs from what is expected of it."""
        if self.every_warning:
            findings = rulewright.lint(name, resolver=self.books.get)
        else:
            shelf = shelf_for(self.books.get, None, None)
            findings = examine([find(shelf, name)], shelf).diagnostics
        problems = [
            f"not expected:\n{found}"
            for found in findings
            if not any(expected.matches(found) for expected in self.expected)
        ]
        problems += [
            f"not found: {expected}"
            for expected in self.expected
            if (expected.under or expected.book) == name and not any(map(expected.matches, findings))
        ]
        if not any(found.severity == "error" for found in findings):
            results = self.load(name).test()
            problems += [f"{result.failure}\n{result.explanation}" for result in results if not result.passed]
        return problems
