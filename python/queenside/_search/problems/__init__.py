"""Searching a `Problem`: tabulating its tests, handing it to Rust, and reading the results."""
