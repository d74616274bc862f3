"""Writes docs/checks.md from lints/codes.toml. Run it after changing a code: python tools/make_checks.py"""

from pathlib import Path

from rulewright.lints.codes import all_codes

PAGE = Path(__file__).resolve().parents[1] / "docs" / "checks.md"

HEAD = """\
<!-- Written by tools/make_checks.py from interpreter/rulewright/lints/codes.toml. -->
# Checks

Every finding has a code, which stays the same from release to release. `rulewright explain CODE` prints its entry.
An error stops a book from loading.
A warning fails only `lint --strict`, and [a comment can suppress it](lint.md#suppressing-a-warning).
"""


def entry(code):
    parts = [f"### {code.name}", f"{code.summary} {code.help}"]
    if code.files or not code.command.startswith("lint"):
        parts += [f"```yaml\n# {name}\n{text}```" for name, text in code.files.items()]
        parts.append(
            f"```console\n$ rulewright {code.command}\n...\n...{code.severities[0]}[{code.name}]: ...\n...\n```"
        )
    return "\n\n".join(parts)


def page():
    parts = [HEAD.rstrip()]
    for severity in ("warning", "error"):
        codes = [code for code in all_codes().values() if code.severities[0] == severity]
        rows = [f"| [{code.name}](#{code.name}) | {code.summary} |" for code in codes]
        parts += [f"## {severity.title()}s", "\n".join(["| Code | Means |", "| --- | --- |", *rows])]
        parts += map(entry, codes)
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
