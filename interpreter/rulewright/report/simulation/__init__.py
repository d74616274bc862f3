"""What simulated fights came to, as tables, sentences and CSV."""
