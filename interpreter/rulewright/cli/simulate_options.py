"""The options of `simulate` as they were typed, and what follows from them."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

import click
from click.core import ParameterSource

from rulewright.ask.engine import Engine
from rulewright.base.wording import listed
from rulewright.cli.options import open_book, print_notes
from rulewright.load.baselines import needs_a_game_under, without_house_rule
from rulewright.simulate.workers import Workers
from rulewright.study.scenarios import Scenario
from rulewright.study.solving.targets import Target, target_of


@dataclass(frozen=True, slots=True)
class Typed:
    files: tuple[str, ...]
    books: tuple[str, ...]
    sides: tuple[str, ...]
    party: str | None
    settings: tuple[str, ...]
    between: tuple[str, ...]
    runs: int
    seed: int | None
    of: tuple[str, ...]
    exact: bool
    best: str | None
    compare: bool
    against: tuple[str, ...]
    vary: tuple[str, ...]
    solve: tuple[str, ...]
    chance: str | None
    jobs: int | None
    scheduler: str | None
    save: Path | None
    tell: int | None
    chart: Path | None
    output: str

    def __post_init__(self) -> None:
        if self.scheduler is not None and self.jobs:
            raise click.UsageError("give --jobs or --scheduler, not both")
        for flag in ("of", "tell", "save") if self.is_exact else ():
            if getattr(self, flag):
                mode = "--exact" if self.best is None else "--best"
                raise click.UsageError(
                    f"--{flag} needs sampled runs, and {mode} plays none; leave one of them out"
                )
        if self.chance is not None and not (self.solve or self.vary):
            raise click.UsageError(
                "--chance needs something to find: add --solve NAME, or --vary NAME=VALUES"
            )
        if self.solve and (self.tell or self.save):
            raise click.UsageError("--solve keeps no runs; to look at some, give its answer to --set instead")
        if self.tell and (self.seed is None or self.vary or self.chart or self.output != "text"):
            raise click.UsageError(
                "--tell needs --seed, and tells one run as text, with --set in place of --vary"
            )

    @property
    def is_exact(self) -> bool:
        return self.exact or self.best is not None

    @property
    def target(self) -> Target:
        return target_of("even" if self.chance is None else self.chance)

    def note_what_is_unused(self) -> None:
        if unused := self.of_sampling:
            print_notes([f"an exact answer plays no runs, so it has no use for {listed(unused, 'or')}"])

    @property
    def of_sampling(self) -> dict[str, str]:
        """The flags that were given, of those that only say how to play the runs."""
        source = click.get_current_context().get_parameter_source
        given = (
            name for name in ("runs", "seed", "jobs", "scheduler") if source(name) != ParameterSource.DEFAULT
        )
        return {f"--{name}": str(getattr(self, name)) for name in given}

    @property
    def sampled(self) -> list[str]:
        """The words that ask the same question of sampling."""
        flags = [
            *(("--set", one) for one in self.settings),
            *(("--vary", one) for one in self.vary),
            *([("--chance", self.chance)] if self.chance else ()),
            *self.of_sampling.items(),
            *([("--chart", str(self.chart))] if self.chart else ()),
            *([("--format", self.output)] if self.output != "text" else ()),
        ]
        rivalry = self.rivalry if self.compare or self.against else []
        return [*self.words, *rivalry, *(word for pair in flags for word in pair)]

    def baselines(self, scenario: Scenario) -> list[Engine]:
        """One for each fight, if there is a comparison."""
        if self.against or not self.compare:
            return [open_book(self.against)] * len(scenario.scenes) if self.against else []
        books = [scene.encounter.book.book for scene in scenario.scenes]
        for book in books:
            needs_a_game_under(
                book, "lay a house rule over it with -b, or name another book by --against BOOK"
            )
        return [Engine(without_house_rule(book, self.books)) for book in books]

    def workers(self) -> AbstractContextManager[Workers]:
        if self.scheduler is None:
            return Workers(self.jobs)
        from rulewright.simulate.cluster import on_cluster

        return on_cluster(self.scheduler)

    @property
    def words(self) -> list[str]:
        """Those that say who fights, and by which books."""
        flags = {
            "-b": self.books,
            "--side": self.sides,
            "--party": [self.party] if self.party else (),
            "--between": self.between,
        }
        return [
            *self.files,
            *(word for flag, values in flags.items() for value in values for word in (flag, value)),
        ]

    @property
    def rivalry(self) -> list[str]:
        return [word for book in self.against for word in ("--against", book)] or ["--compare"]
