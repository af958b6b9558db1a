import re
import shlex

import pytest
from jupyter_client.manager import start_new_kernel

from metrics.cli import main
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


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_notebook_examples_run_in_a_jupyter_kernel(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(DOCS.parent))
    for folder in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(folder, str(tmp_path))
    manager, client = start_new_kernel(cwd=str(tmp_path))
    messages = []
    try:
        for cell in examples("notebooks.md", "python"):
            reply = client.execute_interactive(cell, output_hook=messages.append, timeout=120)["content"]
            assert reply["status"] == "ok", reply
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert not [one["content"] for one in messages if one["msg_type"] == "stream"]
    first, *others = [one["content"]["data"] for one in messages if one["msg_type"] == "execute_result"]
    for shown in (first["text/plain"], first["text/html"]):
        assert "“careful” is best" in shown
    assert others
    assert all("<table" in shown["text/html"] for shown in others)


def test_the_check_examples_print_what_the_page_shows(tmp_path, monkeypatch, capsys):
    (session,) = examples("check.md", "console")
    command, *printed = session.splitlines()
    assert main(shlex.split(command)[2:]) == 1
    assert capsys.readouterr().out.splitlines() == printed

    monkeypatch.chdir(tmp_path)
    data.binary().rename(columns={"prob_a": "candidate", "prob_b": "production"}).to_csv("holdout.csv", index=False)
    (job,) = examples("check.md", "yaml")
    commands = re.findall(r"predlens ((?:score|check) .*?)(?: >>.*)?$", job.replace("\\\n", ""), re.MULTILINE)
    assert [main(shlex.split(command)) for command in commands] == [0, 0]
