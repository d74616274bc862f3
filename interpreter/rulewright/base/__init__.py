"""What every stage shares: positions, diagnostics, errors and limits."""
