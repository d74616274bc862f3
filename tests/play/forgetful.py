"""Plays a fight as it is, and again while forgetting at every mark and every question."""

from collections import Counter
from random import Random

from rulewright.base.errors import Fault
from rulewright.play.compiled import CompiledBook
from rulewright.play.exact.forgetting import Forgetting
from rulewright.play.exact.graph import Decided
from rulewright.play.frames import Performing, Suspended
from rulewright.play.position import position_of, restore
from rulewright.play.resuming import stages_of
from rulewright.play.runner import Lineup, Runner


class Player(Runner):
    """With `whims`, half of its answers are any that are legal."""

    def __init__(self, lineup, seed, whims):
        super().__init__(lineup, Random(seed))
        self.whims = Random(f"whims {seed}") if whims else None
        self.stops = self.has_stopped = False
        self.picks = []

    def between(self):
        self.has_stopped = self.stops and not self.has_stopped
        if self.has_stopped:
            raise Suspended

    def decide(self, offering):
        self.between()
        pick = self.by_policy(offering)
        if self.whims and self.whims.random() < 0.5:
            legal = [(move, one) for move in offering.moves for one in self.legal(offering, move)]
            pick = self.whims.choice([None, *legal])
        self.picks.append((offering.actor.name, pick and pick[0].name))
        return pick

    def choose(self, options, default, chooser, node):
        return self.whims.choice([*options, default]) if self.whims else default


class Forgetful:
    def __init__(self, encounter, deciding=False, rounds=None):
        self.engine = engine = encounter._checked.engine
        lowered = encounter._checked.lowered
        self.lowered = lowered._replace(rounds=rounds or lowered.rounds)
        self.compiled = CompiledBook(engine.fast, engine.fast, suspends=True)
        self.compiled.aftermath = None
        self.lineup, self.deciding = Lineup(self.compiled, self.lowered), deciding
        self.forgetting = Forgetting(self.compiled, self.lowered, deciding)

    def play(self, seed, forgetting=None, seen=None, start=None):
        """Gives all that must not hang on forgetting. `seen` is called with each position."""
        runner = Player(self.lineup, seed, self.deciding)
        runner.stops, resume = bool(forgetting or seen), bool(start)
        if start:
            self._stand(runner, start)
        else:
            runner.set_up()
        while True:
            try:
                runner.play(resume=resume)
                return runner.victors, runner.rounds_left, runner.picks, runner.rng.random()
            except Fault as fault:
                return fault.code, runner.picks
            except Suspended as stop:
                if forgetting:
                    forgetting.apply(runner, stop.frames)
                position, resume = position_of(runner, stop.frames)[0], True
                if seen:
                    seen(position)
                self._stand(runner, position)

    def _stand(self, runner, position):
        runner.abandon()
        restore(runner, position)
        # A question, or the head of a loop, is come to again.
        runner.has_stopped = self.stage_of(position)[0] != "mark"

    def stage_of(self, position):
        if not isinstance(frame := position.frames[0], Performing):
            return "question", ""
        return stages_of(self.compiled, self.compiled.by_id[frame.maneuver].maneuver)[frame.stage - 1]

    def check(self, seeds):
        for seed in seeds:
            assert self.play(seed, self.forgetting) == self.play(seed), f"seed {seed}"

    def check_from_midway(self, seed):
        positions = []
        self.play(seed, seen=positions.append)
        start = Random(seed).choice(positions)
        forgetting = Forgetting(self.compiled, self.lowered, self.deciding, start)
        assert self.play(seed, forgetting, start=start) == self.play(seed, start=start), f"seed {seed}"


def ends_within(graph, rounds):
    """The chance of each end in each round, and the number of positions on the way."""
    ends, steps, now = Counter(), {}, {(0, 0): 1.0}
    while now:
        later = Counter()
        for (position, begun), chance in now.items():
            step = steps.get(position) or steps.setdefault(position, graph.step(position))
            if isinstance(step, Decided):
                ends[step.victors, begun] += chance
                continue
            for way in (way for way in step.ways if begun + way.rounds <= rounds):
                later[way.to, begun + way.rounds] += chance * way.chance
        now = later
    return ends, len(steps)
