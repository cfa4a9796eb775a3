"""Turns each sort of trace into labelled steps, which is all that the player understands."""
