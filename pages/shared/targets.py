"""Several targets or labels: the picker that opens one, and all of them side by side."""

import streamlit as st

from metrics import Evaluation
from metrics.analyses.across_targets import AcrossTargets, separate_targets
from pages.shared import blocks, choose, show
from pages.shared.session import Visit

_ALL = ""  # no target has an empty name, and a select box takes None for no choice
_WIDTH = 200


def picker(visit: Visit, result: Evaluation | None = None) -> None:
    """Without a result too, so that a target that cannot be scored is no dead end."""
    targets = result.targets() if result else visit.workspace.targets(visit.settings)
    if targets is None:
        return
    options = [*([_ALL] if targets.have_a_whole else []), *targets]
    opened = result.data.spec.target if result else visit.settings.target
    short = choose.fitted(targets.names, _WIDTH)
    st.selectbox(
        "Label" if targets.have_a_whole else "Target",
        options,
        format_func=lambda name: "All labels" if name == _ALL else short(name),
        width=_WIDTH,
        **choose.bound(visit, "target", opened if opened in options else options[0], lambda name: _open(visit, name)),
    )


def overview(result: Evaluation) -> None:
    if targets := separate_targets(result):
        blocks.draw(AcrossTargets(targets).blocks())
        show.text("in full. Choose another target at the top of any page.", str(result.data.spec.target))


def _open(visit: Visit, name: str) -> None:
    visit.change(target=None if name == _ALL else name)
