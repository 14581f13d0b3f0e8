"""Exams for Moodle, Canvas and Gradescope."""
