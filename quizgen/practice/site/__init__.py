"""Practice in a browser."""
