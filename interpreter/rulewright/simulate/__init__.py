"""Plays an encounter many times by its policies, here or on other processes, and counts what happens."""
