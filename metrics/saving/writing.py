"""A result as a saved file."""

import io
import json
import zipfile

from metrics.command_line import written_options
from metrics.evaluation import Evaluation


def saved_bytes(result: Evaluation) -> bytes:
    choices: dict[str, list[str]] = {}
    for name, text in written_options(result.asked()):
        choices.setdefault(name, []).append(text)
    sources, buffer = result.dataset.sources, io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("predlens.json", json.dumps({"files": [one.name for one in sources], "choices": choices}))
        for place, one in enumerate(sources):
            archive.writestr(
                f"data/{place}", one.content if isinstance(one.content, bytes) else one.content.to_parquet()
            )
    return buffer.getvalue()
