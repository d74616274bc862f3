"""Questions that take many answers: comparing, varying, simulating and balancing."""
