"""The names of the counting methods."""

TEXTBOOK_METHODS = ("dfs", "cell_scan", "attack_map", "promising", "flags", "bitmask")

#: Every method, in teaching order.
METHODS = (*TEXTBOOK_METHODS, "colour_split")
