"""Checks and lowers conditions, maneuvers, effects and encounters."""
