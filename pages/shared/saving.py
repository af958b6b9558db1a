"""The control that downloads an analysis as a saved file."""

import streamlit as st

from metrics import Evaluation
from metrics.intake.reading.source import stem_of
from metrics.saving.archive import SUFFIX
from metrics.saving.writing import saved_bytes
from pages.shared import choose, show
from pages.shared.session import Visit

_WITH_DATA = "save with data"
_HOLDS = {
    True: "It holds your choices and the whole files, with their unused columns and sheets. "
    "Drop it in to come back to these figures.",
    False: "It holds your choices and no rows: only the names of files, columns and models, class labels and filter "
    "values. Drop it in together with these files, or with newer ones.",
}


def save_control(visit: Visit, result: Evaluation) -> None:
    with_data = visit.choices.get(_WITH_DATA, True)
    name = stem_of(visit.dataset.sources[0].name) + ("" if with_data else "-choices") + SUFFIX
    with st.popover("Save the analysis", icon=":material/save:"), st.container(width=300):
        st.toggle("Include the data", **choose.remembered(visit, _WITH_DATA, True))
        show.quiet(_HOLDS[with_data])
        st.download_button(
            f"Download the {SUFFIX} file",
            visit.lend(f"analysis {with_data}", lambda: saved_bytes(result, with_data)),
            name,
            "application/octet-stream",  # as a zip, a browser might rename or unpack it
            type="primary",
            on_click="ignore",
        )
