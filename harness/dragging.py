"""A pointer on a slider, and what the page shows meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from playwright.sync_api import Locator

# The words of every pane, and every chart's text and lines.
SHOWN = """() => [...document.querySelectorAll('.pane-words, .js-plotly-plot :is(text, .trace path, .shapelayer path)')]
    .map(one => one.getAttribute('d') ?? one.textContent)"""


@contextmanager
def held(slider: Locator) -> Iterator[Callable[[float], None]]:
    """Presses its thumb, and yields a function that moves the pointer to a share of the track."""
    mouse, box = slider.page.mouse, slider.bounding_box()
    assert box is not None

    def move(share: float) -> None:
        mouse.move(box["x"] + 6 + share * (box["width"] - 12), box["y"] + box["height"] / 2)

    move(slider.evaluate("one => one.value / one.max"))
    mouse.down()
    try:
        yield move
    finally:
        mouse.up()
