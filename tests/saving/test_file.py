"""What the file holds, how it is written, and how a bad one is refused."""

import io
import json
import os
import struct
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import get_type_hints

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import metrics
from metrics.intake.reading.source import Source
from metrics.roles import Role, Scale
from metrics.saving import archive, choices
from metrics.saving.opening import opened
from metrics.saving.writing import saved_bytes
from metrics.settings import OPTIONS, PER_MODEL, Settings
from scripts.make_reference import DOCS
from tests.intake.files import evaluated, source
from tests.saving.layouts import LAYOUTS, amounts, churn, workbook
from tests.saving.trips import document, figures, members, saved, with_document, zipped

FIXTURES = Path(__file__).parent / "fixtures"
HELD = json.loads((FIXTURES / "figures.json").read_text("utf-8"))
RESULT = evaluated(churn(), positive="churn", threshold={"prob_a": 0.4})
FILE = saved(RESULT)

TEXT = st.text(max_size=8) | st.sampled_from(["none", "a=b, c", '"', "1", " x:1 "])
NUMBER = st.floats(0, 1, exclude_min=True) | st.integers(1, 10**6)


def values_for(name):
    """By the option's declaration alone, so that a new one is covered."""
    option, kind = OPTIONS[name], str(get_type_hints(Settings)[name])
    if option.choices:
        return st.sampled_from(list(option.choices))
    if option.is_per_column:
        return st.dictionaries(TEXT, st.sampled_from([*Role, *Scale, "a,b", ""]), min_size=1, max_size=1)
    if name in PER_MODEL:
        return NUMBER | st.dictionaries(TEXT, NUMBER, max_size=3)
    if name == "models":
        return st.lists(TEXT | st.tuples(TEXT, st.lists(TEXT, max_size=3)), max_size=3)
    one = NUMBER if "str" not in kind else st.sampled_from(["cp1250", "3-5", "a:b.csv:7"]) | TEXT
    return st.lists(one, min_size=1, max_size=3) if option.repeats else one


def accepted(name, value):
    try:
        return Settings().changed(**{name: value})
    except metrics.InputError:
        return None


@pytest.mark.parametrize("name", OPTIONS)
def test_every_option_survives_the_file(name):
    held = archive.document_in(FILE)

    @settings(max_examples=8, suppress_health_check=list(HealthCheck))
    @given(values_for(name).map(lambda value: accepted(name, value)).filter(bool))
    def round_trip(chosen):
        archive.write(stream := io.BytesIO(), replace(held, choices=choices.written(chosen)), [b""])
        found = opened([Source(FILE.name, stream.getvalue()), *RESULT.origin.dataset.sources])[1]
        assert repr(found) == repr(chosen)

    round_trip()


@pytest.mark.parametrize("name", HELD)
def test_files_of_earlier_releases_give_their_figures(name):
    """Never write these files again: add new ones for a new format."""
    result = metrics.evaluate(FIXTURES / name)
    assert figures(result) == [one | {"values": pytest.approx(one["values"], rel=1e-9)} for one in HELD[name]]
    assert not result.origin.receipt


def test_earlier_choices_apply_to_other_files():
    result = metrics.evaluate(churn(1), settings=FIXTURES / "format-1-no-data.predlens")
    assert (result.metric.key, result.thresholds["prob_a"], result.settings.filter) == ("f1", 0.4, ("age>=25",))


def test_it_holds_the_bytes_that_were_read_and_no_path(tmp_path):
    paths = [tmp_path / "private" / model / "preds.csv" for model in ("ridge", "forest")]
    for path, column in zip(paths, ("pred_a", "pred_b"), strict=True):
        path.parent.mkdir(parents=True)
        amounts()[["id", "actual"]].assign(pred=amounts()[column]).to_csv(path, index=False)
    result, read = metrics.evaluate(paths), [path.read_bytes() for path in paths]
    paths[0].write_text("changed")
    result.save(tmp_path / "work.predlens")
    held, *files = members(Source.of(tmp_path / "work.predlens")).values()
    assert files == read
    assert b"private" not in held
    again = metrics.evaluate(tmp_path / "work.predlens")
    assert (again.names, again.notes) == (["ridge", "forest"], result.notes)
    assert saved_bytes(again) == (tmp_path / "work.predlens").read_bytes()


def test_without_the_data_it_holds_no_cell_and_no_figure():
    frame = amounts().assign(secret="Ada Lovelace", pred_b=lambda frame: frame["actual"])
    ((name, held),) = members(saved(evaluated(frame, filter="region=north"), with_data=False)).items()
    assert name == "predlens.json"
    assert b"region=north" in held
    assert not any(word in held for word in (b"Lovelace", b"south", b"figures", b"reason", b"notes", b"rows"))


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "work.predlens").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(metrics.InputError, match="No space left"):
        RESULT.save(path)
    assert [(one, one.read_bytes()) for one in tmp_path.iterdir()] == [(path, b"old")]


