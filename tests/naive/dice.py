"""Throws dice one face at a time, and goes through every sequence of faces."""

import heapq
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from naive.values import FLAT, Failed, Rolled

FAILED = "the roll fails"


class Dice:
    """The dice of one book."""

    def __init__(self, declared):
        self.named = {}
        for name, die in declared.items():
            faces = [face if isinstance(face, list) else int(face) for face in die["faces"].items]
            self.named[name] = faces, [int(face) for face in die["explode"].items] if "explode" in die else []
        ordinary = (name for name, die in self.named.items() if die == ([1, 2, 3, 4, 5, 6], []))
        self.d6 = next(ordinary, "d6")

    def plain(self, name):
        return self.d6 if name == "d6" else name

    def die(self, kind):
        """Its faces, and those that explode."""
        if kind in self.named:
            return self.named[kind]
        if kind == "dF":
            return [-1, 0, 1], []
        sides = int(kind.strip("d!"))
        return list(range(1, sides + 1)), [sides] if kind.endswith("!") else []

    def in_order(self, pool):
        plain = [kind for kind in pool if kind != FLAT and kind not in self.named]
        plain.sort(key=lambda kind: (len(self.die(kind)[0]), kind == "dF", kind))
        return [*(kind for kind in self.named if kind in pool), *plain]

    def throw(self, pool, hand):
        rolled = Rolled([], pool[FLAT], {})
        for kind in self.in_order(pool):
            faces, exploding = self.die(kind)
            for _ in range(int(pool[kind])):
                chain = [hand(faces)]
                while chain[-1] in exploding:
                    chain.append(hand(faces))
                if isinstance(chain[0], list):
                    rolled += Rolled([], 0, {name: chain[0].count(name) for face in faces for name in face})
                else:
                    rolled.faces.append(sum(chain))
        return rolled

    def notation(self, pool):
        terms = [f"{pool[kind]}{kind}" for kind in self.in_order(pool)]
        spaced = len(terms) > 1
        text = "+".join(terms + [str(pool[FLAT])] * (FLAT in pool or not terms)).replace("+-", "-")
        return text[0] + text[1:].replace("+", " + ").replace("-", " - ") if spaced else text


class Throw(NamedTuple):
    sides: int
    position: int
    face: int
    """As a caller gives it: a symbol die's by position from 1."""


class Hand:
    """Takes each face from `pick(sides)`, and remembers them."""

    def __init__(self, pick):
        self._pick = pick
        self.throws = []

    def __call__(self, faces):
        position = self._pick(len(faces))
        face = faces[position]
        self.throws.append(Throw(len(faces), position, position + 1 if isinstance(face, list) else face))
        return face


def outcome(work, hand):
    try:
        return work(hand)
    except Failed:
        return FAILED


def enumerate_faces(work, most):
    """The chance of each outcome over at most `most` sequences, likeliest first, and the chance of the rest."""
    chances = Counter()
    waiting = [(1, ())]
    for _ in range(most):
        if not waiting:
            break
        _, start = heapq.heappop(waiting)
        given = iter(start)
        hand = Hand(lambda sides, given=given: next(given, 0))
        result = outcome(work, hand)
        ways, path = 1, ()
        for throw in hand.throws:
            ways *= throw.sides
            for other in range(1, throw.sides) if len(path) >= len(start) else ():
                heapq.heappush(waiting, (ways, (*path, other)))
            path += (throw.position,)
        chances[result] += Fraction(1, ways)
    return chances, 1 - sum(chances.values())
