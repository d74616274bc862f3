"""What a position is for, besides saves: merging equal ones, taking back, and playing on from one."""

import pickle
from collections import Counter
from copy import deepcopy
from random import Random

from fight import arena
from rulewright.fight.replaying import checkpoint_of, replayed
from rulewright.play.position import position_of, restore
from rulewright.play.quick.runner import QuickBook, QuickLineup, QuickRunner
from rulewright.play.runner import Lineup, Runner

folder, duel, fight = arena.folder, arena.duel, arena.fight


def position(fight):
    return checkpoint_of(fight._live.setup, fight._live.history.last).position


def after(duel, *answers):
    fight = duel.start(real_dice=True)
    for answer in answers:
        fight.answer(answer)
    return fight


def test_it_is_plain_data_in_the_middle_of_a_reaction(duel):
    fight = after(duel, "shoot Bo", [15], [2])
    assert fight.pending.kind == "reaction"
    here = position(fight)
    assert {here, deepcopy(here), pickle.loads(pickle.dumps(here))} == {here}


def test_two_ways_to_one_state_give_one_position(duel):
    missed, missed_by_more, hit = (
        after(duel, "shoot Bo", *faces) for faces in ([[2]], [[1]], [[15], [2], "pass"])
    )
    assert len({position(missed), position(missed_by_more)}) == 1
    assert position(hit) != position(missed)


def test_an_effect_is_taken_back_in_the_same_things(fight):
    runner = replayed(fight._live.setup, fight._live.history.last)
    bo, (before, things) = runner.cast["Bo"], position_of(runner)
    bo[runner.compiled.fields["fighter"]["health"]] = 1
    assert position_of(runner)[0] != before
    restore(runner, before, things)
    assert runner.cast["Bo"] is bo
    assert runner.field(bo, "health") == 4
    assert position_of(runner)[0] == before


def test_a_simulation_plays_on_from_it_as_the_plain_runner_does(duel):
    fight = after(duel, "shoot Bo", [15], [2])
    encounter, winners = fight._live.encounter, Counter()
    quick = QuickLineup(QuickBook(encounter.engine.book.program), encounter.lowered)
    plain = Lineup(encounter.engine.fast_play, encounter.lowered)
    for seed in range(30):
        runners = QuickRunner(quick, Random(seed)), Runner(plain, Random(seed))
        for runner in runners:
            restore(runner, position(fight))
            runner.play(resume=True)
        assert position_of(runners[0])[0] == position_of(runners[1])[0]
        winners[tuple(runners[0].standing())] += 1
    assert len(winners) > 1, "the dice should matter"
