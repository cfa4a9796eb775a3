"""The table of a search by depth."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from queenside.wording import counted

if TYPE_CHECKING:
    from queenside.search_stats import Stats

_HEADINGS = ("queen", "tried", "placed", "pruned")
_BAR_PIXELS = 180
# Mid tones, which show on a light page and on a dark one.
_PLACED_COLOUR = "#4a86d8"
_PRUNED_COLOUR = "#9aa5b3"


def stats_bundle(stats: Stats) -> dict[str, str]:
    """A search's table as HTML and as text, by MIME type."""
    title = f"{stats.method} for n = {stats.n}: {counted(stats.solutions, 'solution')}"
    depths = list(zip(stats.tried_by_depth, stats.placed_by_depth, strict=True))
    rows = [_row(str(queen), *counts) for queen, counts in enumerate(depths, 1)]
    rows.append(_row("total", stats.tried, stats.placed))
    widest = max(stats.tried_by_depth, default=0)
    bars = [_bar(tried, placed, widest) for tried, placed in depths]
    return {"text/html": _html(title, rows, [*bars, ""]), "text/plain": _text(title, rows)}


def _row(label: str, tried: int, placed: int) -> tuple[str, ...]:
    return label, f"{tried:,}", f"{placed:,}", f"{tried - placed:,}"


def _bar(tried: int, placed: int, widest: int) -> str:
    """Thick for the squares placed and thin for those pruned, so that colour is not needed."""
    return "".join(
        f'<span style="display:inline-block;vertical-align:middle;height:{height}px;'
        f'width:{max(1, round(_BAR_PIXELS * number / widest))}px;background-color:{colour}"></span>'
        for number, height, colour in ((placed, 12, _PLACED_COLOUR), (tried - placed, 4, _PRUNED_COLOUR))
        if number
    )


def _html(title: str, rows: list[tuple[str, ...]], bars: list[str]) -> str:
    left, right = 'style="text-align:left;white-space:nowrap"', 'style="text-align:right"'
    head = "".join(f'<th scope="col" {right}>{heading}</th>' for heading in _HEADINGS)
    body = "".join(
        f'<tr><th scope="row" {right}>{label}</th>'
        + "".join(f"<td {right}>{number}</td>" for number in numbers)
        + f"<td {left}>{bar}</td></tr>"
        for (label, *numbers), bar in zip(rows, bars, strict=True)
    )
    return (
        f"<div><p><b>{escape(title)}</b></p><table>"
        f'<thead><tr>{head}<th scope="col" {left}>placed (thick) and pruned (thin)</th></tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )


def _text(title: str, rows: list[tuple[str, ...]]) -> str:
    table = [_HEADINGS, *rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join([title, *("  ".join(map(str.rjust, row, widths)) for row in table)])
