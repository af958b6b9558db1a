"""Hypothesis draws the same examples on every run."""

from unittest import mock

from hypothesis import HealthCheck, Phase, settings
from hypothesis.internal.conjecture import providers

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],  # it reads the clock, so a busy machine would fail it
    phases=[Phase.explicit, Phase.generate, Phase.shrink],
    report_multiple_bugs=False,
)
settings.load_profile("repeatable")

# It also draws the literals of whichever modules are imported, and has no setting against that.
# A test would then get other examples alone than in the suite, and after every edit of the source.
mock.patch.object(providers, "_get_local_constants", lambda: providers._local_constants).start()
