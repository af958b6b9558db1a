import numpy as np
import pandas as pd
import pytest

from tests.intake.files import notes, pairs, read, refusal, table
from tests.intake.kinds import amount, code, near, row, stars, top


def written(pattern, values):
    return [pattern.format(value) for value in values]


@pytest.mark.parametrize(
    "unit", [" kg", "kg", " m²", "m2", " °C", "°", " km/h", " l/100km", " µg/m³", " sq ft", " Stück", " кг", "円", "k"]
)
@pytest.mark.parametrize("digits", [0, 1])
def test_amounts_with_one_unit_are_numbers(unit, digits):
    pattern = f"{{:.{digits}f}}{unit}"
    content = pd.DataFrame({"actual": written(pattern, amount), "pred": written(pattern, near)})
    data = read(content)
    np.testing.assert_allclose(pairs(data), np.column_stack([amount, near]), atol=0.51 / 10**digits)
    assert "150 values in actual were converted" in notes(data)
    assert table(content).column("actual").numbers().unit == unit.strip()


def test_spellings_of_one_unit_and_of_its_numbers():
    text = "actual;pred\n3,5 days;1 day\n1.200,5 Days;-2 days\n0;7days\nn/a;2 days\n"
    assert pairs(read(text)) == [(3.5, 1), (1200.5, -2), (0, 7)]


def test_a_few_whole_amounts_are_numbers_beside_fractions_or_on_request():
    content = pd.DataFrame({"actual": written("{} days", stars), "pred": written("{:.2f} days", near / 70)})
    assert read(content).actual.tolist() == stars.tolist()
    data = read(content.assign(pred=near / 70), task="regression")
    assert data.actual.tolist() == stars.tolist()
    assert "converted" in notes(data)


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("{:.1f} kg", "{:.1f} lb"),
        ("{:.0f} kg", "{:.0f} g"),
        ("{:.0f}k", "{:.0f}M"),
        ("{:.1f} mW", "{:.1f} MW"),
        ("{:.1f}k", "{:.0f}"),
        ("${:.2f}", "€{:.2f}"),
    ],
)
@pytest.mark.parametrize("every", [2, 200])
def test_mixed_units_are_refused(usual, other, every):
    actual = np.where(row % every == 1, written(other, amount), written(usual, amount))
    assert "“actual” mixes units" in str(refusal(pd.DataFrame({"actual": actual, "pred": written(usual, near)})))


def test_a_few_units_among_plain_numbers_are_a_warning():
    data = read(pd.DataFrame({"actual": np.where(row % 20, amount, "5k"), "pred": near}))
    assert [entry.note[:28] for entry in data.receipt if entry.serious] == ["actual mixes units: 8 values"]


@pytest.mark.parametrize(
    "classes",
    [
        ("1st", "2nd", "3rd"),
        ("3A", "3B", "4A"),
        ("12", "12a", "12b"),
        ("1 star", "2 stars", "4 stars"),
        ("2G", "3G", "4G"),
        ("0_cat", "1_dog", "2_fox"),
        ("3 Apr", "4 Apr", "25 May"),
    ],
)
@pytest.mark.parametrize("rows", [3, 150])
def test_labels_that_start_with_a_number_keep_their_names(classes, rows):
    names = np.array(classes)
    data = read(pd.DataFrame({"actual": names[row % 3], "pred": names[top]})[:rows])
    assert data.spec.classes == classes
    assert notes(data) == ""


def test_a_few_doses_that_repeat_are_classes():
    names = np.array(["0.5 mg", "5 mg", "10 mg"])
    assert read(pd.DataFrame({"actual": names[code], "pred": names[top]})).spec.classes == tuple(names)


@pytest.mark.parametrize(
    "ids", [[f"{n // 2}{'ab'[n % 2]}" for n in row], [f"{1990 + n // 2}Q{n % 2 + 2}" for n in row]]
)
def test_codes_are_no_amounts(ids):
    assert table(pd.DataFrame({"code": ids, "actual": amount})).column("code").numbers() is None
