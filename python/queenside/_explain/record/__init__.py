"""A log of all that a solver does, from hooks that are added to a copy of its code."""
