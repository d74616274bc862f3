"""Findings as CI systems read them: GitHub's annotations, and SARIF 2.1.0."""

import os
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from rulewright.base.diagnostics import Diagnostic
from rulewright.base.wording import printable
from rulewright.lints.codes import Code, all_codes

_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def repository_root() -> Path:
    """What CI systems take paths to start from."""
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)


def from_root(file: str, root: Path) -> Path:
    path = Path(os.path.abspath(file))  # noqa: PTH100 (a link is named as it is in the repository)
    return path.relative_to(root) if path.is_relative_to(root) else Path(file)


def _told(found: Diagnostic) -> str:
    return printable(f"{found.message}; {found.hint}" if found.hint else found.message)


def annotation(found: Diagnostic, root: Path) -> str:
    """The message repeats the place, since the log shows no more, and GitHub keeps only ten annotations."""
    file = printable(from_root(found.file, root).as_posix())
    properties: dict[str, object] = {"file": file, "line": found.line, "col": found.column}
    if found.end_line == found.line:
        properties["endColumn"] = max(found.column, found.end_column - 1)
    properties["title"] = found.code
    written = ",".join(
        f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
    )
    return f"::{found.severity} {written}::{_escaped(f'{file}:{found.line}:{found.column}: {_told(found)}')}"


def _escaped(text: str) -> str:
    """Line ends need no escape, since `printable` has spelt them out."""
    return text.replace("%", "%25")


def sarif(diagnostics: Sequence[Diagnostic], root: Path) -> dict[str, Any]:
    codes = all_codes()
    driver = {"name": "rulewright", "rules": list(map(_rule, codes.values()))}
    with suppress(PackageNotFoundError):
        driver["version"] = version("rulewright")
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_result(found, root) for found in diagnostics],
    }
    return {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}


def _literal(text: str) -> str:
    """SARIF reads {0} as a placeholder (3.11.5) and [text](target) as a link (3.11.6)."""
    return text.replace("{", "{{").replace("}", "}}").replace("](", "] (")


def _rule(code: Code) -> dict[str, Any]:
    return {
        "id": code.name,
        "shortDescription": {"text": _literal(code.summary)},
        "fullDescription": {"text": _literal(f"{code.summary} {code.help}")},
        "help": {"text": _literal(code.help), "markdown": _literal(code.help)},
        "defaultConfiguration": {"level": code.severities[0]},
    }


def _result(found: Diagnostic, root: Path) -> dict[str, Any]:
    path = from_root(found.file, root)
    on_one_line = found.end_line == found.line
    region = {
        "startLine": found.line,
        "startColumn": found.column,
        "endLine": found.end_line,
        "endColumn": max(found.end_column, found.column + 1) if on_one_line else found.end_column,
    }
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    return {
        "ruleId": found.code,
        "level": found.severity,
        "message": {"text": _literal(_told(found))},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
    }
