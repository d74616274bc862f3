"""Finds values with which a rule or a maneuver works, so that its form has an answer before anything is typed."""
