"""Finding books, laying them over one another, and the model that results."""
