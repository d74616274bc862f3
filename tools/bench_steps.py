"""Times a step of a fight in round 2 and in round 40, with 20 fighters, and weighs what the fight holds.

    python tools/bench_steps.py

One side is answered as suggested, and the other follows its policies. Nobody can fall, so both rounds are as busy.
The two rounds are timed by turns, each over all its questions, and the least CPU time of seven tries is kept.
It fails if a step in round 40 costs more than twice as much.
"""

import gc
import platform
import sys
import tracemalloc
from time import process_time

import rulewright
from rulewright import Fight

EARLY, LATE, TRIES = 2, 40, 7
SIDES = {"red": "10*warrior(max_hp=9999)", "blue": "10*goblin(max_hp=9999)"}


def play_to(fight, round):
    while fight.value("fight.round") < round:
        fight.answer(fight.pending.suggestion)


def timed(stored, round):
    """The mean seconds of an answer, an undo and a bot's message, through one round."""
    fight, answers = Fight.loads(stored), []
    while fight.value("fight.round") == round:
        answers.append(fight.pending.suggestion)
        fight.answer(answers[-1])
    fight = Fight.loads(stored)

    def message(answer):
        nonlocal stored
        loaded = Fight.loads(stored)
        loaded.answer(answer)
        stored = loaded.dumps()

    return [mean_seconds(step, answers) for step in (fight.answer, lambda _: fight.undo(), message)]


def mean_seconds(step, answers):
    gc.collect()  # Or this would pay for the garbage of what was timed before.
    start = process_time()
    for answer in answers:
        step(answer)
    return (process_time() - start) / len(answers)


def held():
    gc.collect()
    return tracemalloc.get_traced_memory()[0] / 1000


def main():
    encounter = rulewright.Encounter.of(rulewright.load("d20"), SIDES)
    fight, stored, memory = encounter.start(seed=1, auto=["blue"]), {}, {}
    tracemalloc.start()
    for round in (EARLY, LATE):
        play_to(fight, round)
        memory[round] = held(), len(fight.events)
        stored[round] = fight.dumps()
    # A loaded fight tells its log only when asked, so this is all that it holds besides.
    bare = {}
    for round, text in stored.items():
        Fight.loads(text)
        before, loaded = held(), Fight.loads(text)
        bare[round] = held() - before
        del loaded
    tracemalloc.stop()
    tries = [[timed(text, round) for round, text in stored.items()] for _ in range(TRIES)]
    print(
        f"Python {platform.python_version()}\n\n| | Round {EARLY} | Round {LATE} | Ratio |\n| --- | --- | --- | --- |"
    )
    ratios = []
    for at, step in enumerate(["An answer", "An undo", "`loads`, `answer`, `dumps`"]):
        early, late = (min(one[side][at] for one in tries) * 1000 for side in (0, 1))
        ratios.append(late / early)
        print(f"| {step} | {early:.1f} ms | {late:.1f} ms | {late / early:.2f}x |")
    sizes = {round: len(text) / 1000 for round, text in stored.items()}
    for label, figures in (("The save", sizes), ("A loaded fight, before its log is read", bare)):
        print(
            f"| {label} | {figures[EARLY]:.0f} kB | {figures[LATE]:.0f} kB | {figures[LATE] / figures[EARLY]:.2f}x |"
        )
    kilobytes, events = (late - early for early, late in zip(memory[EARLY], memory[LATE], strict=True))
    print(
        f"\nPlayed in one process, it grew by {kilobytes:,.0f} kB over {events:,} events: {kilobytes / events:.1f} kB each."
    )
    sys.exit(max(ratios) > 2)


if __name__ == "__main__":
    main()
