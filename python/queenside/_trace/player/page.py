"""Puts the player's files and a trace together into one page."""

from __future__ import annotations

import json
import re
import struct
from base64 import b64encode
from html import escape
from importlib.resources import files
from string import Template
from typing import TYPE_CHECKING

from queenside._display import artwork
from queenside._trace import summary
from queenside._trace.player.still import still_picture
from queenside._trace.steps import KINDS

if TYPE_CHECKING:
    from queenside._trace.trace import Trace

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)

# The player fits this to its content, where the notebook lets it.
_FRAME_STYLE = "display:block;box-sizing:border-box;width:100%;max-width:1100px;height:680px;border:0"


def page(trace: Trace) -> str:
    return _page(trace, still_picture(trace, "The player needs JavaScript."))


def embedded(trace: Trace) -> str:
    """The page in a frame, where its ids and keys meet nobody else's, and a still picture after it.

    A notebook that is not trusted strips both the frame and the rule that hides the picture.
    """
    still = still_picture(trace, "To play it, run the cell or trust the notebook.")
    # Inside a quoted attribute only these two characters are special, and `escape` would swell the rest.
    source = _page(trace, still).replace("&", "&amp;").replace('"', "&quot;")
    # One line keeps a notebook's file readable, and a blank line would end the HTML in a Markdown export.
    source = re.sub(r"\n\s*", "&#10;", source)
    return (
        "<div><style>.queenside-player + .queenside-still {display: none}</style>"
        f'<iframe class="queenside-player" title="Search player: {escape(summary.title(trace))}" '
        f'style="{_FRAME_STYLE}" srcdoc="{source}"></iframe>'
        f'<div class="queenside-still">{still}</div></div>'
    )


def _page(trace: Trace, still: str) -> str:
    return Template(_read("player.html")).substitute(
        title=escape(summary.title(trace)),
        notices="".join(f"<p>{escape(notice)}</p>" for notice in summary.notices(trace)),
        still=still,
        queen=artwork.QUEEN,
        recording=_recording(trace),
        style="\n".join(map(_read, ("theme.css", "page.css", "controls.css", "board.css", "tree.css"))),
        script="\n".join(_modules("main.js", {}).values()),
    )


def _recording(trace: Trace) -> str:
    """What search.js reads. Each step is 16 bits: its kind, then five bits each of row and column."""
    codes = {
        step: KINDS.index(step.kind) << 10 | step.row % 32 << 5 | step.column % 32
        for step in set(trace.steps)
    }
    packed = struct.pack(f"<{len(trace.steps)}H", *map(codes.__getitem__, trace.steps))
    return json.dumps(
        {
            "n": trace.n,
            "method": trace.method or "own",
            "truncated": trace.truncated,
            "mistake": trace.mistake.index + 1 if trace.mistake else None,
            "steps": b64encode(packed).decode(),
        }
    )


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """A module's code after that of all that it imports, so that together they are one script."""
    if name not in found:
        source = _read(name)
        for imported in _IMPORT.findall(source):
            _modules(imported, found)
        found[name] = _EXPORT.sub("", _IMPORT.sub("", source))
    return found


def _read(name: str) -> str:
    return (files("queenside._trace.player") / "web" / name).read_text(encoding="utf-8")
