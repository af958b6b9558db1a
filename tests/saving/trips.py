"""Saving and reopening, as a user would."""

import io
import json
import zipfile

import metrics
from metrics.intake.reading.source import Source
from metrics.saving.writing import saved_bytes
from tests.intake.files import sources


def saved(result, with_data=True):
    return Source("work.predlens", saved_bytes(result, with_data))


def reopened(result, **options):
    return metrics.evaluate(saved(result), **options)


def applied(result, content, **options):
    """Its choices, on other files."""
    return metrics.evaluate(sources(content), settings=saved(result, with_data=False), **options)


def members(file):
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def document(file):
    return json.loads(members(file)["predlens.json"])


def zipped(contents, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return Source("work.predlens", stream.getvalue())


def with_document(file, changed):
    return zipped(members(file) | {"predlens.json": json.dumps(changed)})


def each_target(result):
    targets = result.targets()
    return [result, *(targets.values() if targets else ())]


def figures(result):
    """For each target, what ranks the models and each one's value."""
    return [
        {
            "target": one.data.spec.target,
            "rows": len(one.data),
            "positive": one.positive,
            "metric": one.metric.key,
            "values": {scorer.name: scorer.value(one.metric) for scorer in one.scorers},
        }
        for one in each_target(result)
    ]


def outline(result):
    """The figures, with all that is said about the columns."""
    said = [
        (one.data.spec.to_dict() if one is result else one.data.spec.models(), one.design.unit, one.notes)
        for one in each_target(result)
    ]
    return figures(result), said, [(entry.note, entry.serious, len(entry.remedies)) for entry in result.entries()]
