import psutil
import pytest

from metrics.memory_limit import default_budget

UNLIMITED = "9223372036854771712"


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/", {"memory.max": "1000"}),
        ("0::/pod/box", {"pod/memory.max": "1000", "pod/box/memory.max": "max", "other/memory.max": "5"}),
        ("0::/pod/box", {"pod/memory.max": "4000", "pod/box/memory.max": "1000"}),
        ("3:cpu:/a\n2:memory:/docker/f00\n0::/", {"memory/memory.limit_in_bytes": "1000"}),
        (
            "2:memory:/docker/f00/job",
            {"memory/memory.limit_in_bytes": UNLIMITED, "memory/job/memory.limit_in_bytes": "1000"},
        ),
    ],
)
def test_the_budget_respects_the_lowest_limit_above_the_process(tmp_path, groups, files):
    for name, text in {"proc/self/cgroup": groups, **{f"sys/fs/cgroup/{n}": t for n, t in files.items()}}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert default_budget(tmp_path) == 700


def test_without_control_groups_the_budget_follows_the_machine(tmp_path):
    assert default_budget(tmp_path) == 0.7 * psutil.virtual_memory().total
