"""`rulewright simulate`"""

from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from rulewright.cli import runs, solving, terminal
from rulewright.cli.encounters import fighter_options
from rulewright.cli.options import pairs
from rulewright.cli.reports import in_a_folder, print_report, report_options
from rulewright.cli.scenarios import open_scenario
from rulewright.cli.simulate_options import Typed
from rulewright.report.simulation.spreadsheet import simulation_csv
from rulewright.report.simulation.tables import simulation_report
from rulewright.simulate.watching import WorkersLost
from rulewright.study.balancing import BalanceStudy
from rulewright.study.scenarios import Scenario
from rulewright.study.solving.endings import Goal, goal_of

_INTERRUPTED = 130


@click.command("simulate")
@click.argument("files", nargs=-1, metavar="[ENCOUNTER]...")
@fighter_options
@click.option(
    "--between", multiple=True, metavar="MANEUVER", help="In a day: the party makes it between fights."
)
@click.option(
    "--runs",
    type=click.IntRange(min=1),
    default=1000,
    metavar="N",
    help="Fights to play (1000). With --solve, the most for the whole search (10000).",
)
@click.option("--seed", type=int, help="Repeat the simulation that had this seed.")
@click.option("--of", multiple=True, metavar="FORMULA", help="Also count a formula over the final state.")
@click.option("--exact", is_flag=True, help="Work the chances out, in place of sampling. For small fights.")
@click.option(
    "--best", metavar="SIDE", help="Work out this side's best play, beside the policies'. It is exact."
)
@click.option("--compare", is_flag=True, help="Compare the last book with all that lies under it.")
@click.option("--against", multiple=True, metavar="BOOK", help="Compare with this instead. Several stack.")
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME=VALUES",
    help="A table over one or two constants, fields (Guard.armor=0..3) or head counts (Guard=1..6).",
)
@click.option(
    "--solve",
    multiple=True,
    metavar="NAME[=VALUES]",
    help="Find the head count, field or constant that makes it even, or comes nearest to --chance.",
)
@click.option("--chance", metavar="[SIDE=]65%", help="The chance of a win to aim at, with --solve or --vary.")
@click.option(
    "--jobs",
    "-j",
    type=click.IntRange(min=1),
    metavar="N",
    help="Processes to use. By default, every core once work drags.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster that has this scheduler.")
@click.option(
    "--save",
    type=click.Path(file_okay=False, path_type=Path),
    callback=in_a_folder,
    metavar="FOLDER",
    help="Keep the runs worth a look, as saved fights.",
)
@click.option(
    "--tell",
    type=click.IntRange(min=1),
    metavar="N",
    help="With --seed: tell this run, in place of the report.",
)
@report_options
def command(**options: Any) -> None:
    """Play an encounter many times, with everyone following the books' policies.

    A saved fight is played on from where it stands, and is left as it is. Several encounters,
    with --party, are a day: the party takes its wounds from each fight into the next.

    Ctrl-C, or the loss of the workers, gives the results so far. To see why a run went as it
    did, give 'fight' the same encounter with --seed and --run.

    \b
    Examples:
      rulewright simulate cargo-bay
      rulewright simulate -b d20 --side heroes=warrior,priest --side monsters=3*goblin --vary goblin=1..8
      rulewright simulate docking-bay --solve Trooper --chance crew=75%
      rulewright simulate ambush.yaml -b thursday.yaml --compare --runs 5000
      rulewright simulate ambush.fight
      rulewright simulate -b d20 --side heroes=warrior --side monsters=goblin --exact
      rulewright simulate duel.yaml -b new-maneuver.yaml --best heroes --compare
      rulewright simulate gate.yaml crypt.yaml --party heroes=company.yaml --between short_rest
    """
    typed = Typed(**options)
    scenario = open_scenario(typed.files, typed.books, typed.sides, typed.party, typed.between)
    settings = pairs(typed.settings, "--set")
    if typed.solve:
        _solve(typed, scenario)
        return
    # A typo should not waste the fights.
    goal = None if typed.chance is None else goal_of(scenario, typed.target, best=typed.best)
    if typed.is_exact:
        _work_out(typed, scenario, goal)
        return
    study = BalanceStudy(
        scenario,
        typed.runs,
        typed.seed,
        typed.of,
        against=typed.baselines(scenario),
        settings=settings,
        varied=pairs(typed.vary, "--vary"),
    )
    if typed.tell:
        stops = study.plan().replay(typed.tell)
        click.echo("\n".join(runs.told(stops)), nl=False)
        if typed.save:
            runs.keep(stops, typed.save, f"run {typed.tell}", numbered=len(scenario.scenes) > 1)
        return
    lost = _play(study, typed)
    if (balance := study.balance()) is None:
        raise lost or KeyboardInterrupt

    def as_json() -> dict[str, Any]:
        return study.to_json(balance) | ({"failure": str(lost)} if lost else {})

    nearest = None
    if goal:
        from rulewright.study.solving.fights import nearest_simulated

        nearest = nearest_simulated(scenario, balance, typed.target)
    report, as_csv = (
        partial(simulation_report, balance, is_aimed=bool(nearest)),
        partial(simulation_csv, balance),
    )
    print_report(report, as_json, as_csv, balance.caveats(), typed.output, typed.chart, nearest)
    for line in (
        runs.pointers(study, balance, typed.words, settings, typed.rivalry) if typed.output == "text" else ()
    ):
        click.echo(line)
    if typed.save:
        runs.keep_the_telling(study, balance, typed.save)
    if lost:
        raise lost
    if not balance.is_whole:
        click.get_current_context().exit(_INTERRUPTED)


def _work_out(typed: Typed, scenario: Scenario, goal: Goal | None) -> None:
    from rulewright.cli import exact
    from rulewright.study.exact.balancing import ExactStudy

    settings, varied = pairs(typed.settings, "--set"), pairs(typed.vary, "--vary")
    study = ExactStudy(
        scenario, typed.best, against=typed.baselines(scenario), settings=settings, varied=varied
    )
    typed.note_what_is_unused()
    if not exact.answer(study, typed.output, typed.chart, typed.sampled, goal):
        click.get_current_context().exit(_INTERRUPTED)


def _solve(typed: Typed, scenario: Scenario) -> None:
    from rulewright.study.solving.fights import BUDGET, FightSolver

    solver = FightSolver(
        scenario,
        *solving.name_and_values_in(typed.solve),
        typed.target,
        typed.of,
        typed.best,
        against=typed.baselines(scenario),
        settings=pairs(typed.settings, "--set"),
        varied=pairs(typed.vary, "--vary"),
    )
    lost = None
    try:
        if typed.is_exact:
            typed.note_what_is_unused()
            solving.search(solver.exactly())
        else:
            with typed.workers() as workers:
                budget = typed.runs if "--runs" in typed.of_sampling else BUDGET
                solving.search(solver.by_playing(workers, budget, typed.seed))
    except KeyboardInterrupt:
        pass
    except WorkersLost as error:
        lost = error
    solving.print_solved(solver.solved(), typed.output, typed.chart, lost)


def _play(study: BalanceStudy, typed: Typed) -> WorkersLost | None:
    """Until the end, Ctrl-C, or the loss of the workers, which is to be told after the results so far."""
    try:
        with (
            suppress(KeyboardInterrupt),
            typed.workers() as workers,
            terminal.showing_progress() as status,
            closing(study.work(workers)) as work,
        ):
            for done in work:
                status.fights(done, study.cells * study.runs, "days" if typed.files[1:] else "fights")
    except WorkersLost as lost:
        return lost
    return None
