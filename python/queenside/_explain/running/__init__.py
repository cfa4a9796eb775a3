"""Running a solver on one size, with limits, and checking its answer."""
