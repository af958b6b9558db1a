import re

import pytest

from scripts.make_reference import DOCS, PAGES
from tests import data


@pytest.mark.parametrize("name", PAGES)
def test_generated_pages_are_current(name):
    assert (DOCS / name).read_text("utf-8") == PAGES[name](), "run: python -m scripts.make_reference"


def test_links_lead_somewhere():
    for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data.with_weak_segment().to_csv("predictions.csv", index=False)
    example = re.search(r"```python\n(.*?)```", (DOCS / "command-and-python.md").read_text("utf-8"), re.DOTALL)[1]
    names = {}
    exec(example, names)
    assert names["result"].names == ["predicted"]
