"""Times a whole attack of a bundled game, and a table of a hundred of them against the same odds asked apart.

python tools/bench_odds/reuse.py
"""

from itertools import product

from measuring import peak_megabytes, timed

import rulewright
from rulewright.api.book import engine_of
from rulewright.ask.engine import Engine

FIXED = {"difficulty": 15, "strength": "3D"}
VARIED = {"skill": [f"{n}D" for n in range(3, 13)], "damage": [f"{n}D" for n in range(1, 11)]}


def main():
    checked = engine_of(rulewright.load("d6-house")).book
    rulewright.load().odds("1d6")

    def alone(skill, damage, of):
        """A new engine remembers no odds."""
        book = rulewright.Book(Engine(checked))
        return timed(lambda: book.odds("attack", {"skill": skill, "damage": damage, **FIXED}, of=of))

    for of in (None, "injury"):
        seconds = min(alone("12D", "10D", of)[1] for _ in range(5))
        print(f"12D with 10D of damage, {of or 'every field'}: {seconds * 1000:.0f} ms")
    book = rulewright.Book(Engine(checked))
    table, together = timed(lambda: rulewright.vary(book, "attack", VARIED, FIXED, of="injury"))
    apart = 0
    for cell in product(*VARIED.values()):
        odds, seconds = alone(*cell, "injury")
        apart += seconds
        if dict(odds) != dict(table[cell]):
            raise SystemExit(f"the answers for {cell} differ")
    print(f"10 by 10 table: {together:.2f} s; its cells apart: {apart:.2f} s; ratio {apart / together:.1f}x")
    print(f"Peak memory: {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
