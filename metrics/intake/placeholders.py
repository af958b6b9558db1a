"""Outputs that may only hold a place, as the zeros do that `np.zeros` leaves where a model predicted nothing."""

from collections.abc import Iterator, Mapping

from metrics.base.errors import Remedy
from metrics.base.text import amount, listing
from metrics.intake.predictions import Predictions
from metrics.intake.receipt import Entry, accepting, doubt
from metrics.roles import Scale

USUAL_CODES = (-1, -9, -99, -100, -999, -9999, -99999, 99, 255, 999, 9999, 99999)


def may_hold_places(data: Predictions, codes: Mapping[str, float], why: str) -> Iterator[Entry]:
    """`codes` has each suspect model's value. Models that share one share a warning."""
    uses = data.spec.models()
    for code in dict.fromkeys(codes.values()):
        own = [uses[model][0] for model in codes if codes[model] == code and len(uses[model]) == 1]
        if columns := [use.column for use in own if use.scale == Scale.AS_WRITTEN]:
            key = f"placeholder:{code:g}"
            yield doubt(
                f"In some rows, {listing(columns)} {'is' if len(columns) == 1 else 'are'} exactly {amount(code)}, "
                f"{why}. That may only mark a missing value, but it is scored.",
                Remedy("Leave those rows out", {"filter": [f"{one}!={code:g}" for one in columns], "accept": key}),
                accepting(key, "It is a real value"),
            )
