"""Lint, examples and coverage."""
