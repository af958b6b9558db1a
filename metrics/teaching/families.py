"""Named distributions of one number: their parameters, curves and moments."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special

from metrics.base.arrays import Array, Floats
from metrics.teaching.controls import Slider
from metrics.teaching.populations import normal_density


@dataclass(frozen=True)
class Facts:
    name: str
    describes: str
    statistic: str  # sufficient, and in the exponent; empty if it is not an exponential family
    prior: str  # conjugate
    condition: str = ""  # under which it is an exponential family

    @property
    def summary(self) -> str:
        family = f"An exponential family {self.condition}".strip() if self.statistic else "Not an exponential family"
        return f"{family}. Conjugate prior: {self.prior}."


@dataclass(frozen=True, kw_only=True)
class Family:
    """Each function takes the parameters last, in the order of their sliders."""

    facts: Facts
    parameters: tuple[Slider, ...]
    formula: str
    moments_formula: str
    span: tuple[float, float]  # always drawn; more is, where the tail needs it
    density: Callable[..., Floats]
    cumulative: Callable[..., Floats]
    moments: Callable[..., tuple[float, float]]  # mean and variance
    draw: Callable[..., Array]  # from a generator and a count
    is_discrete: bool = False
    is_named_after_person: bool = False

    @property
    def name_in_sentence(self) -> str:
        return self.facts.name if self.is_named_after_person else self.facts.name.lower()


def beta_density(x: Floats, a: float, b: float) -> Floats:
    return np.asarray(np.exp(special.xlogy(a - 1, x) + special.xlog1py(b - 1, -x) - special.betaln(a, b)))


def _gamma_density(x: Floats, shape: float, rate: float) -> Floats:
    return np.asarray(rate * np.exp(special.xlogy(shape - 1, rate * x) - rate * x - special.gammaln(shape)))


def _binomial_mass(k: Floats, n: int, p: float) -> Floats:
    return np.asarray(special.binom(n, k) * p**k * (1 - p) ** (n - k))


def _chance(key: str, default: float) -> Slider:
    return Slider(key, "Chance of success, p", 0.05, 0.95, default, 0.05)


FAMILIES = (
    Family(
        facts=Facts(
            "Normal",
            "the sum of many small, independent effects",
            "Σx, Σx²",
            "normal for the mean when σ is known, normal-inverse-gamma for both",
        ),
        parameters=(Slider("mu", "Mean, μ", -4.0, 4.0, 0.0, 0.1), Slider("sigma", "SD, σ", 0.3, 3.0, 1.5, 0.1)),
        formula="exp(−(x − μ)² / 2σ²) / (σ√(2π))",
        moments_formula="μ and σ²",
        span=(-10, 10),
        density=normal_density,
        cumulative=lambda x, mean, sd: special.ndtr((x - mean) / sd),
        moments=lambda mean, sd: (mean, sd**2),
        draw=lambda rng, count, mean, sd: rng.normal(mean, sd, count),
    ),
    Family(
        facts=Facts("Beta", "an unknown share or chance, between 0 and 1", "Σ ln x, Σ ln(1 − x)", "none in common use"),
        parameters=(
            Slider("a", "Pull towards 1, a", 0.5, 20.0, 2.0, 0.5),
            Slider("b", "Pull towards 0, b", 0.5, 20.0, 5.0, 0.5),
        ),
        formula="x^(a − 1) · (1 − x)^(b − 1) / B(a, b)",
        moments_formula="a / (a + b) and ab / ((a + b)²(a + b + 1))",
        span=(0, 1),
        density=beta_density,
        cumulative=lambda x, a, b: special.betainc(a, b, x),
        moments=lambda a, b: (a / (a + b), a * b / ((a + b) ** 2 * (a + b + 1))),
        draw=lambda rng, count, a, b: rng.beta(a, b, count),
    ),
    Family(
        facts=Facts(
            "Gamma",
            "a positive amount, such as the wait for several events",
            "Σx, Σ ln x",
            "gamma for the rate when the shape is known",
        ),
        parameters=(Slider("shape", "Shape, k", 0.5, 10.0, 3.0, 0.5), Slider("rate", "Rate, λ", 0.5, 4.0, 1.0, 0.1)),
        formula="λ^k · x^(k − 1) · exp(−λx) / Γ(k)",
        moments_formula="k / λ and k / λ²",
        span=(0, 12),
        density=_gamma_density,
        cumulative=lambda x, shape, rate: special.gammainc(shape, rate * x),
        moments=lambda shape, rate: (shape / rate, shape / rate**2),
        draw=lambda rng, count, shape, rate: rng.gamma(shape, 1 / rate, count),
    ),
    Family(
        facts=Facts("Exponential", "the wait for the next event, when events come at a steady rate", "Σx", "gamma"),
        parameters=(Slider("events", "Rate, λ", 0.2, 4.0, 1.0, 0.1),),
        formula="λ · exp(−λx)",
        moments_formula="1 / λ and 1 / λ²",
        span=(0, 8),
        density=lambda x, rate: _gamma_density(x, 1, rate),
        cumulative=lambda x, rate: -np.expm1(-rate * x),
        moments=lambda rate: (1 / rate, 1 / rate**2),
        draw=lambda rng, count, rate: rng.exponential(1 / rate, count),
    ),
    Family(
        facts=Facts(
            "Chi-squared", "a sum of independent, squared standard normal values", "Σ ln x", "none in common use"
        ),
        parameters=(Slider("df", "Degrees of freedom, k", 1, 30, 4),),
        formula="a gamma with shape k / 2 and rate 1 / 2",
        moments_formula="k and 2k",
        span=(0, 25),
        density=lambda x, degrees: _gamma_density(x, degrees / 2, 0.5),
        cumulative=lambda x, degrees: special.chdtr(degrees, x),
        moments=lambda degrees: (degrees, 2 * degrees),
        draw=lambda rng, count, degrees: rng.chisquare(degrees, count),
    ),
    Family(
        facts=Facts("Bernoulli", "one trial that succeeds (1) or fails (0)", "Σx", "beta"),
        parameters=(_chance("bernoulli-p", 0.3),),
        formula="p for 1, and 1 − p for 0",
        moments_formula="p and p(1 − p)",
        span=(0, 1),
        density=lambda k, p: _binomial_mass(k, 1, p),
        cumulative=lambda k, p: special.bdtr(k, 1, p),
        moments=lambda p: (p, p * (1 - p)),
        draw=lambda rng, count, p: rng.binomial(1, p, count),
        is_discrete=True,
        is_named_after_person=True,
    ),
    Family(
        facts=Facts("Binomial", "the successes in a fixed number of independent trials", "Σx", "beta", "for a fixed n"),
        parameters=(Slider("trials", "Trials, n", 1, 60, 20), _chance("binomial-p", 0.3)),
        formula="C(n, x) · p^x · (1 − p)^(n − x)",
        moments_formula="np and np(1 − p)",
        span=(0, 20),
        density=_binomial_mass,
        cumulative=lambda k, n, p: special.bdtr(np.minimum(k, n), n, p),
        moments=lambda n, p: (n * p, n * p * (1 - p)),
        draw=lambda rng, count, n, p: rng.binomial(n, p, count),
        is_discrete=True,
    ),
    Family(
        facts=Facts("Poisson", "the events in a stretch of time, when they come at a steady rate", "Σx", "gamma"),
        parameters=(Slider("lambda", "Expected events, λ", 0.5, 30.0, 4.0, 0.5),),
        formula="λ^x · exp(−λ) / x!",
        moments_formula="both λ",
        span=(0, 20),
        density=lambda k, rate: np.exp(special.xlogy(k, rate) - rate - special.gammaln(k + 1)),
        cumulative=lambda k, rate: special.pdtr(k, rate),
        moments=lambda rate: (rate, rate),
        draw=lambda rng, count, rate: rng.poisson(rate, count),
        is_discrete=True,
        is_named_after_person=True,
    ),
    Family(
        facts=Facts("Geometric", "the trials up to and including the first success", "Σx", "beta"),
        parameters=(_chance("geometric-p", 0.25),),
        formula="(1 − p)^(x − 1) · p",
        moments_formula="1 / p and (1 − p) / p²",
        span=(1, 20),
        density=lambda k, p: (1 - p) ** (k - 1) * p,
        cumulative=lambda k, p: 1 - (1 - p) ** k,
        moments=lambda p: (1 / p, (1 - p) / p**2),
        draw=lambda rng, count, p: rng.geometric(p, count),
        is_discrete=True,
    ),
    Family(
        facts=Facts(
            "Negative binomial",
            "the failures before the rth success, or counts more varied than a Poisson's",
            "Σx",
            "beta",
            "for a fixed r",
        ),
        parameters=(Slider("successes", "Successes, r", 1, 10, 3), _chance("negative-p", 0.4)),
        formula="C(x + r − 1, x) · p^r · (1 − p)^x",
        moments_formula="r(1 − p) / p and r(1 − p) / p²",
        span=(0, 20),
        density=lambda k, r, p: special.binom(k + r - 1, k) * p**r * (1 - p) ** k,
        cumulative=lambda k, r, p: special.betainc(r, k + 1, p),
        moments=lambda r, p: (r * (1 - p) / p, r * (1 - p) / p**2),
        draw=lambda rng, count, r, p: rng.negative_binomial(r, p, count),
        is_discrete=True,
    ),
)
DIRICHLET = Facts("Dirichlet", "several shares that add up to 1", "Σ ln x, for each share", "none in common use")
WISHART = Facts(
    "Wishart",
    "the scatter matrix of several normal variables",
    "ΣX, Σ ln det X",
    "inverse Wishart for the scale when the degrees of freedom are known",
)
OUTSIDERS = (
    Facts(
        "Uniform",
        "a value that is equally likely to lie anywhere from 0 to an unknown limit",
        "",
        "Pareto for the upper limit",
    ),
    Facts("Cauchy", "the ratio of two independent standard normal values, which has no mean or variance", "", "none"),
)
ALL_FACTS = (*(family.facts for family in FAMILIES), DIRICHLET, WISHART, *OUTSIDERS)
