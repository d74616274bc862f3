"""Asks "will this drop them?" of every attack in the bundled games, and checks each answer against sampling.

    python tools/bench_attacks.py                          everything
    python tools/bench_attacks.py d6-house --some 20       one game, and 20 of its questions of each kind
    python tools/bench_attacks.py ffg --only start --match "stormtrooper smuggler" --rolls 0 --list

At the *start* of a fight it asks `odds ATTACK actor=A target=B --of target.out` for each pair in the roster. Those that
the game bars are left out. In *mid*-fight it plays the bundled encounters from seeds, and asks what the prompt's `odds`
asks: of each attack that is suggested, one other that is on offer, and one reaction to each attack.

Each game has a process to itself, and each question is put to a book that remembers no earlier one. It fails if a
question is refused, has an error bound over 1e-6, or disagrees with sampling.
"""

import argparse
import gc
import json
import platform
import sys
from itertools import product
from math import inf, log
from pathlib import Path
from random import Random
from statistics import median

from bench_odds.measuring import in_fresh_process, peak_megabytes, timed

import rulewright
from rulewright import Encounter, Fight, RulewrightError

ATTACKS = {
    "fabletop": ["attack"],
    "bounty": ["attack"],
    "d20": ["strike", "cast_flames"],
    "gurps": ["attack", "unarmed_attack"],
    "gurps-house": ["attack", "unarmed_attack"],
    "d6": ["shoot", "strike", "punch"],
    "d6-house": ["shoot", "strike", "punch"],
    "ffg": ["combat_check"],
    "ffg-house": ["combat_check"],
}
ENCOUNTERS = Path(__file__).parent.parent / "rulebooks" / "encounters"
LARGEST_BOUND = 1e-6
FALSE_ALARM = 1e-8
"""The most often that a right answer is said to disagree with its sample."""
LONGEST_FIGHT = 150
KINDS = ("start", "mid")


def at_the_start(game, book, _):
    """Each question is a name, and a function that gives its book and a way to ask it."""
    fighters = book._engine.book.model.roster_of("fighter")
    for attack, actor, target in product(ATTACKS[game], fighters, fighters):

        def ask(attack=attack, inputs={"actor": actor, "target": target}, **how):  # noqa: B006
            return book.odds(attack, inputs, of="target.out", **how)

        yield f"{attack} {actor} {target}", lambda ask=ask: (book, ask)


def in_mid_fight(game, book, fights):
    family = game.removesuffix("-house")
    for path, seed in product(sorted(ENCOUNTERS.glob("*.yaml")), range(1, fights + 1)):
        text = path.read_text(encoding="utf-8")
        if not any(f"books: [{name}]" in text for name in (family, f"{family}-house")):
            continue
        try:
            fight = Encounter.loads(text, book).start(seed=seed)
        except RulewrightError:
            if f"books: [{game}]" in text:
                raise
            continue
        rng = Random(seed)
        for step in range(LONGEST_FIGHT):
            if not (question := fight.pending):
                break
            for answer, of in worth_asking(question, ATTACKS[game], rng):

                def resume(saved=fight.dumps(), answer=answer, of=of):  # noqa: B008
                    there = Fight.loads(saved)
                    return there.encounter.book, lambda **how: there.odds(answer, of=of, **how)

                yield f"{path.stem} seed={seed} step={step} {question.who}: {answer}", resume
            fight.answer(question.suggestion)


def worth_asking(question, attacks, rng):
    if question.kind == "reaction":
        return [(rng.choice(question.options).answer, f"{question.who}.out")]
    offered = [one.answer for one in question.options if one.maneuver in attacks and "target" in one.inputs]
    if question.kind != "action" or question.suggestion not in offered:
        return []
    return [(answer, "target.out") for answer in dict.fromkeys([question.suggestion, rng.choice(offered)])]


