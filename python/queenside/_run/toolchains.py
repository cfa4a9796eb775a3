"""Finding compilers and interpreters, and saying how to get one that is missing."""

from __future__ import annotations

import os
import shutil
import sys
from typing import NamedTuple


class MissingTool(Exception):
    """The message names the tool, and says how to get it."""


class _Tool(NamedTuple):
    title: str
    programs: tuple[str, ...]
    #: How to get it on Linux, macOS and Windows.
    ways: tuple[str, str, str]


_JDK = ("run `sudo apt install default-jdk`", "run `brew install openjdk`", "see https://adoptium.net")
_GCC = ("run `sudo apt install g++`", "run `xcode-select --install`", "see https://www.msys2.org")
# Where the usual compiler is old, a newer one is installed under a name with its version.
_NEWER_CPP = (*(f"g++-{each}" for each in range(14, 20)), *(f"clang++-{each}" for each in range(18, 26)))
_TOOLS = {
    "javac": _Tool("the Java compiler", ("javac",), _JDK),
    "java": _Tool("Java", ("java",), _JDK),
    "C": _Tool("a C compiler", ("gcc", "clang", "cc"), _GCC),
    "C++": _Tool("a C++ compiler", ("g++", "clang++", "c++", *_NEWER_CPP), _GCC),
    "Rust": _Tool("the Rust compiler", ("rustc",), ("see https://rustup.rs",) * 3),
    "JavaScript": _Tool(
        "Node.js", ("node", "nodejs"), ("run `sudo apt install nodejs`", *("see https://nodejs.org",) * 2)
    ),
    "PyPy": _Tool(
        "PyPy",
        ("pypy3", "pypy"),
        ("run `sudo apt install pypy3`", "run `brew install pypy3`", "see https://pypy.org/download.html"),
    ),
}


def find_tool(name: str) -> str:
    return find_tools(name)[0]


def find_tools(name: str) -> list[str]:
    tool = _TOOLS[name]
    if paths := [os.path.abspath(path) for program in tool.programs if (path := shutil.which(program))]:
        return paths
    raise MissingTool(missing(name))


def missing(name: str) -> str:
    tool = _TOOLS[name]
    return f"it needs {tool.title}, and there is no {tool.programs[0]} on PATH: to get it, {how_to_get(name)}"


def how_to_get(name: str) -> str:
    return _TOOLS[name].ways[{"darwin": 1, "win32": 2}.get(sys.platform, 0)]
