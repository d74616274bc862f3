"""Exact answers about whole fights, as tables and sentences."""
