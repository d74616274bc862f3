"""Before and after a fight: building it, simulating it, and keeping what it did to the party."""
