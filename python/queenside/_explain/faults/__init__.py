"""The first step of a search that breaks the rules, the line that decided it, and the words for it."""
