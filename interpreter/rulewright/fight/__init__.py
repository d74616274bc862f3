"""Encounters, a fight's steps, and its saves."""
