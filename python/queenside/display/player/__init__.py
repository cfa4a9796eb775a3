"""The player: one page of HTML, CSS and JavaScript that steps through a trace."""

from queenside.display.player.pages import embedded, page
from queenside.display.player.summaries import summary

__all__ = ["embedded", "page", "summary"]
