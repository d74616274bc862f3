"""Checks what sets a fight up or acts on one: encounters, play examples, edits and trials of a maneuver."""
