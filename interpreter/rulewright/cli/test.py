"""`rulewright test`"""

from pathlib import Path

import click

from rulewright.ask.engine import Engine
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import BookError
from rulewright.base.storage import write_output
from rulewright.base.wording import printable
from rulewright.book.shelf import Found, Shelf
from rulewright.cli.options import FILE
from rulewright.cli.targets import excluded_hint, target_options, targets_in
from rulewright.load.checking import loaded
from rulewright.load.shelves import shelf_for
from rulewright.report.findings import repository_root
from rulewright.report.junit import Case, junit_xml
from rulewright.verify.coverage import Coverage
from rulewright.verify.examples import ExampleResult, run_examples
from rulewright.verify.targets import nothing_to_check


@click.command("test")
@click.argument("paths", nargs=-1, required=True, metavar="BOOK...")
@click.option("--junit", type=FILE, help="Also write the results as JUnit XML.")
@click.option("--strict", is_flag=True, help="Fail if any of a book is reached by no example.")
@target_options
def command(
    paths: tuple[str, ...], junit: Path | None, strict: bool, exclude: tuple[str, ...], allow_none: bool
) -> None:
    """Run each book's own examples, and list what none of them reaches.

    A BOOK is a file, a folder to search, or a bundled id.

    \b
    Examples:
      rulewright test thursday.yaml
      rulewright test . --junit results.xml
    """
    if junit and junit.suffix.lower() in (".yaml", ".yml"):
        raise click.UsageError(
            f"--junit would write over '{printable(str(junit))}'; name an .xml file after it"
        )
    shelf = shelf_for(None, None, None)
    suites: list[tuple[str, list[Case]]] = []
    books: dict[str, Found] = {}
    told: set[Diagnostic] = set()
    hint = excluded_hint(exclude)
    for path in paths:
        try:
            targets = targets_in([path], shelf, exclude)
        except BookError as error:
            suites.append((path, [_not_loaded(path, error, told)]))
            continue
        books |= {book.key: book for book in targets.books}
        if targets.encounters:
            hint = "an encounter has no examples, so check it with 'rulewright lint'"
    if not (books or suites or allow_none):
        raise nothing_to_check(paths, hint)
    suites += [(book.name, _run(book, shelf, strict, told)) for book in books.values()]
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        write_output(junit, junit_xml(suites, repository_root()))
    troubles = {case.trouble for _, cases in suites for case in cases}
    click.get_current_context().exit(2 if "error" in troubles else 1 if "failure" in troubles else 0)


def _run(book: Found, shelf: Shelf, strict: bool, told: set[Diagnostic]) -> list[Case]:
    try:
        checked = loaded([book], shelf)
        cases = [_case(result) for result in run_examples(Engine(checked))]
    except BookError as error:
        case = _not_loaded(book.files[0][0], error, told)
        click.echo(printable(f"{book.name}: did not load"))
        return [case]
    failures = [case for case in cases if case.trouble]
    for case in failures:
        click.echo(case.details)
    summary = f"{len(cases) - len(failures)} passed, {len(failures)} failed" if cases else "no examples"
    click.echo(printable(f"{book.name}: {summary}"))
    gaps = Coverage(checked).gaps() if cases or strict else []
    details = "\n".join(["  No example reaches:", *(printable(f"    {gap}") for gap in gaps)])
    if gaps:
        click.echo(details)
    if gaps and strict:
        message = "part of the book is reached by no example"
        cases.append(Case("the examples reach everything", book.files[0][0], 1, "failure", message, details))
    return cases


def _case(result: ExampleResult) -> Case:
    if result.failure is None:
        return Case(result.name, result.file, result.line)
    details = "\n".join(filter(None, [str(result.failure), result.explanation]))
    return Case(result.name, result.file, result.line, "failure", result.failure.message, details)


def _not_loaded(file: str, error: BookError, told: set[Diagnostic]) -> Case:
    """A fault is `told` once, however many books extend the one that has it."""
    if not error.diagnostics:
        click.echo(f"error: {error}", err=True)
    elif fresh := [found for found in error.diagnostics if found not in told]:
        click.echo(str(BookError("", fresh)), err=True)
        told.update(fresh)
    places = ((found.file, found.line) for found in error.diagnostics if found.severity == "error")
    file, line = next(places, (file, 1))
    return Case("the book loads", file, line, "error", str(error).partition("\n")[0], str(error))
