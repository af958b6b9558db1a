"""Seeds, settings and targets, where only names or ids tell them apart."""

import numpy as np
import pandas as pd
import pytest

from metrics.analyses.column_table import ColumnTable, Field
from metrics.intake.reading.source import Source
from tests.intake.files import notes, read, refusal, source
from tests.intake.test_stacked import ROWS, errors, folds, mae, predictions

RUNS = {(model, seed): predictions(seed + len(model), len(model)) for model in ("rf", "ridge") for seed in range(3)}
MEANS = {model: mae(*(RUNS[model, seed] for seed in range(3))) for model in ("rf", "ridge")}


def under(name, frames):
    return pd.concat([frame.assign(**{name: value}) for value, frame in frames.items()])


@pytest.mark.parametrize("join", [None, "stack"])
def test_folders_may_name_both_the_model_and_the_seed(join):
    given = [
        Source(name, source(part).content, f"out/{model}/seed{seed}")
        for (model, seed), frame in RUNS.items()
        for name, part in folds(frame, "fold{}.csv", seed).items()
    ]
    data = read(given, join=join)
    assert (errors(data), len(data.repeat.labels), len(data.fold.labels)) == (MEANS, 3, 9)
    assert notes(data).count("were stacked") == 1


def test_folders_keep_models_apart_whose_seeds_differ():
    given = [Source(f"seed{len(model)}{seed}.csv", source(one).content, model) for (model, seed), one in RUNS.items()]
    assert errors(read(given)) == MEANS


@pytest.mark.parametrize("pattern", ["{}_fold{}.csv", "{}_run{}.csv"])
def test_fits_that_predict_one_test_set_are_repeats(pattern):
    data = read({pattern.format(*key): frame for key, frame in RUNS.items()})
    assert (errors(data), len(data.repeat.labels), data.fold) == (MEANS, 3, None)


@pytest.mark.parametrize("kept", [["y_true"], ["id", "y_true"]])
def test_a_column_for_each_seed_is_a_repeat(kept):
    frame = predictions()[kept].assign(**{f"{model}_seed{seed}": one["y_pred"] for (model, seed), one in RUNS.items()})
    data = read(frame)
    assert (errors(data), len(data.repeat.labels), len(set(data.observation.values))) == (MEANS, 3, ROWS)
    assert len(read(frame, model_column="none").models) == 6
    assert len(read(predictions().assign(team_seed1=1, team_seed2=2))) == ROWS


@pytest.mark.parametrize("name", ["epoch", "trial"])
def test_epochs_and_trials_are_models_unless_they_are_a_subjects(name):
    frame = under(name, {seed: predictions(seed).assign(fold=np.arange(ROWS) % 3) for seed in range(3)})
    assert errors(read(frame)) == {f"{name}={seed}": mae(predictions(seed)) for seed in range(3)}
    assert len(read(frame.rename(columns={"id": "subject_id"})).models) == 1


def test_grids_in_several_files_are_named_after_them():
    grids = {f"{model}.csv": under("alpha", {seed: RUNS[model, seed] for seed in range(3)}) for model in MEANS}
    assert errors(read(grids)) == {f"{model}, alpha={seed}": mae(one) for (model, seed), one in RUNS.items()}


def test_a_grids_columns_show_their_own_values():
    data = read(under("trial", {seed: predictions(seed).assign(params_alpha=seed + 0.5) for seed in range(3)}))
    shown = ColumnTable(data.table, data.spec).to_frame().set_index(Field.COLUMN)[Field.VALUES]
    assert (shown["trial"], shown["params_alpha"]) == ("0, 1, 2", "0.5, 1.5, 2.5")


def test_data_sets_whose_ids_restart_are_targets():
    sizes = {"heart": 20, "liver": 30, "lung": ROWS}
    parts = {name: predictions()[-size:].assign(id=range(size)) for name, size in sizes.items()}
    assert read(under("dataset", parts)).spec.targets == tuple(sizes)
    assert not read(under("dataset", {"train": parts["lung"], "test": parts["liver"]})).spec.targets


def test_a_row_for_each_label_is_a_target_for_each():
    one = predictions(kind="classes").rename(columns={"y_pred": "y_prob"})
    assert read(under("label", {"art": one, "law": one.assign(id=one["id"].to_numpy()[::-1])})).spec.targets == (
        "art",
        "law",
    )


def test_the_names_of_files_may_be_the_targets():
    def given(shift):
        fat = {model: RUNS[model, 0].assign(id=lambda one: one["id"].to_numpy()[::-1]) for model in MEANS}
        files = {f"water_{model}.csv": RUNS[model, 1] for model in MEANS}
        return files | {f"fat_{model}.csv": one.add([0, shift, shift]) for model, one in fat.items()}

    wanted = {model: mae(RUNS[model, 0]) for model in MEANS}
    assert errors(read(given(500), target="fat")) == wanted
    (remedy,) = refusal(given(0.5)).remedies
    assert errors(read(given(0.5), target="fat", **remedy.options)) == wanted


def test_a_word_that_features_have_too_names_a_model_beside_another():
    frame = predictions().rename(columns={"y_pred": "ridge"}).assign(tree=predictions(1, 9)["y_pred"], lr=0.01)
    assert set(errors(read(frame))) == {"ridge", "tree"}


def test_a_column_that_is_scored_in_one_file_is_scored_in_all():
    files = {f"{noise}.csv": predictions(noise, noise).rename(columns={"y_pred": "out"}) for noise in (1, 40)}
    data = read({name: one.assign(took=np.random.default_rng(len(name)).random(ROWS)) for name, one in files.items()})
    assert set(errors(data)) == {"1", "40"}


def test_a_score_for_each_fold_is_a_summary():
    frame = pd.DataFrame({"fold": [0, 1, 2] * 2, "model": ["rf"] * 3 + ["knn"] * 3, "test_score": np.arange(6) / 7})
    assert "summaries, not predictions" in str(refusal(frame))
