"""Warnings that only `lint` looks for, the codes of all findings, and the comments that suppress them."""
