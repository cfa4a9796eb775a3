"""Sudokus and maps of regions, from text as people paste it."""
