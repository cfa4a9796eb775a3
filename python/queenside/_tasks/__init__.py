"""Exercises: their cases, and the one check of an answer, whatever ran the solver."""
