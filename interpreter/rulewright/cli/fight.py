"""`rulewright fight`"""

from pathlib import Path

import click

from rulewright.base.storage import is_read_only
from rulewright.cli.encounters import encounter_options, open_encounter
from rulewright.cli.options import FILE, pairs
from rulewright.cli.prompt.commands import Prompt
from rulewright.cli.prompt.reading import converse
from rulewright.cli.scenarios import is_saved_fight, open_scenario
from rulewright.fight.live import LiveFight
from rulewright.study.simulating import fight_of, replay


@click.command("fight")
@encounter_options
@click.option(
    "--auto", multiple=True, metavar="SIDE", help="Leave a side to its policies; 'all' for every side."
)
@click.option("--real-dice", "--ask", is_flag=True, help="Prompt for each throw of real dice.")
@click.option(
    "--real-dice-for", multiple=True, metavar="SIDE", help="Prompt for this side's throws, and roll the rest."
)
@click.option("--seed", type=int, help="Repeat the dice of a fight that had this seed.")
@click.option(
    "--run", type=click.IntRange(min=1), metavar="N", help="Show this run of the simulation that had --seed."
)
@click.option("--save", type=FILE, help="Where to keep it; by default, TITLE.fight here.")
@click.option("--no-save", is_flag=True, help="Keep nothing.")
@click.option("--brief", is_flag=True, help="Leave out how everyone stands, until you type 'show'.")
@click.option("--trace", is_flag=True, help="Tell it by the books' own names, with every die.")
def command(
    file: str | None,
    books: tuple[str, ...],
    sides: tuple[str, ...],
    party: str | None,
    settings: tuple[str, ...],
    auto: tuple[str, ...],
    real_dice: bool,
    real_dice_for: tuple[str, ...],
    seed: int | None,
    run: int | None,
    save: Path | None,
    no_save: bool,
    brief: bool,
    trace: bool,
) -> None:
    """Run a fight at the table, or resume a saved one.

    Type 'help' at the prompt. Commands can also be piped in, one a line.

    \b
    Examples:
      rulewright fight -b d6-house --side red=smuggler --side blue=2*smuggler --auto blue
      rulewright fight docking-bay --real-dice-for crew
      rulewright fight docking-bay --party crew=spacers.yaml
      rulewright fight docking-bay.fight
    """
    if save and no_save:
        raise click.UsageError("give --save or --no-save, not both")
    throwers = real_dice or _sides(real_dice_for)
    if run and (seed is None or auto or throwers):
        raise click.UsageError(
            "--run needs the simulation's --seed, and plays every side itself, with its own dice"
        )
    is_saved = file is not None and is_saved_fight(file)
    if file and is_saved and not run:
        if books or sides or settings or party or seed is not None:
            raise click.UsageError("a saved fight goes on with its own books, sides, party and seed")
        # A copy is not tied to the file, which is then left as it is.
        fight = LiveFight.load(file, keep_saving=not (save or no_save))
        prompt = Prompt(fight, brief=brief, trace=trace, path=None if save or no_save else Path(file))
        if save:
            prompt.keep_in(save)
        if auto or throwers:
            fight.control(auto=_sides(auto) if auto else None, real_dice=throwers or None)
        if prompt.path and is_read_only(prompt.path):
            click.echo("This file is read-only. To play on, type 'save FILE', which makes a copy.", err=True)
        prompt.resumed()
    else:
        if file and is_saved and run:
            scenario = open_scenario([file], books, sides, party).changed(pairs(settings, "--set"))
            fight = fight_of(scenario, seed or 0, run)
        elif run:
            fight = replay(open_encounter(file, books, sides, settings, party), seed or 0, run)
        else:
            encounter = open_encounter(file, books, sides, settings, party)
            fight = LiveFight.start(encounter, seed, _sides(auto), throwers)
        prompt = Prompt(fight, brief=brief, trace=trace, path=None)
        if save or not (no_save or run):
            prompt.keep_in(save)
        prompt.begun()
    if not converse(prompt):
        click.get_current_context().exit(2)


def _sides(auto: tuple[str, ...]) -> list[str]:
    return [name.strip() for typed in auto for name in typed.split(",")]
