"""Where the dice of a question come from."""

from collections.abc import Sequence
from random import Random, SystemRandom

from rulewright.base.errors import InputError
from rulewright.roll.sources import (
    Ask,
    AskedDice,
    ListedDice,
    RandomDice,
    Source,
    check_generator,
    faces_given,
)

Sample = tuple[int, int] | None
"""A number of rolls and their seed; None for exact odds."""

_SEEDS = 10**9


def checked_seed(seed: int | None) -> int:
    if isinstance(seed, bool) or not isinstance(seed, int | None):
        raise InputError("a seed is a whole number")
    return SystemRandom().randrange(_SEEDS) if seed is None else seed


def sampling(sample: int | None, seed: int | None) -> Sample:
    if sample is None:
        if seed is not None:
            raise InputError("exact odds take no seed; it goes with a sample")
        return None
    if type(sample) is not int or sample < 1:
        raise InputError("a sample is a number of rolls, at least 1")
    return sample, checked_seed(seed)


def source_of(
    seed: int | None = None,
    dice: Sequence[int] | None = None,
    rng: Random | None = None,
    ask: Ask | None = None,
) -> tuple[Source, int | None]:
    if sum(way is not None for way in (seed, dice, rng, ask)) > 1:
        raise InputError("give only one of a seed, the dice, a generator and a way to ask")
    if dice is not None:
        return ListedDice(faces_given(dice)), None
    if ask is not None:
        if not callable(ask):
            raise InputError("'ask' is a function from a step's name and a Handful to the faces thrown")
        return AskedDice(ask), None
    if rng is not None:
        check_generator(rng)
        return RandomDice(rng), None
    seed = checked_seed(seed)
    return RandomDice(Random(seed)), seed
