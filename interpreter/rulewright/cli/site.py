"""`rulewright site`"""

from pathlib import Path

import click

from rulewright.base.output_folder import write_folder
from rulewright.base.wording import counted, listed, printable
from rulewright.cli.options import books_option, print_notes


@click.command("site")
@books_option
@click.option("--output", "-o", "folder", required=True, metavar="FOLDER", help="Where to write it.")
@click.option(
    "--pyodide",
    metavar="FOLDER",
    type=click.Path(path_type=Path),
    help="A copy of Pyodide to put in the site, so that it needs no other host.",
)
def command(books: tuple[str, ...], folder: str, pyodide: Path | None) -> None:
    """Write the workbench as static files, with your books in it.

    Put them on any static host, and your players need install nothing. A site publishes the whole of its
    books, foes included. Run it again after a change: it replaces its own files, and never another's.

    \b
    Examples:
      rulewright site -b thursday.yaml --output site
      rulewright site -b thursday.yaml --output site --pyodide node_modules/pyodide
    """
    from rulewright.site.files import SITE, site_files
    from rulewright.site.published import published
    from rulewright.site.runtime import VERSION, copied_from, from_cdn

    if not folder:
        raise click.UsageError("--output needs the name of a folder")
    runtime = copied_from(pyodide) if pyodide else from_cdn()
    own = published(books)
    files = site_files(own, runtime)
    write_folder(Path(folder), files, SITE, leave_none=True)
    size = sum(map(len, files.values())) / 1e6
    holds = f"the bundled books and {listed(list(own.texts))}" if own.texts else "the bundled books"
    python = (
        "It needs no other host." if pyodide else f"Its page loads Pyodide {VERSION} from cdn.jsdelivr.net."
    )
    for line in (
        f"Wrote {counted(len(files), 'file')} ({size:.1f} MB) to {folder}. {python}",
        f"It holds {holds}.",
        "A site publishes the whole of its books, foes included: anyone who can open it can read them.",
        "Put the folder on a static host. To try it first, run 'python3 -m http.server' in it.",
    ):
        click.echo(printable(line))
    if runtime.version not in (VERSION, ""):
        print_notes([f"that is Pyodide {runtime.version}, and Rulewright is tested with {VERSION}"])
