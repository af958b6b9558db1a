"""The cookie by which a browser proves that an analysis is its own."""

import re
import secrets
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "predlens_browser"
_AS_ISSUED = re.compile("[0-9a-f]{64}")
_LIFE = 400 * 24 * 3600  # seconds, the most that browsers allow; each visit renews it


def owner_of(cookies: Mapping[str, str]) -> str | None:
    value = cookies.get(COOKIE, "")
    return value if _AS_ISSUED.fullmatch(value) else None


class OwnerCookie:
    """Set with pages only, since a proxy may cache any other response for everyone."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or "text/html" not in HTTPConnection(scope).headers.get("accept", ""):
            await self._app(scope, receive, send)
            return

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.append("set-cookie", _cookie_for(HTTPConnection(scope)))
                headers["cache-control"] = "private, no-cache"
            await send(message)

        await self._app(scope, receive, send_with_cookie)


def _cookie_for(request: HTTPConnection) -> str:
    owner = owner_of(request.cookies) or secrets.token_hex(32)
    is_encrypted = request.scope["scheme"] == "https" or "https" in request.headers.get("x-forwarded-proto", "")
    # Under SameSite=Strict, a link from another site would arrive without the cookie, and so replace it.
    cookie = f"{COOKIE}={owner}; Max-Age={_LIFE}; Path=/; HttpOnly; SameSite=Lax"
    return f"{cookie}; Secure" if is_encrypted else cookie
