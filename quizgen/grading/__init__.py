"""Submissions, overrides, feedback and statistics."""
