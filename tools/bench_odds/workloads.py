"""Each workload's questions. They all have the same answer, and the slowest is the one that counts."""

from pathlib import Path

BOOK = Path(__file__).with_name("spellings.yaml")

_SHOT = {"skill": "7D+1", "dodge": "5D", "weapon": "5D", "strength": "3D+2"}


def _symbols():
    return [
        ("symbols", {"dice": "3y2g2b2r2p2k"}),
        ("opposed_symbols", {"good": "3y + 2g + 2b", "bad": "2r + 2p + 2k"}),
        ("skill_check(5, 3, boosts=2, level=4, upgrades=2, setbacks=2)", {}),
    ]


def _shot():
    return [(rule, _SHOT) for rule in ("shot", "shot_by_ifs", "shot_by_helpers")]


def _sum(count):
    return [(f"{count}d6", {}), ("total", {"dice": f"{count}D"}), (f"two_handfuls({count // 2})", {})]


def _best(count, keep):
    return [
        (f"{count}d10kh{keep}", {}),
        ("best_of", {"dice": count, "keep": keep}),
        (f"without_worst({count}, {count - keep})", {}),
    ]


def _duel():
    return [(f"{rule}(30, 30)", {}) for rule in ("duel", "duel_by_rounds", "duel_by_turns")]


def _battle(armies):
    return [(f"{rule}({armies}, {armies})", {}) for rule in ("battle", "battle_in_one", "battle_by_clashes")]


WORKLOADS = {
    "symbols": _symbols(),
    "shot": _shot(),
    "100d6": _sum(100),
    "20d10kh5": _best(20, 5),
    "100d10kh10": _best(100, 10),
    "duel": _duel(),
    "battle-5": _battle(5),
    "battle-30": _battle(30),
    "1000d6": _sum(1000),
}
