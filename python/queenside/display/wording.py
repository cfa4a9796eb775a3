"""Small pieces of the sentences that go with pictures."""


def counted(number: int, noun: str) -> str:
    """For example "1 queen" or "1,000 queens"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
