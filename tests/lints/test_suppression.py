import pytest

import rulewright

HEAD = "format: 1\nid: book\nrules: {check: {result: d6}}\n"
NEVER = "never: {to: check.result, add: 1, when: false}"
TWO = """\
tables:
  # rulewright: ignore no-effect, row-gap
  mood:
    doc: Offered.
    key: integer

    value: text
    rows: {1: low, 3: high}
"""


def codes(write, body):
    write("book.yml", HEAD + body)
    return [found.code for found in rulewright.lint("book.yml")]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"modifiers:\n  {NEVER}\n", ["no-effect"]),
        (f"modifiers:\n  {NEVER}  # rulewright: ignore no-effect\n", []),
        (f"modifiers:\n  {NEVER}  # Rulewright: ignore[no-effect] -- kept, for now\n", []),
        (f"modifiers:\n  # rulewright: ignore no-effect\n  # A note.\n  {NEVER}\n", []),
        (f"modifiers:  # rulewright: ignore no-effect\n  {NEVER}\n", []),
        (f"modifiers:\n  {NEVER}\n# rulewright: ignore-file no-effect", []),
        (f"modifiers:\n  {NEVER}\n# rulewright: ignore no-effect", ["no-effect", "unused-suppression"]),
        (
            f"doc: x  # rulewright: ignore no-effect\nmodifiers:\n  {NEVER}\n",
            ["unused-suppression", "no-effect"],
        ),
        (f"modifiers:\n  {NEVER}  # rulewright: ignore\n", ["no-effect", "bad-suppression"]),
        (f"modifiers:\n  {NEVER}  # rulewright: disable no-effect\n", ["no-effect", "bad-suppression"]),
        (f"modifiers:\n  {NEVER}  # rulewright: ignore no-efect\n", ["no-effect", "bad-suppression"]),
        ("constants: {a: b}  # rulewright: ignore unknown-name\n", ["unknown-name", "bad-suppression"]),
        ("constants: {a: b}  # rulewright: ignore no-effect\n", ["unknown-name"]),
        (f"doc: |\n  # rulewright: ignore-file no-effect\nmodifiers:\n  {NEVER}\n", ["no-effect"]),
        (f'doc: "a # rulewright: ignore-file no-effect"\nmodifiers:\n  {NEVER}\n', ["no-effect"]),
        (f"doc: |  # rulewright: ignore-file no-effect\n  Text.\nmodifiers:\n  {NEVER}\n", []),
        (TWO, ["unused-suppression"]),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_comments(write, body, expected, line_end):
    assert codes(write, body.replace("\n", line_end)) == expected


def test_a_clash_is_suppressed_where_it_shows_or_by_the_book_that_stacks_the_two(write):
    write("core.yaml", "format: 1\nid: core\nconstants: {cover: 1}\nrules: {aim: {result: d6 - cover}}\n")
    change = "format: 1\nid: x\nextends: [core.yaml]\nchange: {constants: {cover: %d}}"
    top = "format: 1\nid: top\nextends: [a.yaml, b.yaml]\n"
    write("a.yaml", change % 2)
    write("b.yaml", change % 4)
    write("top.yaml", top)
    assert [found.code for found in rulewright.lint(".")] == ["clash"]
    write("top.yaml", top + "# rulewright: ignore-file clash\n")
    assert rulewright.lint(".") == []
    write("top.yaml", top)
    write("b.yaml", change % 4 + "  # rulewright: ignore clash\n")
    assert rulewright.lint(".") == rulewright.lint("b.yaml") == []
