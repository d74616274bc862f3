"""The report on a house rule, laid out to fit a screen: for a terminal, the workbench, Markdown and CSV."""

import sys
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rulewright.base.wording import counted
from rulewright.book.model import SECTIONS
from rulewright.report.changes_report import MOST_ROUTES, Changes, MovedOdds, Route, Seam
from rulewright.report.figures import for_a_spreadsheet, percent
from rulewright.report.grid import columns, csv_text, markdown_table, markdown_words, one_line, wrapped

_SCREEN = 100, 27
"""Columns, and the lines that are left for the passages."""


class _Room(NamedTuple):
    """The most of each thing that is shown."""

    changes: int
    names: int
    reasons: int
    odds: int
    answers: int
    routes: int = MOST_ROUTES
    letters: int = 155


_ENDLESS = _Room(*[sys.maxsize // 2] * len(_Room._fields))
_ROOMS = (
    _Room(8, 10, 4, 4, 3),
    _Room(6, 6, 3, 3, 2),
    _Room(5, 5, 3, 3, 0),
    _Room(4, 5, 2, 2, 0),
    _Room(3, 4, 2, 2, 0, letters=120),
    _Room(2, 4, 2, 1, 0, routes=6, letters=70),
)
"""The first in which the report fits a screen is taken."""


class Passage(NamedTuple):
    """A title, with rows under it and perhaps a last word."""

    title: str
    heading: tuple[str, ...] = ()
    rows: Sequence[Sequence[str]] = ()
    note: str = ""
    kind: Literal["table", "figures", "sentences"] = "table"


def passages(found: Changes, *, in_full: bool) -> list[Passage]:
    if not found.entries:
        return [Passage("Nothing changed: both books hold the same entries.")]
    width, lines = _SCREEN
    for room in [_ENDLESS] if in_full else _ROOMS:
        told = _Layout(found, room).passages()
        if len(list(_lines(told, width))) <= lines:
            break
    return told


class _Layout:
    def __init__(self, found: Changes, room: _Room) -> None:
        self._found = found
        self._room = room
        self._in_full = room is _ENDLESS

    def passages(self) -> list[Passage]:
        return list(
            filter(None, [self._changes(), self._reach(), self._routes(), self._odds(), self._answers()])
        )

    def _cut(self, text: str, share: float = 1) -> str:
        longest = int(self._room.letters * share)
        return text if len(text) <= longest else f"{text[: longest - 4].rsplit(' ', 1)[0]} ..."

    def _names(self, names: Sequence[str], most: int) -> str:
        shown = (
            names if self._in_full or len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"]
        )
        return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)

    def _place(self, file: str, line: int) -> str:
        return f"{file if self._in_full or len(file) < 30 else file.rpartition('/')[2]}:{line}"

    def _changes(self) -> Passage:
        told = self._found.in_words
        shown = told[: self._room.changes]
        rows = [
            (
                one.name,
                f"{one.words} ({one.source})" if self._in_full and one.source else self._cut(one.words),
            )
            for one in shown
        ]
        if more := [one.name for one in told[len(shown) :]]:
            rows.append((f"and {len(more)} more", self._names(more, 2)))
        new = [
            f"field {one.name}.{one.part}" if one.part else f"{SECTIONS[one.section]} {one.name}"
            for one in self._found.entries
            if one.only_stands_beside
        ]
        rows += [("new", self._names(new, self._room.names // 2))] if new else []
        return Passage("What it changes", ("entry", "how"), rows)

    def _reach(self) -> Passage:
        found = self._found
        rows = []
        for section, every in (("maneuvers", found.maneuvers), ("rules", found.rules)):
            names = found.nearest.get(section, [])
            if names := list(dict.fromkeys([*names, *(every if self._in_full else ())])):
                rows.append((section, self._names(names, self._room.names)))
        if not rows:
            return Passage("This reaches none of the rules or maneuvers that were there.")
        is_unplayed = "maneuvers" in found.nearest and rows[0][0] != "maneuvers"
        note = "No maneuver's outcome rests on these." * is_unplayed
        return Passage("What that reaches", ("section", "entries"), rows, note)

    def _routes(self) -> Passage | None:
        routes = self._found.not_reached
        if not routes:
            return Passage("No other route was found that it leaves alone.") if self._found.in_words else None
        groups: dict[tuple[str, str, Seam], list[Route]] = {}
        for route in routes[: self._room.routes]:
            groups.setdefault((route.verb, route.what, route.seam), []).append(route)
        shown = list(groups.values())[: self._room.reasons]
        rows = []
        for group in shown:
            names = self._names([self._route_name(route) for route in group], len(group))
            reason = group[0].reason(of_several=len(group) > 1)
            rows.append((f"{names} {reason}.", f"To reach them all, {group[0].seam.advice}."))
        more = [route.name for route in routes if not any(route in group for group in shown)]
        note = f"and {len(more)} more: {self._names(more, 5)}" if more else ""
        return Passage("What it does not reach", ("routes", "seam"), rows, note, "sentences")

    def _route_name(self, route: Route) -> str:
        users = f" (for {self._names(route.used_by, 2)})" if route.used_by else ""
        return f"{route.name}.{route.part}{users}" if self._in_full else route.name + users

    def _odds(self) -> Passage | None:
        rows = [self._odds_row(moved) for moved in self._found.odds[: self._room.odds]]
        return (
            Passage("Odds that move most", ("before", "", "after", "of"), rows, kind="figures")
            if rows
            else None
        )

    def _odds_row(self, moved: MovedOdds) -> tuple[str, ...]:
        was, now = (
            "~" + percent(one, 0) if moved.samples else percent(one, 1) for one in (moved.before, moved.after)
        )
        place = self._place(moved.file, moved.line)
        return was, "->", now, f"{self._cut(moved.question, 0.45)}: {self._cut(moved.event, 0.5)} ({place})"

    def _answers(self) -> Passage | None:
        found = self._found
        differing = [one for one in found.examples if not one.other_dice]
        run = counted(found.examples_run, "inherited example")
        if not differing:
            unmoved = "" if found.odds else ", and none of the odds that were tried moves"
            others = (
                f", leaving out {len(found.examples)} whose dice no longer fit" if found.examples else unmoved
            )
            return Passage(f"No answer differs in the {run}{others}.") if found.examples_run else None
        title = f"Answers now differ in {len(differing)} of {run}"
        rows = [
            (self._place(one.file, one.line), self._cut(one.message))
            for one in differing[: self._room.answers]
        ]
        more = f"and {len(differing) - len(rows)} more" if len(differing) > len(rows) else ""
        return Passage(title, ("example", "now"), rows, more) if rows else Passage(f"{title}.")


def _title(found: Changes) -> str:
    return "before: {}; after: {}".format(*found.books)


def _lines(told: list[Passage], width: int) -> Iterator[str]:
    for title, _, rows, note, kind in told:
        yield from ["", *wrapped(title, width)]
        if kind == "sentences":
            for routes, advice in rows:
                yield from (
                    *wrapped(one_line(routes), width, "  "),
                    *wrapped(one_line(advice), width, "    "),
                )
        else:
            yield from columns(rows, right=(0, 2) if kind == "figures" else (), wrap_at=width)
        yield from wrapped(one_line(note), width, "  ")


def changes_text(found: Changes, width: int, *, in_full: bool) -> Iterator[str]:
    yield one_line(_title(found))
    told = passages(found, in_full=in_full)
    yield from _lines(told, width)
    if told != passages(found, in_full=True):
        yield from ("", "Add --all to see everything in full.")


def changes_markdown(found: Changes, *, in_full: bool) -> Iterator[str]:
    yield f"### {markdown_words(_title(found))}"
    for title, heading, rows, note, _ in passages(found, in_full=in_full):
        table = ["", *markdown_table([heading, *rows])] if rows else []
        yield from ["", f"#### {title}" if table else title, *table]
        yield from ["", markdown_words(note)] if note else []


def changes_csv(found: Changes) -> str:
    rows: list[Sequence[str]] = [("what", "path", "before", "after", "source")]
    rows += [(one.action, one.path, one.before, one.after, one.source or "") for one in found.entries]
    for section, reached in (("rules", found.rules), ("maneuvers", found.maneuvers)):
        rows += [
            ("reached", f"{section}.{name}", "", "", " ".join(causes)) for name, causes in reached.items()
        ]
    rows += [
        ("not reached", f"{one.section}.{one.name}", "", one.reason(), one.hold) for one in found.not_reached
    ]
    for moved in found.odds:
        chances = map(for_a_spreadsheet, (moved.before, moved.after))
        rows.append(("odds", f"{moved.question}: {moved.event}", *chances, f"{moved.file}:{moved.line}"))
    for one in found.examples:
        rows.append(("differs", f"examples.{one.name}", "", one.message, f"{one.file}:{one.line}"))
    return csv_text(rows)
