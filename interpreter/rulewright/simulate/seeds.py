"""Each run has a seed of its own, so it goes the same way wherever and whenever it is played."""

from hashlib import sha256

# JSON's readers keep 53 bits of a number.
_BYTES = 6


def first_seed(seed: int) -> int:
    """Run `n` of a simulation is the fight whose seed is this plus `n`."""
    return int.from_bytes(sha256(str(seed).encode()).digest()[:_BYTES], "big")
