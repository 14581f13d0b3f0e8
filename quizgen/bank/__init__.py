"""Finding and loading questions."""
