import numpy as np
import pandas as pd
import pytest

from metrics.intake import table as tables
from metrics.intake.cells import arrow
from metrics.intake.reading import ledger, totals
from metrics.intake.receipt import itemised
from metrics.settings import Settings
from tests.intake.files import source

DRAWS = {
    "amounts": lambda draw, count: draw.normal(500, 100, count).round(1),
    "counts": lambda draw, count: draw.poisson(draw.choice([0.3, 2, 8, 60]), count),
    "ratings": lambda draw, count: draw.integers(1, 6, count),
    "labels": lambda draw, count: draw.integers(0, 2, count),
    "a heavy tail": lambda draw, count: draw.pareto(draw.choice([0.5, 1, 2]), count).round(draw.integers(3)),
    "zero mean": lambda draw, count: draw.normal(0, 3, count).round(draw.integers(4)),
    "steady": lambda draw, count: draw.normal(1000, 0.3, count).round(draw.integers(3)),
    "round prices": lambda draw, count: 5000 * draw.integers(10, 90, count),
    "mostly zero": lambda draw, count: (draw.random(count) < 0.2) * draw.gamma(2, 50, count).round(2),
    "an even series": lambda draw, count: 10.25 + 1.5 * np.arange(count),
    "runs": lambda draw, count: np.repeat(draw.normal(50, 9, count).round(3), 3)[:count],
}


def words(count):
    return ["".join(chr(97 + int(digit)) for digit in f"{number:03}") for number in range(count)]


def data(count=60, kind="amounts", ids="numbers", seed=0):
    draw = np.random.default_rng(seed)
    names = words(count) if ids == "words" else [str(1000 + number) for number in range(count)]
    return pd.DataFrame({"id": names, "actual": DRAWS[kind](draw, count), "pred": DRAWS[kind](draw, count)})


def summary(rows, label, actual="sum", pred=None, digits=2):
    values = {name: round(rows[name].agg(how), digits) for name, how in (("actual", actual), ("pred", pred or actual))}
    return pd.DataFrame([{"id": label, **values}]).assign(is_summary=True)


def blocks(rows, size):
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def subtotalled(rows, label, size=10, leads=False, **how):
    pairs = [(block, summary(block, label, **how)) for block in blocks(rows, size)]
    return [part for pair in pairs for part in (pair[::-1] if leads else pair)]


def opened(content, **options):
    return source(content).read(Settings().changed(**options))


def left_out(frame, **options):
    """Positions in the frame."""
    return np.setdiff1d(np.arange(len(frame)), opened(frame, **options).lines - 2).tolist()


def stacked(parts):
    frame = pd.concat(parts, ignore_index=True)
    return frame, np.flatnonzero(frame.pop("is_summary").notna()).tolist()


