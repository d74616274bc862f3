"""The results of `test` as JUnit XML."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rulewright.base.wording import printable
from rulewright.report.findings import from_root


class Case(NamedTuple):
    name: str
    file: str
    line: int
    trouble: Literal["failure", "error"] | None = None
    message: str = ""
    details: str = ""


def junit_xml(suites: Sequence[tuple[str, Sequence[Case]]], repository: Path) -> bytes:
    """One suite a book. Control characters are spelt out, since XML cannot hold them at all."""
    every_case = [case for _, cases in suites for case in cases]
    root = Element("testsuites", {"name": "rulewright", **_counts(every_case)})
    for book, cases in suites:
        suite = SubElement(root, "testsuite", {"name": printable(book), **_counts(cases), "skipped": "0"})
        for case in cases:
            file = from_root(case.file, repository).as_posix()
            names = {"classname": book, "name": case.name, "file": file, "line": str(case.line)}
            element = SubElement(suite, "testcase", {key: printable(text) for key, text in names.items()})
            if case.trouble:
                trouble = SubElement(element, case.trouble, message=printable(case.message))
                trouble.text = "\n".join(map(printable, case.details.split("\n")))
    indent(root)
    written: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return written + b"\n"


def _counts(cases: Sequence[Case]) -> dict[str, str]:
    troubles = [case.trouble for case in cases]
    counts = {"tests": len(cases), "failures": troubles.count("failure"), "errors": troubles.count("error")}
    return {name: str(count) for name, count in counts.items()}
