"""Small changes to a wrong solver. One that makes it right shows where the fault is."""
