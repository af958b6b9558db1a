"""A page's sections as tabs."""

from collections.abc import Callable, Mapping

from metrics import Evaluation
from metrics.present.section import Section
from pages.shared import blocks, choose
from pages.shared.session import Visit


def as_tabs(
    visit: Visit, result: Evaluation, page: str, model: str | None, by_hand: Mapping[Section, Callable[[], object]]
) -> None:
    """A section with controls is drawn `by_hand`, and any other from its blocks."""
    sections = {one.key: one for one in result.sections(model=model) if one.page == page}
    key, container = choose.tabs(visit, page, {key: one.tab for key, one in sections.items()})
    with container:
        if sections[key] in by_hand:
            by_hand[sections[key]]()
        else:
            blocks.draw(sections[key].blocks_for(result, model))
