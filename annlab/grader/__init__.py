"""Assigning exercises to a class and grading what comes back. docs/grading.md is the reference."""