LAYOUTS = {
    "at the foot": lambda rows, label: [rows, summary(rows, label)],
    "on top": lambda rows, label: [summary(rows, label), rows],
    "at both ends": lambda rows, label: [summary(rows, label), rows, summary(rows, label)],
    "in the middle": lambda rows, label: [rows[:25], summary(rows, label), rows[25:]],
    "rounded": lambda rows, label: [rows, summary(rows, label, digits=0)],
    "a mean": lambda rows, label: [rows, summary(rows, label, "mean")],
    "a mean on top": lambda rows, label: [summary(rows, label, "mean"), rows],
    "a sum and a mean": lambda rows, label: [rows, summary(rows, label, "sum", "mean")],
    "a sum and a count": lambda rows, label: [rows, summary(rows, label, "sum", "count")],
    "a total, then a mean": lambda rows, label: [rows, summary(rows, label), summary(rows, "Ø", "mean")],
    "a mean, then a total": lambda rows, label: [rows, summary(rows, "Ø", "mean"), summary(rows, label)],
    "both on top": lambda rows, label: [summary(rows, label), summary(rows, "Ø", "mean"), rows],
    "subtotals": subtotalled,
    "subtotals that lead": lambda rows, label: subtotalled(rows, label, leads=True),
    "means of blocks": lambda rows, label: subtotalled(rows, label, actual="mean"),
    "subtotals and a total": lambda rows, label: [*subtotalled(rows, label), summary(rows, label)],
    "a total over subtotals": lambda rows, label: [summary(rows, label), *subtotalled(rows, label)],
    "a total under leading ones": lambda rows, label: [*subtotalled(rows, label, leads=True), summary(rows, label)],
    "subtotals of subtotals": lambda rows, label: [
        part for half in blocks(rows, 20) for part in (*subtotalled(half, label, 5), summary(half, label))
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("ids", "label"), [("numbers", "合計"), ("numbers", None), ("words", "Итого")])
def test_summaries_are_found_by_their_arithmetic_in_any_order_of_columns(layout, ids, label):
    frame, expected = stacked(LAYOUTS[layout](data(ids=ids), label))
    assert left_out(frame) == expected
    assert left_out(frame[["pred", "id", "actual"]]) == expected


@pytest.mark.parametrize("kind", DRAWS)
@pytest.mark.parametrize("layout", ["at the foot", "a total, then a mean", "subtotals"])
def test_totals_of_any_kind_of_amount(kind, layout):
    frame, expected = stacked(LAYOUTS[layout](data(kind=kind), "Yhteensä"))
    assert left_out(frame) == expected


def test_a_total_of_rows_that_were_rounded_afterwards():
    rows = data()
    frame, expected = stacked([rows, summary(rows, "Razem")])
    assert left_out(frame.round()) == expected


def test_a_group_of_one_row_has_a_subtotal_too():
    rows = data()
    parts = [part for block in (rows[:30], rows[30:31], rows[31:]) for part in (block, summary(block, "小计"))]
    frame, expected = stacked(parts)
    assert left_out(frame) == expected


def test_an_outdated_total_stays_unless_its_label_is_known():
    rows = data()
    assert left_out(stacked([rows, summary(rows[:-2], "Totaal")])[0]) == []
    assert left_out(stacked([rows, summary(rows.drop([7, 30]), "Totaal")])[0]) == []
    assert left_out(stacked([rows, summary(rows.drop([7, 30]), "Total")])[0]) == [60]


def clean_table(seed):
    draw = np.random.default_rng(seed)
    count = int(draw.choice([3, 4, 5, 6, 8, 12, 30, 100, 600, 5000], p=[0.12] * 8 + [0.03, 0.01]))
    make, other = (DRAWS[kind] for kind in draw.choice(list(DRAWS), 2))
    actual = make(draw, count)
    guesses = make(draw, count)
    pred = [guesses, actual, np.where(draw.random(count) < 0.8, actual, guesses), actual + draw.integers(-1, 2, count)]
    frame = pd.DataFrame({"actual": actual, "pred": pred[draw.integers(4)]})
    extras = {
        "id": [words(count), np.arange(count), np.arange(count) + 1][draw.integers(3)],
        "error": frame.actual - frame.pred,
        "feature": other(draw, count),
        "gappy": np.where(draw.random(count) < draw.choice([0.02, 0.2]), np.nan, other(draw, count)),
        "note": np.where(draw.random(count) < 0.1, None, "checked"),
        "firm": np.where((draw.random(count) < 0.1) & (np.arange(count) < count - 1), "Total", "Shell"),
    }
    return frame.assign(**{name: values for name, values in extras.items() if draw.random() < 0.3})


@pytest.mark.parametrize("first", range(0, 600, 100))
def test_no_clean_table_loses_a_row(first):
    assert [seed for seed in range(first, first + 100) if left_out(clean_table(seed))] == []


def test_features_filled_in_with_their_means_are_data():
    rows = data().assign(**{name: data(seed=seed).actual for seed, name in enumerate("abc", 1)})
    rows.loc[59, ["a", "b", "c"]] = rows[["a", "b", "c"]][:59].mean()
    assert left_out(rows) == []


@pytest.mark.parametrize("layout", ["at the foot", "on top", "a mean", "subtotals", "subtotals that lead"])
def test_a_long_table_shows_signs_of_its_summaries(layout, monkeypatch):
    monkeypatch.setattr(totals, "ALWAYS_SEARCHED", 2000)
    frame, expected = stacked(LAYOUTS[layout](data(2500, ids="words"), "Итого"))
    assert left_out(frame) == expected


def test_the_columns_of_a_long_clean_table_stay_unparsed(monkeypatch):
    lengths = []
    read_amounts = tables.read_amounts
    monkeypatch.setattr(tables, "read_amounts", lambda c, hints: lengths.append(len(c)) or read_amounts(c, hints))
    rows = data(30_000)
    assert left_out(rows.assign(gappy=rows.pred.where(rows.index % 7 > 0))) == []
    assert max(lengths) <= arrow.SAMPLE_ROWS


def test_many_rows_called_total_are_each_tried_only_a_few_times(monkeypatch):
    tried = []
    surprise = ledger.Ledger.surprise
    monkeypatch.setattr(
        ledger.Ledger, "surprise", lambda own, rows, *a, **k: tried.append(len(rows)) or surprise(own, rows, *a, **k)
    )
    rows = data(9000)
    assert left_out(rows.assign(firm=np.where(rows.index % 3, "Shell", "Total"))) == []
    assert len(tried) < 100
    assert sum(tried) < 12 * len(rows)


TEXT = (
    "id,actual,pred\n1,10.5,11\n2,20,18.25\nid,actual,pred\n3,30,33\n4,41,40\nΣ,101.5,102.25\nØ,25.38,25.56\nBy: Ann\n"
)


def test_the_receipt_shows_what_was_written():
    listed = itemised(opened(TEXT).receipt)
    assert dict(zip(listed["Line"], listed["Written"], strict=True)) == {
        4: "id | actual | pred",
        7: "Σ | 101.5 | 102.25",
        8: "Ø | 25.38 | 25.56",
        9: "By: Ann",
    }


@pytest.mark.parametrize("line", [4, 7, 8, 9])
def test_a_kept_line_is_restored_alone(line):
    found = opened(TEXT, keep=line)
    assert found.lines.tolist() == sorted([2, 3, 5, 6, line])
    assert line not in itemised(found.receipt)["Line"].tolist()


def test_a_kept_row_does_not_make_a_summary_of_the_next():
    text = "firm,actual,pred\nShell,10.5,11\nBP,20,18\nEni,33,30\nTotal,41,40\nMax,7,9\n"
    assert len(opened(text)) == 3
    assert len(opened(text, keep=5)) == 5


def test_footers_and_remarks_may_stand_in_any_column():
    rows = data().assign(**dict.fromkeys("abcdef", 1))
    footers = pd.DataFrame([{"id": "MAE", "pred": 3.5}, {"id": "Source: sales team"}])
    frame = pd.concat([rows, footers])
    assert left_out(frame) == left_out(frame[frame.columns[::-1]]) == [60, 61]
