"""The pages, by the address of each."""

from pathlib import Path

UPLOAD = "upload"
KEYS = (
    UPLOAD,
    "scoreboard",
    "compare",
    "residuals",
    "forecast",
    "classification",
    "distribution",
    "segments",
    "learn",
    "glossary",
)


def script(key: str) -> Path:
    return Path(__file__).resolve().parent.parent / f"{key}.py"
