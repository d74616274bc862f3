"""Encounters, and fights that are played a step at a time."""
