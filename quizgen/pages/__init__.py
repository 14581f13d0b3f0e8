"""Jinja to Markdown, and Markdown to each format."""
