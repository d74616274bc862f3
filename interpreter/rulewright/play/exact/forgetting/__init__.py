"""Leaves out of a fight whatever nothing will read again, so that positions which differ only in that are equal."""

from rulewright.play.exact.forgetting.plans import Forgetting

__all__ = ["Forgetting"]
