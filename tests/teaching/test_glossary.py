import pytest

from metrics.teaching.catalogue import LESSONS
from metrics.teaching.entry import Topic
from metrics.teaching.flashcards import COMES_BACK_AFTER, Deck, clue
from metrics.teaching.glossary import GLOSSARY, search
from tests.data import CATALOGUE

TAUGHT = """residual, error term, bias, curvature, growing spread, outlier, mean, median, mode, least squares, SST, SSR,
SSE, overfitting, held-out, degrees of freedom, confusion matrix, threshold, ROC curve, sensitivity, specificity, PPV,
NPV, prevalence, z-score, standardising, tail area, 68-95-99.7, skewness, kurtosis, Q-Q plot, IQR, fences, population,
sample, sampling distribution, central limit theorem, Cauchy, bias of an estimator, variance, Bessel's correction,
confidence interval, covariance, correlation, Anscombe's quartet, type I error, type II error, α, β, power, sample size,
t-test, rank test, maximum likelihood, sufficient statistic, prior, posterior, normal distribution, beta distribution,
gamma, exponential distribution, chi-squared, Bernoulli, binomial, Poisson, geometric, negative binomial, Dirichlet,
Wishart, exponential family, conjugate prior, nominal, ordinal, interval data, ratio data, parametric test"""


def test_every_metric_has_an_entry_in_the_catalogues_words():
    for metrics in CATALOGUE.values():
        for metric in metrics.values():
            assert any(
                entry.term.startswith(metric.name)
                and (entry.formula, entry.meaning[1:]) == (metric.formula, metric.meaning[1:])
                for entry in search(metric.name)
            ), metric.name


def test_every_idea_that_is_taught_is_the_first_result_for_its_name():
    for idea in (name.strip() for name in TAUGHT.split(",")):
        first = search(idea)[0]
        assert any(idea.casefold() in name.casefold() for name in (first.term, *first.aliases)), idea


def test_terms_are_unique_and_link_to_views_that_exist():
    assert len({entry.term.casefold() for entry in GLOSSARY}) == len(GLOSSARY)
    for entry in GLOSSARY:
        assert entry.lesson is None or entry.view in (None, LESSONS[entry.lesson].view(entry.view).title), entry.term


@pytest.mark.parametrize(
    ("query", "term"),
    [
        ("ppv", "Precision"),
        ("r2", "R²"),
        ("  RECALL ", "Recall"),
        ("standardizing", "Standardising"),
        ("heteroskedasticity", "Growing spread"),
        ("bessels", "Bessel's correction"),
        ("qq plot", "Q-Q plot"),
        *((name, "Adjusted R²") for name in ("adjusted R-squared", "adj. R^2", "adjusted r square", "adjusted_r2")),
        *((name, "R²") for name in ("R-squared", "rsquared", "r2_score", "r sq")),
        *((name, "Type I error") for name in ("type 1 error", "Type-one errors", "type1", "type I")),
        *((name, "Type II error") for name in ("type 2 error", "type two", "type ii eror")),
        *((name, "Chi-squared distribution") for name in ("χ²", "chi2", "chi square")),
        ("sigma", "Standard deviation"),
        ("F-1 score", "F1"),
        ("z scores", "z-score"),
        ("residuals", "Residual"),
        ("what is a p value?", "p-value"),
        ("mean square error", "MSE"),
        ("confidance intervals", "Confidence interval"),
        ("overfiting", "Overfitting"),
        ("kurt", "Kurtosis"),
        ("blood group", "Nominal data"),
    ],
)
def test_search_finds_aliases_parts_and_misspellings(query, term):
    assert search(query)[0].term == term


def test_search_with_nothing_to_find():
    assert search("zzzz") == []
    assert search("") == search(".*[") == list(GLOSSARY)
    assert {entry.topic for entry in search("mean", Topic.INFERENCE)} == {Topic.INFERENCE}


def test_a_missed_card_comes_back_until_it_is_known():
    deck = Deck.of(GLOSSARY[:10], seed=0)
    assert set(deck.waiting) == set(GLOSSARY[:10]) and deck.waiting != GLOSSARY[:10]
    missed, deck = deck.waiting[0], deck.turned().answered(False)
    assert (deck.waiting.index(missed), deck.known, deck.is_turned) == (COMES_BACK_AFTER, 0, False)
    assert deck.answered(True) == deck
    for _ in range(10):
        deck = deck.turned().answered(True)
    assert not deck.waiting
    assert deck.result() == "You knew 9 of 10 cards at the first try."


def test_a_clue_hides_the_answer():
    assert clue(search("Macro F1")[0]).startswith("… for each class")
    assert clue(search("Median")[0]) == search("Median")[0].meaning
