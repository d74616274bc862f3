"""Types, numbers, dice, pools and rolls, and their notation."""