def disagrees(odds, sample):
    """By Chernoff's bound on a binomial's tail, which holds for any chance and any number of rolls."""
    low, high = odds.interval(True)
    seen = float(sample[True])
    chance = min(max(seen, low), high)

    def surprise(share, expected):
        return 0 if share == 0 else inf if expected <= 0 else share * log(share / expected)

    divergence = surprise(seen, chance) + surprise(1 - seen, 1 - chance)
    return sample.samples * divergence > log(2 / FALSE_ALARM)


def measure(prepare, rolls):
    """None if the game bars it."""
    book, ask = prepare()
    for remembering in ("planner", "branching_play"):
        vars(book._engine).pop(remembering, None)

    def attempt():
        try:
            return ask()
        except RulewrightError as error:
            return error

    odds, seconds = timed(attempt)
    if isinstance(odds, RulewrightError):
        if any(one.code == "illegal-move" for one in odds.diagnostics):
            return None
        return {"seconds": seconds, "bound": 0, "fault": f"refused: {str(odds).splitlines()[0]}"}
    found = {"seconds": seconds, "bound": odds.error_bound, "chance": float(odds[True]), "fault": ""}
    if odds.error_bound > LARGEST_BOUND:
        found["fault"] = f"its bound is {odds.error_bound:.1e}"
    elif rolls and disagrees(odds, sample := ask(sample=rolls, seed=1)):
        found["fault"] = f"{found['chance']:.4f}, but sampling gives {float(sample[True]):.4f}"
    return found


def sweep(game, options):
    book, rows = rulewright.load(game), {}
    gc.freeze()
    for kind, questions in zip(KINDS, (at_the_start, in_mid_fight), strict=True):
        if options.only not in (None, kind):
            continue
        chosen = [one for one in questions(game, book, options.fights) if options.match in one[0]]
        if options.some:
            Random(options.seed).shuffle(chosen)
        answers = rows[kind] = []
        for name, prepare in chosen:
            if not (found := measure(prepare, options.rolls)):
                continue
            answers.append(found | {"name": name})
            if options.list or found["fault"]:
                outcome = found["fault"] or f"{found['chance']:.6f}, within {found['bound']:.0e}"
                print(f"{game} {name}: {found['seconds']:.2f} s, {outcome}", file=sys.stderr)
            if len(answers) == options.some:
                break
    return {"rows": rows, "megabytes": peak_megabytes()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"of {', '.join(ATTACKS)}; by default all")
    parser.add_argument("--only", choices=KINDS)
    parser.add_argument("--match", default="", help="only the questions whose names hold this text")
    parser.add_argument("--some", type=int, help="only this many of each kind, picked at random")
    parser.add_argument("--seed", type=int, default=1, help="for --some")
    parser.add_argument("--fights", type=int, default=2, help="of each encounter")
    parser.add_argument("--rolls", type=int, default=1000, help="to check each answer with; 0 for none")
    parser.add_argument("--list", action="store_true", help="print each answer as it comes")
    parser.add_argument("--child", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.games) - set(ATTACKS):
        parser.error(f"there is no game called {', '.join(unknown)}")
    if options.child:
        return print(json.dumps(sweep(options.child, options)))
    print(f"Python {platform.python_version()}\n")
    print("| Game | When | Questions | Failed | Median | Slowest | Largest bound | Peak | The slowest |")
    print("| --- " * 9 + "|")
    failures = 0
    for game in options.games or ATTACKS:
        found = in_fresh_process(__file__, *sys.argv[1:], "--child", game)
        for kind, rows in found["rows"].items():
            if not rows:
                continue
            failed, slowest = (
                sum(bool(row["fault"]) for row in rows),
                max(rows, key=lambda row: row["seconds"]),
            )
            failures += failed
            times = f"{median(row['seconds'] for row in rows):.2f} s | {slowest['seconds']:.2f} s"
            rest = (
                f"{max(row['bound'] for row in rows):.0e} | {found['megabytes']:.0f} MB | {slowest['name']}"
            )
            print(f"| `{game}` | {kind} | {len(rows)} | {failed} | {times} | {rest} |", flush=True)
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
