"""Any input gives a result or an `InputError`. Set FUZZ_EXAMPLES for a longer search."""

import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import metrics
from metrics.intake.reading.source import Source
from tests.intake import odd_inputs

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "8"))
KINDS = ["FRAMES", "PARQUET", "DELIMITED", "JSON", "WORKBOOKS", "EXTREME", "DAMAGED"]


def outcome(content):
    try:
        result = metrics.evaluate(Source("odd", content))
        result.data.table.head()
        return json.dumps([result.verdict(), result.to_dict()], allow_nan=False)
    except metrics.InputError as error:
        return str(error)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=EXAMPLES)
@given(data=st.data())
def test_a_result_or_a_message(kind, data):
    assert outcome(data.draw(getattr(odd_inputs, kind)))
