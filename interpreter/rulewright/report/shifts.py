"""Whether two sets of odds differ, and where they differ most."""

from collections.abc import Iterator
from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

from rulewright.report.bands import View, bands_of, is_ordered, label_of, weights_in
from rulewright.report.figures import percent, points
from rulewright.report.spreads import Spread, shared_fields

# The largest of many differences is picked, so one must stand well clear of the luck of a sample.
_FLOAT_ERROR = 1e-9
_STANDARD_ERRORS = 3.5


class Shift(NamedTuple):
    field: str
    """Empty where the result is no record."""
    value: Any
    before: Fraction
    after: Fraction

    def sentence(self, view: View = "exactly", where: str = "") -> str:
        outcome = label_of(self.value) if view == "exactly" else f"{view} {label_of(self.value)}"
        event = f"that {self.field} is {outcome}" if self.field else f"of {outcome}"
        if self.field and self.value is True:
            event = f"of {self.field}"
        moves = "rises" if self.after > self.before else "falls"
        return (
            f"The largest shift{where}: the chance {event} {moves} from {percent(self.before)}"
            f" to {percent(self.after)} ({points(self.after - self.before)} points)."
        )

    @property
    def size(self) -> tuple[Fraction, Fraction]:
        """Of two shifts alike in size, the rise is the one to tell."""
        return abs(self.after - self.before), self.after - self.before


def change_between(before: Spread, after: Spread, old: Fraction, new: Fraction) -> Fraction:
    """Nothing, if the tails that were cut off could account for it."""
    return new - old if abs(new - old) > before.error_bound + after.error_bound else Fraction(0)


def _is_real(before: Spread, after: Spread, old: Fraction, new: Fraction) -> bool:
    change = change_between(before, after, old, new)
    if not (change and before.samples and after.samples):
        return bool(change)
    pooled = float(old * before.samples + new * after.samples) / (before.samples + after.samples)
    variance = pooled * (1 - pooled) * (1 / before.samples + 1 / after.samples)
    return abs(change) > _STANDARD_ERRORS * sqrt(variance)


def _shifts(path: str, before: Spread, after: Spread, view: View) -> Iterator[Shift]:
    pair = [before, after]
    bands = bands_of(pair, None)
    (old, old_whole), (new, new_whole) = (
        weights_in(spread, bands, view if is_ordered(pair) else "exactly") for spread in pair
    )
    if (old, old_whole) == (new, new_whole):
        return
    sizes = [abs(now / new_whole - was / old_whole) for was, now in zip(old, new, strict=True)]
    # Exact fractions are slow, so they are made only where the shift may be the largest. In a sample, that may be luck.
    least = 0 if after.samples else max(sizes) - _FLOAT_ERROR
    for at, band in enumerate(bands):
        # That `no` moves as much as `yes` does goes without saying.
        is_mirror = before.kind == after.kind == "boolean" and band.values[0] is False
        if sizes[at] >= least and not is_mirror:
            was, now = Fraction(old[at], old_whole), Fraction(new[at], new_whole)
            if _is_real(before, after, was, now):
                yield Shift(path, band.values[0], was, now)


def largest_shift(before: Spread, after: Spread, view: View = "exactly") -> tuple[Shift, View] | None:
    """With the view that it was found in. Records are compared field by field, and then as wholes."""
    found = [
        (shift, view if is_ordered(pair) else "exactly")
        for path, pair in shared_fields([before, after]).items()
        for shift in _shifts(path, pair[0], pair[1], view)
    ]
    if not found and before.kind == "record" and before.fields.keys() == after.fields.keys():
        found = [(shift, "exactly") for shift in _shifts("", before, after, "exactly")]
    return max(found, key=lambda one: one[0].size, default=None)


def no_change(before: Spread, after: Spread) -> str:
    if after.samples:
        return "Nothing changed by more than the luck of the samples could explain."
    if before.fields.keys() != after.fields.keys():
        return "Nothing changed in the fields that both books give."
    return "Nothing changed: both books give the same odds."
