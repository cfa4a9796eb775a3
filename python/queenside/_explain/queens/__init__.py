"""What a log means for N-Queens: a tree of squares, its first wrong step, and its work."""
