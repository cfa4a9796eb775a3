"""From the log of a run to a search tree of squares."""
