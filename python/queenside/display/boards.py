"""A board as a picture, as text, and as notebook output."""

from __future__ import annotations

from typing import TYPE_CHECKING

from queenside.display import artwork, plots, squares

if TYPE_CHECKING:
    from queenside.board import Board
    from queenside.display.scenes import Scene

_ROOM = 480  # pixels


def board_svg(board: Board) -> str:
    return picture(scene_of(board), _ROOM)


def board_bundle(board: Board) -> dict[str, str]:
    """Each way to show a board, by MIME type. A front end picks the richest that it can show."""
    scene = scene_of(board)
    svg = picture(scene, _ROOM)
    return {
        "text/html": artwork.image(svg, scene.description()),
        "image/svg+xml": svg,
        "text/plain": "\n".join([*text_rows(board), scene.summary()]),
    }


def scene_of(board: Board) -> Scene:
    # Scenes need NumPy, which tables and the player can do without.
    from queenside.display.scenes import Scene

    return Scene.of(board)


def picture(scene: Scene, room: int) -> str:
    """An SVG picture whose board is at most `room` pixels a side."""
    if scene.n > squares.LARGEST:
        width, height, body = plots.draw(scene, room)
    else:
        width, body = squares.draw(scene, room)
        height = width
    return artwork.svg(width, height, scene.description(), body)


def text_rows(board: Board) -> list[str]:
    """A line for each row, or none when the board is too wide for a terminal."""
    return str(board).splitlines() if 0 < board.n <= squares.LARGEST else []
