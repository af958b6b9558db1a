import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from pages.shared import internals, shell


def test_a_foreign_origin_prompts_no_outside_lookup(monkeypatch):
    lookups = []
    monkeypatch.setattr(net_util, "get_external_ip", lambda: lookups.append("external"))
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)

    async def serve():
        async with shell.lifespan(None):
            return is_url_from_allowed_origins("http://other.invalid")

    with ThreadPoolExecutor(1) as pool:  # Playwright keeps an event loop running in the main thread
        assert pool.submit(asyncio.run, serve()).result() is False
    assert lookups == []


def test_the_server_refuses_to_start_when_a_patched_name_has_moved(monkeypatch):
    monkeypatch.delattr(net_util, "get_external_ip")
    with pytest.raises(RuntimeError, match="get_external_ip"):
        internals.guard_privacy()
