"""A board drawn square by square."""

from __future__ import annotations

from typing import TYPE_CHECKING

from queenside._display import artwork
from queenside._display.artwork import MARGIN, RIM, SQUARE

if TYPE_CHECKING:
    from queenside._display.scenes import Pairs, Scene

#: Above this size a square is too small to hold a queen.
LARGEST = 40

# In pixels.
_LARGEST_SQUARE = 40
_LABEL_SPACING = 16

_MIDDLE = SQUARE // 2


def draw(scene: Scene, room: int) -> tuple[int, str]:
    """The side of the picture and its SVG elements, with the squares in at most `room` pixels."""
    pixels = min(_LARGEST_SQUARE, room // max(scene.n, 1))
    layers = (
        _chequers(scene.n)
        + _blocked(scene.blocked)
        + _attack_lines(scene)
        + _queens(scene.queens)
        + _rings(scene.on_blocked)
    )
    board = f'<g transform="translate({MARGIN} {MARGIN})scale({pixels / SQUARE:g})">{layers}</g>'
    return MARGIN + scene.n * pixels + RIM, coordinates(scene.n, pixels) + board


def coordinates(n: int, pixels: int) -> str:
    stride = next((stride for stride in (1, 2, 5) if stride * pixels >= _LABEL_SPACING), 10)
    labels = []
    for index in range(0, n, stride):
        middle = MARGIN + index * pixels + pixels // 2
        labels.append(f'<text x="{middle}" y="15">{index}</text><text x="11" y="{middle + 4}">{index}</text>')
    return f'<g fill="{artwork.ON_FRAME}" font-size="11" text-anchor="middle">{"".join(labels)}</g>'


def _chequers(n: int) -> str:
    """Each row's dark squares are the dashes of one thick line."""
    side = n * SQUARE
    rows = "".join(f"M{(row + 1) % 2 * SQUARE} {row * SQUARE + _MIDDLE}H{side}" for row in range(n))
    return f'<rect width="{side}" height="{side}" fill="{artwork.LIGHT_SQUARE}"/>' + _path(
        rows, f'stroke="{artwork.DARK_SQUARE}" stroke-width="{SQUARE}" stroke-dasharray="{SQUARE}"'
    )


def _blocked(squares: Pairs) -> str:
    return _path(_stamp(f"h{SQUARE}v{SQUARE}h-{SQUARE}z", squares), f'fill="{artwork.BLOCKED}"') + _path(
        _stamp("m34 34 32 32m0-32-32 32", squares),
        f'stroke="{artwork.LIGHT_SQUARE}" stroke-width="7" stroke-linecap="round"',
    )


def _attack_lines(scene: Scene) -> str:
    def middle(square: list[int]) -> str:
        return f"{square[1] * SQUARE + _MIDDLE} {square[0] * SQUARE + _MIDDLE}"

    lines = "".join(f"M{middle(first)}L{middle(last)}" for first, last in scene.attacks)
    return _path(lines, f'stroke="{artwork.DANGER}" stroke-width="11" stroke-linecap="round"')


def _queens(squares: Pairs) -> str:
    outline = f'stroke="{artwork.LIGHT_SQUARE}" stroke-width="7" stroke-linejoin="round" paint-order="stroke"'
    return _path(_stamp(artwork.QUEEN, squares), f'fill="{artwork.INK}" {outline}')


def _rings(squares: Pairs) -> str:
    ring = _stamp("m50 4a46 46 0 1 0 .1 0z", squares)
    return _path(ring, f'fill="none" stroke="{artwork.DANGER}" stroke-width="9"')


def _stamp(shape: str, squares: Pairs) -> str:
    """A relative path, repeated on each of the squares."""
    return "".join(f"M{column * SQUARE} {row * SQUARE}{shape}" for row, column in squares.tolist())


def _path(data: str, attributes: str) -> str:
    return f'<path d="{data}" {attributes}/>' if data else ""
