"""Starting a Python process of our own, to run a user's code in."""

from __future__ import annotations

import os
import sys

# Jupyter sets the first two, and then Node prints a number in colour even to a pipe.
_ASKS_FOR_COLOUR = ("FORCE_COLOR", "CLICOLOR_FORCE", "CLICOLOR")
_PLAIN_OUTPUT = {"NO_COLOR": "1", "PYTHON_COLORS": "0", "MPLBACKEND": "Agg"}


def python_running(module: str) -> list[str]:
    """The command that runs `main` of one of our modules, with this process's import path.

    Unlike `multiprocessing`, it never runs the caller's script again, so no `__main__` guard is needed.
    """
    code = f"import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; import {module} as _; _.main()"
    return [sys.executable, "-c", code, *(path for path in sys.path if isinstance(path, str))]


def plain_environment() -> dict[str, str]:
    """This process's environment, without colours or windows."""
    kept = {name: value for name, value in os.environ.items() if name not in _ASKS_FOR_COLOUR}
    return {**kept, **_PLAIN_OUTPUT}
