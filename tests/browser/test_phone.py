"""Charts under a finger."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def device(dashboard):
    dashboard.page.set_viewport_size({"width": 390, "height": 844})
    device = dashboard.page.context.new_cdp_session(dashboard.page)
    device.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    yield device
    device.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
    device.detach()


def test_a_swipe_on_a_chart_scrolls_and_a_tapped_cell_shows_its_rows(dashboard, device):
    page = dashboard.page
    dashboard.open("/classification?sample=binary")
    cell = page.locator(".textpoint", has_text="false alarms")
    cell.evaluate("cell => cell.scrollIntoView({block: 'center'})")

    def touch(*rises):
        box = cell.bounding_box()
        for step, rise in enumerate(rises):
            point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2 - rise}
            device.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
            )
            page.wait_for_timeout(50)  # the pace of a finger
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        dashboard.settle()
        return box["y"] - cell.bounding_box()["y"]

    assert touch(0, 40, 80, 120, 120, 120, 120) > 60
    touch(0)
    expect(page.locator("[data-testid=stDataFrame]")).to_be_in_viewport(ratio=0.9)
