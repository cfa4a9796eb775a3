"""The format of a checkpoint, which every later release reads: see docs/internals/checkpoint-format.md."""

from __future__ import annotations

from hashlib import sha256
from typing import NamedTuple

APPLICATION_ID = int.from_bytes(b"NQck", "big")
FORMAT = 1

#: A file's own statements must equal these to the letter.
SCHEMA = (
    "CREATE TABLE run (n INTEGER, plan INTEGER, units INTEGER, saves INTEGER, finished_units INTEGER,"
    " total TEXT, milliseconds INTEGER, milliseconds_left INTEGER, saved_at INTEGER, checksum TEXT)",
    "CREATE TABLE units (unit INTEGER PRIMARY KEY, subtotal TEXT, save INTEGER, checksum TEXT)",
)
UNKNOWN = -1


def checksum_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _count(text: object) -> int | None:
    """Counts are stored as text, since SQLite's integers end at 63 bits."""
    return int(text) if isinstance(text, bytes) and text.isdigit() and len(text) < 40 else None


class Summary(NamedTuple):
    """The one row of `run`. Each save rewrites it, so it shows when a row of `units` has gone."""

    n: int
    plan: int
    units: int
    saves: int = 0
    finished_units: int = 0
    total: int = 0
    milliseconds: int = 0
    milliseconds_left: int = UNKNOWN
    saved_at: int = 0

    @property
    def finished(self) -> bool:
        return self.finished_units == self.units

    def checksum(self) -> str:
        return checksum_of(" ".join(map(str, ("run", *self))))

    def to_row(self) -> tuple[object, ...]:
        return *self[:5], str(self.total), *self[6:], self.checksum()

    @classmethod
    def from_row(cls, row: tuple[object, ...]) -> Summary | None:
        """None unless the row matches its checksum. SQLite's text arrives as bytes."""
        numbers = [value for value in (*row[:5], _count(row[5]), *row[6:-1]) if isinstance(value, int)]
        if len(numbers) != len(cls._fields):
            return None
        summary = cls(*numbers)
        return summary if row[-1] == summary.checksum().encode() else None

    def unit_row(self, unit: int, subtotal: int, save: int) -> tuple[int, str, int, str]:
        """The checksum covers the problem and the plan, so a row is good in no other place."""
        return unit, str(subtotal), save, checksum_of(f"unit {self.n} {self.plan} {unit} {subtotal} {save}")

    def subtotal_in(self, row: tuple[int, object, int, object]) -> int | None:
        """None unless the row is of a unit of this run and matches its checksum."""
        unit, text, save, checksum = row
        subtotal = _count(text)
        if subtotal is None or not isinstance(save, int) or not 0 <= unit < self.units:
            return None
        return subtotal if checksum == self.unit_row(unit, subtotal, save)[-1].encode() else None
