"""Exact odds: pushes whole-number weights through the lowered form."""
