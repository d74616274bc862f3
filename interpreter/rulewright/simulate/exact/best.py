"""How one side can best play a fight."""

from collections import defaultdict

from rulewright.base.limits import Limits
from rulewright.play.exact.graph import Graph
from rulewright.simulate.exact import probing
from rulewright.simulate.exact.chain import START, Chain
from rulewright.simulate.exact.layout import Layout
from rulewright.simulate.exact.planning import Advised, Prospects
from rulewright.simulate.exact.playing import ANY_TIME, POLICIES, Plan, Playing
from rulewright.simulate.exact.results import BestPlay, Shortfall
from rulewright.simulate.exact.situations import situations_of, uses_of
from rulewright.simulate.exact.solving import NEGLIGIBLE, raise_faults, to_add_up, under_policies, unreported
from rulewright.simulate.tally import UNFINISHED, win

_CLOSE_ENOUGH = 1e-8
_FIRST_HELPING = 500_000
_FINEST = 1e-13
_ROUNDING_A_ROUND = 1e-14


class BestFight:
    """It keeps what it has found, so that it can be stopped at any moment and still answer."""

    def __init__(
        self,
        graph: Graph,
        side: str,
        limits: Limits,
        rounds_left: int,
        first_round: int = 0,
    ) -> None:
        """The graph's decisions are those of `side`. The rest is as for `ExactFight`."""
        self._chain = Chain(graph, limits, max(rounds_left, 0), 2 * limits.exact_work)
        self._side, self._first_round = side, first_round
        self._lower: list[float] = []
        self._found: BestPlay | None = None

    def work(self) -> None:
        """Reports progress. Raises `Fault` if the book fails."""
        chain = self._chain
        usual, shortfall = under_policies(chain, chain.most_work // 2)
        chain.task = f"looking for the best play of {self._side}"
        # The rest is kept for adding up.
        until = chain.most_work * 7 // 8
        is_worth_searching = shortfall not in ("hopeless", "memory")
        if is_worth_searching:
            self._search(until)
        self._found = found = self._concluded(shortfall, usual.error_bound)
        gap = found.at_most - found.best.endings.get(win(self._side), 0.0)
        if is_worth_searching and gap > _CLOSE_ENOUGH and chain.spent < until and chain.unfollowed:
            before = chain.followed
            probing.everything(chain).run(until, NEGLIGIBLE**2)
            self._raise_faults()
            if chain.followed > before:
                self._found = self._concluded(shortfall, usual.error_bound)

    @property
    def spent(self) -> float:
        """The share that has been done, of the most work allowed."""
        return min(self._chain.spent / max(self._chain.most_work, 1), 1.0)

    def best_play(self) -> BestPlay:
        """At any time. It reports no progress."""
        if self._found:
            return self._found
        with unreported(self._chain):
            return self._concluded("stopped", 1.0)

    def _wins(self) -> set[int]:
        return {node for node, ending in self._chain.endings.items() if ending == win(self._side)}

    def _search(self, until: int) -> None:
        """Finds the best play in what is known, follows more where it could be bettered, and so on."""
        chain, began, gap = self._chain, self._chain.spent, 1.0
        while chain.unfollowed and chain.spent < until and not chain.is_full:
            before, followed, layout = chain.spent, chain.followed, Layout(chain)
            tolerance = gap * 1e-5
            prospects = Prospects(layout, self._wins(), self._lower, tolerance, to_add_up(chain, 32))
            upper = prospects.upper()
            if (gap := upper[START] - self._lower[START]) <= NEGLIGIBLE:
                return
            playing = Playing(layout, Plan(prospects.choices), to_add_up(chain, 64), tolerance)
            helping = max(_FIRST_HELPING, (before - began) // 2, 3 * (chain.spent - before))
            if chain.spent + 2 * helping > until:
                helping = until - chain.spent
            end = chain.spent + helping
            # Where the ceiling has hardly come down, it is unlikely to.
            for_proof = helping // (8 if upper[START] > 0.99 else 2)
            probing.rivals(chain, prospects, playing).run(end - for_proof, NEGLIGIBLE)
            is_spent = probing.long_shots(chain, self._lower, upper).run(end, NEGLIGIBLE**2)
            self._raise_faults()
            if is_spent and chain.followed == followed:
                return

    def _raise_faults(self) -> None:
        """For those that the policies do not come to, with the play that is likeliest to."""
        chain = self._chain
        if not chain.faults:
            return
        layout = Layout(chain)
        choices = Prospects(layout, chain.faults, [], _FINEST, to_add_up(chain, 16)).choices
        playing = Playing(layout, Plan(choices), to_add_up(chain, 16))
        taken: dict[str, float] = defaultdict(float)
        for node, times in playing.visits[ANY_TIME].items():
            if node in choices:
                leads_there = chain.ways[node][0][choices[node]] in chain.faults
                taken[chain.menus[node].options[choices[node]][1]] += times + 1e6 * leads_there
        how = f"if {self._side} chooses '{max(taken, key=taken.__getitem__)}' at times, " if taken else ""
        raise_faults(chain, playing, how)

    def _concluded(self, shortfall: Shortfall, unsettled: float) -> BestPlay:
        """`unsettled` is the bound under the policies, than which there is no use in being far finer."""
        chain, aim, part = self._chain, win(self._side), 64 if shortfall == "stopped" else 12
        layout = Layout(chain)
        tolerance = max(_FINEST, min(unsettled * 1e-4, 1e-6))
        prospects = Prospects(layout, self._wins(), self._lower, tolerance, to_add_up(chain, part))
        advised, best, usual = self._plays(layout, prospects, part)
        rounding = _ROUNDING_A_ROUND * (max(best.rounds, default=0) + 100)
        at_most = min(1.0, max(advised.at_most, best.chance(aim)) + rounding)
        is_open = at_most - best.chance(aim) > 1e-6
        reason = shortfall if shortfall in ("stopped", "hopeless") else "memory" if chain.is_full else "work"
        settled = best.settled(self._first_round, reason)
        return BestPlay(
            self._side,
            settled._replace(shortfall=reason) if is_open else settled,
            at_most,
            usual.settled(self._first_round, shortfall),
            situations_of(chain, advised, best, usual, best.chance(aim) - usual.chance(aim)),
            uses_of(chain, prospects, advised.plan, best, usual),
        )

    def _plays(self, layout: Layout, prospects: Prospects, part: int) -> tuple[Advised, Playing, Playing]:
        """The best plan, what comes of it, and what comes of the policies. Each pass gets that part of the limit."""
        chain, aim = self._chain, win(self._side)
        advised = prospects.advised()
        best = Playing(layout, advised.plan, to_add_up(chain, part))
        gap = advised.at_most - best.chance(aim)
        # What lies beyond the limit is never followed, and may be all that keeps the ceiling up.
        is_cheap = 50 * len(layout.order) * chain.rounds_left < chain.most_work // part
        is_timed = gap > NEGLIGIBLE and (
            best.chance(UNFINISHED) > max(NEGLIGIBLE, gap / 100) or (is_cheap and gap > _CLOSE_ENOUGH)
        )
        usual = Playing(layout, POLICIES, to_add_up(chain, part), timed=is_timed * (chain.rounds_left + 1))
        if is_timed:
            hurrying = prospects.timed(advised, usual.visits, to_add_up(chain, part))
            other = Playing(layout, hurrying.plan, to_add_up(chain, part))
            advised = advised._replace(at_most=hurrying.at_most)
            is_pressed = max(one.chance(UNFINISHED) for one in (best, other, usual)) > 1e-6
            if other.chance(aim) > best.chance(aim) + (-NEGLIGIBLE if is_pressed else gap / 100):
                advised, best = hurrying, other
        if best.chance(aim) <= usual.chance(aim):
            return Advised(POLICIES, advised.at_most, {}), usual, usual
        return advised, best, usual
