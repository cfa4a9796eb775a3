"""What this build is, and what this machine can run."""

from __future__ import annotations

import sys
from contextlib import suppress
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


def cpu_name() -> str:
    import platform
    import subprocess

    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "darwin":
            name = subprocess.check_output(["/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string"])
            return name.decode(errors="replace").strip()
        if sys.platform == "win32":
            import winreg

            path = r"HARDWARE\DESCRIPTION\System\CentralProcessor\0"
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, path) as key:
                return str(winreg.QueryValueEx(key, "ProcessorNameString")[0]).strip()
        with open("/proc/cpuinfo", encoding="utf-8", errors="replace") as lines:
            for line in lines:
                if line.startswith("model name"):
                    return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
