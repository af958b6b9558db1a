"""Build hook: ship the dashboard inside the package, so that the wheel adds no top-level `app` or `pages`."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleDashboard(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # a bundled copy would go stale beside the checkout
            return
        root = Path(self.root)
        # Files are listed one by one, so that a local secrets.toml can never be shipped.
        pages = [path for suffix in ("py", "css", "js", "svg") for path in root.glob(f"pages/**/*.{suffix}")]
        for path in [root / "app.py", root / ".streamlit" / "config.toml", *pages]:
            build_data["force_include"][str(path)] = f"metrics/_dashboard/{path.relative_to(root).as_posix()}"
