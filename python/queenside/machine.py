"""What this build is, and what this machine can run."""

from __future__ import annotations

from typing import TypedDict

from queenside import _native


class Info(TypedDict):
    version: str
    profile: str
    threads: int
    simd: list[str]


def info() -> Info:
    """Describe this build and this machine.

    `version` is queenside's, `profile` is "release" or "debug", `threads` is how many a count
    uses by default, and `simd` lists the instruction sets that this CPU can run, best first.

    >>> import queenside as qs
    >>> list(qs.info())
    ['version', 'profile', 'threads', 'simd']
    """
    return {
        "version": _native.VERSION,
        "profile": _native.PROFILE,
        "threads": _native.available_threads(),
        "simd": list(_native.SIMD),
    }
