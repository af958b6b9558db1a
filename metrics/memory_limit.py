"""How much memory this process may use."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil

_SHARE = 0.7  # the rest is for the program itself, and for files on their way in


def default_budget(root: Path = Path("/")) -> float:
    """The bytes for all uploads together: a share of the machine's memory, or of a container's limit if lower."""
    return _SHARE * min([psutil.virtual_memory().total, *_container_limits(root)])


def _container_limits(root: Path) -> Iterator[int]:
    """Of this process's control groups and all those above them. A container may see its own group as the top."""
    for line in _text(root / "proc/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if controllers and "memory" not in controllers.split(","):
            continue
        file = "memory.limit_in_bytes" if controllers else "memory.max"  # version 1, or 2
        parts = PurePosixPath(path).parts[1:]
        # Where the mount starts below the top, as in Docker with version 1, the first parts of the path are not there.
        for first in range(len(parts) + 1):
            for last in range(first, len(parts) + 1):
                limit = _text(root.joinpath("sys/fs/cgroup", controllers, *parts[first:last], file))
                if limit.strip().isdigit():
                    yield int(limit)


def _text(path: Path) -> str:
    with suppress(OSError):
        return path.read_text()
    return ""
