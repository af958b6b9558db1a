import asyncio
from concurrent.futures import ThreadPoolExecutor
from http.cookies import SimpleCookie

import pytest
from starlette.responses import HTMLResponse

from pages.shared import keeping
from pages.shared.owner import COOKIE, OwnerCookie


def issued(method="GET", scheme="http", **headers):
    sent = []

    async def send(message):
        sent.append(message)

    pairs = [
        (name.replace("_", "-").encode(), value.encode()) for name, value in ({"accept": "text/html"} | headers).items()
    ]
    scope = {"type": "http", "method": method, "scheme": scheme, "headers": pairs}
    with ThreadPoolExecutor(1) as pool:  # Playwright keeps an event loop running in the main thread
        pool.submit(asyncio.run, OwnerCookie(HTMLResponse(""))(scope, None, send)).result()
    return SimpleCookie(dict(sent[0]["headers"]).get(b"set-cookie", b"").decode()).get(COOKIE)


def test_a_browser_gets_a_random_cookie_and_keeps_it():
    first = issued()
    assert (first["httponly"], first["samesite"], first["secure"]) == (True, "Lax", "")
    assert issued().value != first.value
    assert issued(cookie=f"{COOKIE}={first.value}").value == first.value
    assert len(issued(cookie=f"{COOKIE}=guessable").value) == 64


def test_the_cookie_is_secure_behind_tls():
    assert issued(scheme="https")["secure"] and issued(x_forwarded_proto="https")["secure"]


def test_only_a_page_carries_the_cookie():
    assert issued(accept="*/*") is None and issued("POST") is None


@pytest.mark.parametrize(
    ("address", "hosts", "minutes"),
    [
        ("localhost", ["localhost", "127.0.0.1", "::1"], None),
        ("localhost", ["predlens.example.org"], 30),
        ("localhost", [], 30),
        ("0.0.0.0", ["localhost"], 30),
        (None, ["localhost"], 30),
    ],
)
def test_any_other_address_or_host_makes_a_server_shared(monkeypatch, address, hosts, minutes):
    monkeypatch.setattr(keeping.st, "get_option", {"server.address": address, "server.allowedHosts": hosts}.get)
    assert keeping.patience() == minutes
    monkeypatch.setenv("PREDLENS_FORGET_AFTER_MINUTES", "90")
    assert "away for 90 minutes" in keeping.rule()
