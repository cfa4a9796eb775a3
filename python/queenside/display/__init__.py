"""Pictures, tables and pages, each with a text form."""

from queenside.display.boards import board_bundle, board_svg
from queenside.display.galleries import Gallery, gallery
from queenside.display.tables import stats_bundle

__all__ = ["Gallery", "board_bundle", "board_svg", "gallery", "stats_bundle"]
