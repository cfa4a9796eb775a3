"""What this build is, and what this machine has."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypedDict

from queenside import _native

# The rest is left for the search itself, and for doing something with the result.
_SPARE_SHARE = 0.8

# For each version of Linux's control groups: its folder, limit, usage, and cache that can be dropped.
_VERSION_2 = ("sys/fs/cgroup", "memory.max", "memory.current", "inactive_file")
_VERSION_1 = ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file")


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


def spare_bytes() -> int:
    """How much a result may take before the system would swap, or kill the process."""
    import psutil

    return max(
        0, int(_SPARE_SHARE * min([psutil.virtual_memory().available, *room_in_control_groups(Path("/"))]))
    )


def room_in_control_groups(root: Path) -> Iterator[int]:
    """The bytes left under each limit that a container or a service manager has put on this process."""
    try:
        memberships = (root / "proc/self/cgroup").read_text("utf-8", "replace").splitlines()
    except OSError:
        return
    for membership in memberships:
        controllers, _, path = membership.partition(":")[2].partition(":")
        if controllers and "memory" not in controllers.split(","):
            continue
        mount, limit, usage, cache = _VERSION_1 if controllers else _VERSION_2
        group = Path(path.lstrip("/"))
        for folder in (root / mount / level for level in (group, *group.parents)):
            try:
                room = int((folder / limit).read_bytes()) - int((folder / usage).read_bytes())
                figures = dict(
                    line.split() for line in (folder / "memory.stat").read_text("utf-8").splitlines()
                )
                yield room + int(figures.get(cache, 0))
            except (OSError, ValueError):
                continue  # no such group from in here, or a limit of "max"


def is_library(path: str) -> bool:
    """Whether this source file is Python's, an installed package's or ours, and so not the user's own."""
    return os.path.normcase(path).startswith(_library_folders())


@cache
def _library_folders() -> tuple[str, ...]:
    import site
    import sysconfig

    folders = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
    folders += [*site.getsitepackages(), site.getusersitepackages(), os.path.dirname(_native.__file__)]
    return (*(os.path.normcase(os.path.join(folder, "")) for folder in folders), "<frozen ")
