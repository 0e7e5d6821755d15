"""Scores, hand marks, gradebooks and feedback."""
