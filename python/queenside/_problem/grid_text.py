"""Sudokus and maps of regions for a terminal."""

from __future__ import annotations

from collections.abc import Sequence

from queenside._display.document import width_in_terminal


def sudoku_lines(grid: Sequence[Sequence[int]], height: int, width: int) -> list[str]:
    """`read_sudoku` reads this back."""
    digits, lines = len(str(len(grid))), []
    for index, row in enumerate(grid):
        cells = [str(number or ".").rjust(digits) for number in row]
        boxes = [" ".join(cells[start : start + width]) for start in range(0, len(row), width)]
        if index and index % height == 0:
            lines.append("-+-".join("-" * len(box) for box in boxes))
        lines.append(" | ".join(boxes))
    return lines


def region_lines(regions: Sequence[Sequence[str]], columns: Sequence[int] | None) -> list[str]:
    """Brackets mark the queen of each row."""
    room = max(width_in_terminal(name) for row in regions for name in row)
    lines = []
    for index, row in enumerate(regions):
        cells = [" " * (room - width_in_terminal(name)) + name for name in row]
        if columns is None:
            lines.append(" ".join(cells))
        else:
            lines.append(
                "".join(f"[{c}]" if at == columns[index] else f" {c} " for at, c in enumerate(cells))
            )
    return [line.rstrip() for line in lines]
