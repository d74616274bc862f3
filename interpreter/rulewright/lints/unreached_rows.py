"""Rows of a table that the dice which it is looked up with can never reach."""

from rulewright.check import row_keys
from rulewright.lints.bounds import Bounds, hull
from rulewright.lints.subject import Subject
from rulewright.program.nodes import Call, Interval, Switch
from rulewright.program.rules import rule_id
from rulewright.values.types import INTEGER


def table_of(call: Call) -> str | None:
    """The table that a formula looks a row up in. A cell's `previous` is not such a look-up."""
    kind, _, name = call.rule.partition(":")
    return name.partition(".")[0] if kind == "table" and "@" not in name else None


def check(subject: Subject) -> None:
    calls: dict[str, list[Call]] = {}
    for call in subject.calls:
        if table := table_of(call):
            calls.setdefault(table, []).append(call)
    for table, look_ups in calls.items():
        switch = subject.program.rules[rule_id("table", table)].result
        if isinstance(switch, Switch) and any(subject.is_own(row.origin.span) for row in switch.rows):
            keys = hull([subject.bounds_of(call.arguments[0][1]) for call in look_ups])
            if switch.key.type.is_numeric and keys.thrown:
                _check_rows(subject, table, switch, keys)


def _check_rows(subject: Subject, table: str, switch: Switch, keys: Bounds) -> None:
    low, high = (None if isinstance(end, float) else end for end in (keys.low, keys.high))
    reached, whole = Interval(low, high), switch.key.type == INTEGER
    span_of_keys = f"of {low} or more" if high is None else f"up to {high}"
    if keys.is_finite:
        span_of_keys = f"from {low} to {high}"
    hint = f"it is only looked up with keys {span_of_keys}; mend the row or the dice"
    for row in switch.rows:
        if row.label.lower() == "else" or not subject.is_own(row.origin.span):
            continue
        beyond = row_keys.uncovered(row.keys, [reached], whole)
        if beyond == [row.keys]:
            message = f"the row '{row.label}' of '{table}' is never reached"
        elif beyond and None not in row.keys[:2]:
            labels = " and ".join(row_keys.label(part, None, whole) for part in beyond)
            message = f"in the row '{row.label}' of '{table}', {labels} is never reached"
        else:
            continue
        if not subject.used_above(table):
            subject.findings.warning(row.origin.span, "row-unreached", message, hint)
