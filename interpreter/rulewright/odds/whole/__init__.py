"""Odds of throws that are read as a whole, without listing the throws.

The formula is rewritten in terms of how many dice show each face. Those counts are then given their values, a face
at a time, and ways that leave the same formula to be worked out are merged. This is the walk through the faces of
Liu, "Icepool: efficient computation of dice pool probabilities" (2022), with what is left of the formula as its state.

| Stage | Modules |
| --- | --- |
| Share the work between this and listing | race |
| Run the terms on counts that are not known yet | running, comprehensions, looping, frames; meanings, lists, scalars, chance |
| Keep each formula of those counts in one simplest form | forms, algebra |
| Go through the faces | orders, sweeps, settling |
"""
