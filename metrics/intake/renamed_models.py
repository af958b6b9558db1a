"""A lone model is named after its column, and one of several after its file. Its choices follow it."""

from metrics.intake.columns.propose import Proposal
from metrics.settings import PER_MODEL, Settings


def following_models(settings: Settings, before: Proposal, after: Proposal) -> Settings:
    now = _models_by_source(after)
    renamed = {old: now[source] for source, old in _models_by_source(before).items() if source in now}
    renamed = {old: new for old, new in renamed.items() if old not in now.values()}
    chosen = {name: pairs for name in PER_MODEL if isinstance(pairs := getattr(settings, name), tuple)}
    return settings.changed(
        **{name: {renamed.get(model, model): value for model, value in pairs} for name, pairs in chosen.items()}
    )


def _models_by_source(proposal: Proposal) -> dict[tuple[str, str], str]:
    """By file and header, where those belong to one model alone."""
    found: dict[tuple[str, str], set[str]] = {}
    for model, uses in proposal.spec.models().items():
        column = proposal.table.column(uses[0].column)
        found.setdefault((column.place.file, column.header), set()).add(model)
    return {source: models.pop() for source, models in found.items() if len(models) == 1}
