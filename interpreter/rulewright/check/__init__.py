"""Checks names, types, cycles and tables, and lowers what it has checked."""