def test_it_never_overwrites_its_data_but_may_replace_itself(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    churn().to_csv("in.csv", index=False)
    result = metrics.evaluate("in.csv")
    Path("link").symlink_to("in.csv")
    monkeypatch.chdir(tmp_path.parent)
    for name in ("in.csv", "link"):
        with pytest.raises(metrics.InputError, match="may hold data"):
            result.save(tmp_path / name)
    result.save(path := tmp_path / "work.predlens")
    metrics.evaluate(path, metric="brier").save(path)
    assert metrics.evaluate(path).metric.key == "brier"


def test_it_is_told_from_a_workbook_by_content():
    assert metrics.evaluate(Source("work.xlsx", FILE.content)).positive == "churn"
    assert metrics.evaluate(Source("work.predlens", workbook(scores=amounts()).content)).names == ["pred_a", "pred_b"]
    assert metrics.evaluate(zipped(dict(reversed(members(FILE).items())))).positive == "churn"


def test_names_of_members_are_never_paths():
    file = saved(evaluated([source(churn(), "../../etc/x.csv")]))
    assert list(members(file)) == ["predlens.json", "data/1-.._.._etc_x.csv"]
    assert figures(metrics.evaluate(zipped(members(FILE) | {"../evil": b"x"}))) == figures(RESULT)


def _declaring(file, size):
    """Its last member's size, in the list of members."""
    place = file.content.rindex(b"PK\x01\x02") + 24
    return Source(file.name, file.content[:place] + struct.pack("<I", size) + file.content[place + 4 :])


def _bad_files():
    plain, data = document(FILE), list(members(FILE))[1]
    bomb = zipped(members(FILE) | {data: bytes(40 * 2**20)})
    yield bomb, "expands far more"
    yield _declaring(bomb, 100), "damaged"
    yield _declaring(bomb, 2**31), "limit of 1 GB"
    yield _declaring(zipped({"predlens.json": "{}"}), 2**30), "limit of 32 MB"
    yield zipped(members(FILE), zipfile.ZIP_BZIP2), "damaged"
    yield zipped(members(FILE) | {data: b"a,b\n1,2\n"}), "not the file that was saved"
    yield zipped({"predlens.json": json.dumps(plain)}), "incomplete"
    yield zipped({"predlens.json": "[" * 100_000}), "not valid JSON"
    yield zipped({"predlens.json": b"\xff\xfe\x00"}), "not valid JSON"
    yield with_document(FILE, {"format": 2, "files": "otherwise"}), "newer Predlens, in format 2"
    yield with_document(FILE, plain | {"choices": {"wisdom": 1}}), "newer Predlens, with the option “wisdom”"
    yield with_document(FILE, plain | {"choices": {"margin": float("nan")}}), "“margin”"
    yield with_document(FILE, plain | {"choices": {"leave_out": ["1-9999"]}}), "“leave_out”"
    yield with_document(FILE, plain | {"choices": {"encoding": "zlib"}}), "“encoding”"
    yield from ((Source(FILE.name, FILE.content[:end]), "damaged") for end in (0, 3, 20, 50, 900, -30, -1))


@pytest.mark.parametrize(
    ("file", "message"), list(_bad_files()), ids=lambda given: given if isinstance(given, str) else ""
)
def test_a_bad_file_gets_a_clear_error(file, message):
    with pytest.raises(metrics.InputError, match=message):
        metrics.evaluate(file)


def test_only_one_saved_file_is_taken_and_only_a_saved_file_as_settings():
    with pytest.raises(metrics.InputError, match="one at a time"):
        metrics.evaluate([FILE, saved(RESULT)])
    with pytest.raises(metrics.InputError, match="not a saved analysis"):
        metrics.evaluate(churn(), settings=source(churn()))


def test_large_files_are_stored_as_they_are(monkeypatch):
    monkeypatch.setattr(archive, "_MOST_COMPRESSED", 100)
    assert RESULT.origin.dataset.sources[0].content in saved_bytes(RESULT)


def places_in(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value[:2]):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places_in(inner)


def test_any_value_of_a_wrong_type_is_refused():
    file = saved(metrics.evaluate(LAYOUTS["weeks"][0]))
    plain = document(file)
    for owner, key in list(places_in(plain)):
        kept, owner[key] = owner[key], [[]] if isinstance(owner[key], dict | str | int | float) else "text"
        with pytest.raises(metrics.InputError, match="damaged"):
            opened([with_document(file, plain)])
        owner[key] = kept


def test_the_example_in_the_docs_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for seed, month in enumerate(["january", "february"]):
        amounts(seed).to_csv(f"{month}.csv", index=False)
    exec((DOCS / "saving.md").read_text("utf-8").split("```python")[1].split("```")[0], {})
    assert len(metrics.evaluate("work.predlens").data) == 20
