"""The files that somebody gave, any of which may be a saved analysis."""

import io
import json
import zipfile
from collections.abc import Sequence

from metrics.command_line import options_from_flags
from metrics.intake.dataset import Dataset
from metrics.intake.reading.source import Source
from metrics.scoring.metric import Metric
from metrics.settings import OPTIONS, Settings
from metrics.workspace import Workspace


def opened(sources: Sequence[Source], extra_metrics: Sequence[Metric] = ()) -> tuple[Workspace, Settings]:
    """No table is read yet. Raises `InputError` for a saved file that is damaged, or has no data to apply to."""
    content = sources[0].content if sources else None
    if not isinstance(content, bytes) or content[30:43] != b"predlens.json":
        return Workspace(Dataset(list(sources)), extra_metrics), Settings()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        saved = json.loads(archive.read("predlens.json"))
        files = [Source(name, archive.read(f"data/{place}")) for place, name in enumerate(saved["files"])]
    given = {name: texts if OPTIONS[name].repeats else texts[0] for name, texts in saved["choices"].items()}
    return Workspace(Dataset(files), extra_metrics), Settings().changed(**options_from_flags(given))
