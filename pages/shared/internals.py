"""All that reaches into Streamlit beyond its documented API. `requirements.txt` pins the release that it fits."""

import sys

from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.runtime import Runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

__all__ = ["UploadedFile", "forget_upload", "guard_privacy", "is_connected", "session_id"]

_RELIED_ON = (
    (MultiPartParser, "spool_max_size"),
    (net_util, "get_external_ip"),
    (MemoryUploadedFileManager, "remove_file"),
    (Runtime, "is_active_session"),
)


def guard_privacy() -> None:
    """At start-up. A patch on a name that has moved would lapse unseen, so the server refuses to start instead."""
    if missing := [f"{owner.__name__}.{name}" for owner, name in _RELIED_ON if not hasattr(owner, name)]:
        raise RuntimeError(f"Predlens needs {', '.join(missing)}. Install the versions in its requirements.")
    MultiPartParser.spool_max_size = sys.maxsize  # Starlette would write an upload over 1 MB to a temporary file
    # On seeing a foreign origin, Streamlit would ask an outside service for this machine's address.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(session: str) -> bool:
    return Runtime.exists() and Runtime.instance().is_active_session(session)


def forget_upload(file: UploadedFile) -> None:
    """Streamlit would keep its copy of the bytes until the tab closes."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
