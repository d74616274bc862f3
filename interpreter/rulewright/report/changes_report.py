"""The list of what a house rule changes, as text, Markdown, CSV and JSON."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright.base.wording import counted, listed
from rulewright.report.changes import Difference
from rulewright.report.grid import columns, csv_text, markdown_table, markdown_words, one_line, wrapped

_MOST_CAUSES = 4


class DifferingExample(NamedTuple):
    """An example of the baseline's that the two books answer differently."""

    name: str
    file: str
    line: int
    message: str


@dataclass(frozen=True, slots=True)
class Changes:
    books: tuple[str, str]
    """The names of the books before and after."""
    entries: tuple[Difference, ...]
    rules: Mapping[str, list[str]]
    """Each rule of both books that the changes can reach, with the entries by which they do."""
    examples: tuple[DifferingExample, ...]
    examples_run: int

    def to_json(self) -> dict[str, Any]:
        """What `rulewright compare --format json` prints without a rule, ready for `json.dumps`."""
        return {
            "books": dict(zip(("before", "after"), self.books, strict=True)),
            "changes": [entry.to_json() for entry in self.entries],
            "rules": [{"name": name, "through": causes} for name, causes in self.rules.items()],
            "examples": [example._asdict() for example in self.examples],
            "examples_run": self.examples_run,
        }


class _Part(NamedTuple):
    title: str
    heading: tuple[str, ...] = ()
    rows: Sequence[Sequence[str]] = ()


def _parts(found: Changes) -> Iterator[_Part]:
    if not found.entries:
        yield _Part("Nothing changed: both books hold the same entries.")
        return
    if told := [(one.action, one.path, _told(one)) for one in found.entries if not one.only_stands_beside]:
        yield _Part("What it changes", ("what", "entry", "how"), told)
    new: dict[str, list[str]] = {}
    for one in (one for one in found.entries if one.only_stands_beside):
        new.setdefault(one.section, []).append(one.name)
    if rows := [(section, ", ".join(names)) for section, names in new.items()]:
        yield _Part("New entries", ("section", "entries"), rows)
    if reached := [(name, _causes(name, causes)) for name, causes in found.rules.items()]:
        yield _Part("Rules that this reaches", ("rule", "how"), reached)
    else:
        yield _Part("This reaches none of the rules that were there.")
    run = counted(found.examples_run, "inherited example")
    if places := [(f"{one.file}:{one.line}", one.message) for one in found.examples]:
        yield _Part(f"Answers that now differ, in {len(places)} of {run}", ("example", "now"), places)
    elif found.examples_run:
        yield _Part(f"No answer differs in the {run}.")
    else:
        yield _Part("There are no inherited examples.")


def _causes(rule: str, causes: list[str]) -> str:
    others = [cause for cause in causes if cause != f"rules.{rule}"]
    if len(others) > _MOST_CAUSES + 1:
        others[_MOST_CAUSES:] = [f"{len(others) - _MOST_CAUSES} more"]
    ways = ["directly"] * (f"rules.{rule}" in causes) + [f"through {listed(others)}"] * bool(others)
    return ", and ".join(ways)


def _told(one: Difference) -> str:
    text = f"{one.before} -> {one.after}" if one.action == "changed" else one.after or one.before
    return f"{text} ({one.source})" if one.source and text else text or one.source or ""


def _title(found: Changes) -> str:
    return "before: {}; after: {}".format(*found.books)


def changes_text(found: Changes, width: int) -> Iterator[str]:
    yield one_line(_title(found))
    for part in _parts(found):
        yield from ["", *wrapped(part.title, width), *columns(part.rows, wrap_at=width)]


def changes_markdown(found: Changes) -> Iterator[str]:
    yield f"### {markdown_words(_title(found))}"
    for part in _parts(found):
        table = ["", *markdown_table([part.heading, *part.rows])] if part.rows else []
        yield from ["", f"#### {part.title}" if table else part.title, *table]


def changes_csv(found: Changes) -> str:
    rows = [("what", "path", "before", "after", "source")]
    rows += [(one.action, one.path, one.before, one.after, one.source or "") for one in found.entries]
    rows += [("reached", f"rules.{name}", "", "", " ".join(causes)) for name, causes in found.rules.items()]
    for name, file, line, message in found.examples:
        rows.append(("differs", f"examples.{name}", "", message, f"{file}:{line}"))
    return csv_text(rows)
