"""How much memory a result may take before the system would swap, or kill the process."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

# The rest is left for the search itself, and for doing something with the result.
_SHARE = 0.8

# For each version of Linux's control groups: its folder, limit, usage, and cache that can be dropped.
_VERSION_2 = ("sys/fs/cgroup", "memory.max", "memory.current", "inactive_file")
_VERSION_1 = ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file")


def spare_bytes() -> int:
    import psutil

    return max(0, int(_SHARE * min([psutil.virtual_memory().available, *room_in_control_groups(Path("/"))])))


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
