"""Exam files, rosters, building, and the store."""
