"""The parts of `watch`, which follows any function in this process."""
