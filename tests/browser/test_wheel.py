"""The wheel runs from any folder, with its theme and samples."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from harness.driver import serving

ROOT = Path(__file__).resolve().parents[2]


def test_the_wheel_is_one_package_that_serves_the_dashboard(new_visitor, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0] for name in wheel.namelist() if ".dist-info" not in name} == {"metrics"}
        wheel.extractall(tmp_path / "site")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "metrics.py").write_text("raise SystemExit('a user file must not shadow the package')")

    def command(port):
        start = "import metrics.cli as cli; assert 'site' in cli.__file__; cli.main()"
        return [sys.executable, "-P", "-c", start, "--port", str(port), "--no-browser"]

    with serving(command, cwd=elsewhere, env=os.environ | {"PYTHONPATH": str(tmp_path / "site")}) as (address, _):
        visitor = new_visitor(address)
        visitor.open("/scoreboard?sample=regression")
        assert "“linear” has the lowest RMSE" in visitor.text()
        assert visitor.page.evaluate("getComputedStyle(document.documentElement).fontSize") == "15px"
