"""Data flows one way, and the front ends stay thin."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
# A module imports only from itself and those before it.
ORDER = [
    "arrays",
    "errors",
    "memo",
    "parallel",
    "text",
    "escaping",
    "shells",
    "roles",
    "settings",
    "command_line",
    "intake",
    "scores",
    "inference",
    "diagnostics",
    "findings",
    "charts",
    "results",
    "samples",
    "teaching",
    "report",
    "api",
    "launch",
    "cli",
    "__init__",
]
ARITHMETIC = (ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Pow, ast.Mod)


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", sorted({path.stem for path in (ROOT / "metrics").iterdir()} - {"__pycache__"}))
def test_a_layer_imports_only_earlier_ones(layer):
    allowed = ORDER[: ORDER.index(layer) + 1]
    for path in [*ROOT.glob(f"metrics/{layer}.py"), *ROOT.glob(f"metrics/{layer}/**/*.py")]:
        for package, *rest in imports(path):
            assert package not in ("streamlit", "pages", "sklearn", "statsmodels", "benchmarks"), path
            assert package != "metrics" or rest[0] in allowed, (path, rest)


def test_pages_hold_no_arithmetic():
    for path in ROOT.glob("pages/**/*.py"):
        assert not {"numpy", "scipy", "math", "plotly"} & {name[0] for name in imports(path)}, path
        operations = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.BinOp)]
        is_path_join = path.parent.name == "shared" and path.stem in ("routes", "shell")
        assert is_path_join or not [node.lineno for node in operations if isinstance(node.op, ARITHMETIC)], path
