"""`Problem`, its rules and solutions, and the ready-made problems."""
