"""The maths, on the standard library alone. Each solver returns its working."""
