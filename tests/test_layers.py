"""Imports go one way, and only a task's folder knows that task."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
# A module imports only from itself and those before it. An annotation may name a later one.
ORDER = [
    "base",
    "roles",
    "task_names",
    "settings",
    "command_line",
    "intake",
    "inference",
    "scoring",
    "origin",
    "finding",
    "study",
    "charts",
    "present",
    "targets",
    "analyses",
    "task",
    "evaluation",
    "tasks",
    "launch",
    "workspace",
    "saving",
    "memory_limit",
    "capacity",
    "samples",
    "teaching",
    "report",
    "gate",
    "api",
    "showing",
    "cli",
    "__init__",
]
# A result's method that only hands it to a later layer imports that when it is called.
HANDED_ON = {("evaluation", "saving"), ("evaluation", "showing")}


def imports(path):
    tree = ast.parse(path.read_text("utf-8"))
    tree.body = [
        node for node in tree.body if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING")
    ]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def files(*patterns):
    return [path for pattern in patterns for path in ROOT.glob(pattern)]


@pytest.mark.parametrize("layer", sorted({path.stem for path in (ROOT / "metrics").iterdir()} - {"__pycache__"}))
def test_a_layer_imports_only_earlier_ones(layer):
    allowed = ORDER[: ORDER.index(layer) + 1]
    for path in files(f"metrics/{layer}.py", f"metrics/{layer}/**/*.py"):
        for package, *rest in imports(path):
            assert package not in ("streamlit", "pages", "sklearn", "statsmodels", "harness", "benchmarks"), path
            assert package != "metrics" or rest[0] in allowed or (layer, rest[0]) in HANDED_ON, (path, rest)


def test_a_task_is_named_only_in_its_folder_and_in_declarations():
    naming = {
        path.relative_to(ROOT).as_posix()
        for path in files("metrics/**/*.py", "pages/**/*.py")
        if re.search(r"TaskName\.[A-Z]", path.read_text("utf-8")) and "tasks" not in path.relative_to(ROOT).parts
    }
    assert naming == {"metrics/task_names.py", "metrics/settings.py", "metrics/samples/__init__.py"}


def test_pages_import_no_library_of_numbers():
    for path in files("pages/**/*.py"):
        assert not {"numpy", "scipy", "math", "plotly"} & {name[0] for name in imports(path)}, path


def test_one_file_reaches_into_streamlit():
    reaching = {
        path.name
        for path in files("app.py", "pages/**/*.py")
        for name in imports(path)
        if name[0] == "streamlit" and name[1:2] not in ([], ["delta_generator"])
    }
    assert reaching == {"internals.py"}


def test_tests_import_nothing_from_the_benchmarks():
    for path in files("tests/**/*.py", "harness/*.py"):
        assert "benchmarks" not in {name[0] for name in imports(path)}, path
