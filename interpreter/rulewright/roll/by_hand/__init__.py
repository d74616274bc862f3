"""Real dice: which are thrown together, how much of them the rules read, and what a person may say of them."""
