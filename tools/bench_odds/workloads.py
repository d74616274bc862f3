"""Each workload's questions. They all have the same answer, and the slowest is the one that counts."""

from pathlib import Path

BOOK = Path(__file__).with_name("spellings.yaml")

_SIDES = {"good": "3y + 2g + 2b", "bad": "2r + 2p + 2k"}
_SHOT = {"skill": "7D+1", "dodge": "5D", "weapon": "5D", "strength": "3D+2"}
_BATTLES = ("battle", "battle_in_one", "battle_by_clashes", "battle_by_pairs", "battle_by_skirmishes")


def _sum(count):
    return [
        (f"{count}d6", {}),
        ("total", {"dice": f"{count}D"}),
        (f"two_handfuls({count // 2})", {}),
        ("one_at_a_time", {"dice": count}),
        ("with_a_bonus", {"dice": count}),
    ]


def _best(count, keep):
    return [
        (f"{count}d10kh{keep}", {}),
        ("best_of", {"dice": count, "keep": keep}),
        (f"without_worst({count}, {count - keep})", {}),
        ("best_first", {"dice": f"{count}d10", "keep": keep}),
        (f"{count}d10dl{count - keep}", {}),
    ]


def _battle(armies):
    return [(f"{rule}({armies}, {armies})", {}) for rule in _BATTLES]


WORKLOADS = {
    "symbols": [
        ("symbols", {"dice": "3y2g2b2r2p2k"}),
        ("opposed_symbols", _SIDES),
        ("skill_check(5, 3, boosts=2, level=4, upgrades=2, setbacks=2)", {}),
        ("read_by_helpers", _SIDES),
        ("cancelled", {"dice": "yyyggbbrrppkk"}),
    ],
    "shot": [
        ("shot", _SHOT),
        ("shot_by_ifs", _SHOT),
        ("shot_by_helpers", _SHOT),
        ("shot_in_one", {}),
        ("shot_by_parts", _SHOT),
    ],
    "100d6": _sum(100),
    "20d10kh5": _best(20, 5),
    "100d10kh10": _best(100, 10),
    "duel": [
        ("duel(30, 30)", {}),
        ("duel_by_rounds(30, 30)", {}),
        ("duel_by_turns(30, 30)", {}),
        ("duel_of_sheets", {}),
        ("duel_by_wounds", {"health": 30}),
    ],
    "battle-5": _battle(5),
    "battle-30": _battle(30),
    "1000d6": _sum(1000),
}
