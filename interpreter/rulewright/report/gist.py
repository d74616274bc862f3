"""Cuts an explanation down to what a table would say aloud: dice, what they led to, and what adjusted them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from rulewright.report.explanation import Line, headline

_LONGEST_WORKING = 60


def holds_chance(line: Line) -> bool:
    return bool(line.dice) or any(map(holds_chance, line.steps))


def gist(lines: Sequence[Line], house_files: Collection[str]) -> list[Line]:
    """A step that one of `house_files` sets is always kept, so that a GM sees their own rule at work."""
    kept: list[Line] = []
    for line in lines:
        if holds_chance(line):
            kept += _throwing(line, house_files)
            continue
        # A rule that is asked the same thing twice has nothing new to say.
        kept += [found for found in _adjusted(line, house_files) if found not in kept]
    return kept


def _stands_out(line: Line, house_files: Collection[str]) -> bool:
    return bool(line.modifiers) or (line.source or "").rpartition(":")[0] in house_files


def _adjusted(line: Line, house_files: Collection[str]) -> Iterator[Line]:
    for step in line.steps:
        yield from _adjusted(step, house_files)
    if _stands_out(line, house_files):
        yield replace(line, steps=[])


def _throwing(line: Line, house_files: Collection[str]) -> list[Line]:
    steps = gist(line.steps, house_files)
    if line.name.startswith("pass ") and not line.dice:
        return steps
    if line.dice or line.rows or _stands_out(line, house_files):
        return [replace(line, steps=steps)]
    if len(steps) == 1 and (only := steps[0]).dice and not (only.steps or only.modifiers or only.rows):
        return [Line(line.name, line.value, only.working, dice=only.dice)]
    working = ", ".join(f"{step.name} {step.working}" for step in steps)
    is_intricate = any(step.steps or step.modifiers or not step.dice for step in steps)
    if is_intricate or len(working) > _LONGEST_WORKING:
        return [Line(line.name, line.value, steps=steps)]
    return [Line(line.name, line.value, working, dice=[throw for step in steps for throw in step.dice])]


def givens(lines: Sequence[Line]) -> str:
    """The plain figures among a maneuver's own steps, in one line. Those that come to nothing are left out."""
    return ", ".join(
        f"{line.name} {headline(line.value)}"
        for line in lines
        if line.value not in (0, "0", "", None, "none", "nothing")
        and line.name.isidentifier()
        and not (isinstance(line.value, list | dict) or holds_chance(line) or line.modifiers)
    )
