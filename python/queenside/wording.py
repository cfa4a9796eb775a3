"""Small pieces of messages and captions."""

_UNITS = (("years", 365.25 * 86_400), ("days", 86_400), ("h", 3_600), ("min", 60))


def counted(number: int, noun: str) -> str:
    """For example "1 queen" or "1,000 queens"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def rough_duration(seconds: float) -> str:
    """A length of time in its natural unit, with no more digits than an estimate deserves."""
    for unit, length in _UNITS:
        amount = seconds / length
        if amount >= 2:
            return f"{amount:.1f} {unit}" if amount < 10 else f"{amount:,.0f} {unit}"
    return f"{seconds:.0f} s"


def printable(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would obey."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
