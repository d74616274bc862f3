"""What a house rule changes, before any one question is asked of it."""

from collections.abc import Iterator

from rulewright.ask.engine import Engine
from rulewright.book.overlay import examples_of
from rulewright.report.changes import differences, rules_reached
from rulewright.report.changes_report import Changes, DifferingExample
from rulewright.study.comparing import names_of
from rulewright.verify.examples import ExampleResult, run_example


def changes_between(before: Engine, after: Engine) -> Changes:
    """The entries that differ, the rules that this reaches, and the examples of `before` that it upsets."""
    old, new = before.book, after.book
    found = list(differences(old, new))
    tried = list(_tried_on_both(before, after)) if found else []
    differing = tuple(
        DifferingExample(now.name, now.file, now.line, _outcome(now))
        for was, now in tried
        if _outcome(was) != _outcome(now)
    )
    reached = rules_reached(old, new, found)
    return Changes(names_of(before, after), tuple(found), reached, differing, len(tried))


def _outcome(result: ExampleResult) -> str:
    return result.failure.message if result.failure else f"'{result.name}' failed before, and now passes"


def _tried_on_both(before: Engine, after: Engine) -> Iterator[tuple[ExampleResult, ExampleResult]]:
    layers = after.book.model.layers
    for layer in before.book.model.layers:
        # An example sees the names of its own book, which must be one of the stack that runs it.
        same = (other for other in layers if other.found.key == layer.found.key)
        home = next(same, (layers or [layer])[-1])
        for was, now in zip(examples_of(layer, layer), examples_of(layer, home), strict=True):
            yield run_example(before, was), run_example(after, now)
