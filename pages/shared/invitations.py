"""Files that the command or a notebook hands over, each for the first browser that brings its secret."""

import os
import pickle
import secrets
import sys
from contextlib import suppress
from threading import Thread
from typing import TextIO

import streamlit as st

from metrics.launch import PIPE_VARIABLE, Handover
from pages.shared import loading, session

_INVITATION = "invitation"
_WAITING: dict[str, bytes] = {}


def listen() -> None:
    """At start-up. Only the process that started the server can write to its standard input."""
    if os.environ.pop(PIPE_VARIABLE, None):
        replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # nobody reads the pipe, so a stray print would fill it
        Thread(target=_answer, args=(replies,), daemon=True).start()


def accept() -> None:
    if (secret := st.query_params.get(_INVITATION)) is None:
        return
    if packed := _WAITING.pop(secret, None):
        handover: Handover = pickle.loads(packed)
        loading.receive(handover.sources, given=handover.settings, extra_metrics=handover.extra_metrics)
    elif not session.latest_token():
        session.refuse("This address opens its data only once, and has been used.")
    del st.query_params[_INVITATION]


def _answer(replies: TextIO) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            print(_invite(*pickle.load(sys.stdin.buffer)), file=replies, flush=True)
    os._exit(0)  # whoever started the server has gone, and there is nothing to write


def _invite(import_path: list[str], packed: bytes | None) -> str:
    if packed is None:
        return _root()
    sys.path += [folder for folder in import_path if folder not in sys.path]  # for the modules of a user's own metrics
    secret = secrets.token_urlsafe()
    _WAITING[secret] = packed
    return f"{_root()}/scoreboard?{_INVITATION}={secret}"


def _root() -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host, base = st.get_option("browser.serverAddress"), st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}/{base}".rstrip("/")
