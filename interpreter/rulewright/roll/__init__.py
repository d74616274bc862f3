"""The back end that throws dice: compiles the lowered form to Python."""
