"""The glossary's ideas. Its metrics and distributions are defined where they are declared."""

from functools import partial

from metrics.teaching.entry import GlossaryEntry, Topic

_regression = partial(GlossaryEntry, topic=Topic.REGRESSION)
_classification = partial(GlossaryEntry, topic=Topic.CLASSIFICATION)
_data = partial(GlossaryEntry, topic=Topic.DATA)
_inference = partial(GlossaryEntry, topic=Topic.INFERENCE)

_REGRESSION = (
    _regression(
        "Residual",
        "The actual value minus the predicted one. Above zero, the model predicted too low.",
        lesson="residuals",
        formula="y − ŷ",
    ),
    _regression(
        "Error term",
        "The distance of an observation from the true relationship, which is never seen. A residual estimates it.",
        lesson="residuals",
        view="Error or residual",
        aliases=("disturbance",),
        advice=("In the names of scores, such as mean absolute error, “error” means the residual.",),
    ),
    _regression(
        "Residual plot",
        "Each row's miss, drawn against its prediction. A healthy model leaves an even, shapeless band around zero.",
        lesson="residuals",
        advice=("Against the actual value, even a healthy model shows a slope.",),
    ),
    _regression(
        "Curvature",
        "A bend in the residuals: the model runs high at some levels of the prediction and low at others.",
        lesson="residuals",
        aliases=("non-linearity",),
    ),
    _regression(
        "Growing spread",
        "Misses that scatter more widely at some levels of the prediction than at others.",
        lesson="residuals",
        aliases=("heteroscedasticity", "uneven spread"),
        advice=("The predictions can still be right on average, but one margin of error will not suit them all.",),
    ),
    _regression(
        "Least squares",
        "Fitting a model by making the sum of its squared residuals as small as possible.",
        lesson="r-squared",
        aliases=("OLS",),
        advice=(
            "It does not need normal data. Normal errors matter for tests on small samples, and for the usual "
            "prediction intervals.",
        ),
    ),
    _regression(
        "Overfitting",
        "Learning the accidents of the training rows, so that a model does better on them than on new ones.",
        lesson="overfitting",
    ),
    _regression(
        "Held-out data",
        "Rows kept away from training, so that a score on them shows how the model does on new ones.",
        lesson="overfitting",
        aliases=("test set",),
        advice=("Rows that were used to pick a model or a threshold flatter it too.",),
    ),
    _regression(
        "Degrees of freedom",
        "The number of values still free to vary once some have been used up in estimating parameters.",
        lesson="overfitting",
        formula="n − p − 1, for the residuals of p predictors and an intercept",
    ),
    _regression(
        "Baseline",
        "A guess that uses no predictors, such as the mean or the commonest class. A useful model must beat it.",
        lesson="r-squared",
    ),
    _regression(
        "Naive forecast",
        "The last value that was known, repeated. It costs nothing, so a useful forecast must beat it.",
        lesson="naive-forecast",
        aliases=("last value", "persistence forecast", "random walk"),
        formula="ŷ(t + h) = y(t)",
        advice=("Where a series moves slowly, it has a high R² too, so beating the mean proves little.",),
    ),
    _regression(
        "Seasonal naive forecast",
        "The latest known value from the same point of the season, such as last July for this July.",
        lesson="naive-forecast",
        view="Add a season",
        aliases=("snaive", "season"),
    ),
    _regression(
        "Scaled error",
        "A forecast's error over that of the naive forecast on the same series, so that series of any size compare.",
        lesson="naive-forecast",
        advice=("The scale looks one step or one season ahead, so a good forecast of later times can score above 1.",),
    ),
    _regression(
        "Forecast origin",
        "The last time that a forecast could see: its cutoff. A fair baseline sees nothing later either.",
        lesson="naive-forecast",
        view="Look further ahead",
        aliases=("forecast cutoff",),
    ),
    _regression(
        "Horizon",
        "How many steps after its cutoff a forecast is for. The best model at one horizon may lose at another.",
        lesson="naive-forecast",
        view="Look further ahead",
        aliases=("lead time", "steps ahead"),
    ),
    _regression(
        "Backtest",
        "Forecasting from several past cutoffs, each time with only what was known then, and scoring what followed.",
        lesson="naive-forecast",
        view="Look further ahead",
        aliases=("rolling origin", "time series cross-validation", "walk-forward"),
        advice=("Forecasts of the same times share their luck, so they are less evidence than their number suggests.",),
    ),
)

_CLASSIFICATION = (
    _classification(
        "Confusion matrix",
        "A table that counts rows by their actual class and their predicted one. The diagonal holds the right answers.",
        lesson="threshold",
        advice=("Tools differ on which way round it goes. Here rows are actual and columns predicted.",),
    ),
    _classification(
        "Threshold",
        "The score at or above which a row is called positive. Lowering it finds more positives and raises more "
        "false alarms.",
        lesson="threshold",
        aliases=("cut-off",),
        advice=("Trading recall for precision is usual along one model's thresholds, but it is not a law.",),
    ),
    _classification(
        "ROC curve",
        "Recall against the false positive rate, traced out as the threshold moves from highest to lowest.",
        lesson="threshold",
        aliases=("receiver operating characteristic",),
        advice=("Its horizontal axis is 1 − specificity, not specificity.",),
    ),
    _classification(
        "Precision-recall curve",
        "The share of alarms that are right against the share of positives that are found, at every threshold.",
        lesson="threshold",
        advice=("Guessing gives a level line at the prevalence, so curves from different populations do not compare.",),
    ),
    _classification(
        "Class imbalance",
        "One class far outnumbering another, so that always naming it scores a high accuracy.",
        lesson="prevalence",
        aliases=("accuracy paradox",),
    ),
    _classification(
        "Calibration",
        "Whether probabilities mean what they say: of the rows given 30%, about 30% should be positive.",
        advice=("A model can rank well and be badly calibrated. AUC does not see the difference.",),
    ),
)

_DATA = (
    _data(
        "Nominal data",
        "Categories with no order, such as blood group. Counts and the mode make sense; the median and mean do not.",
        aliases=("categorical", "levels of measurement"),
    ),
    _data(
        "Ordinal data",
        "Categories with an order but no fixed distance between them, such as mild, moderate and severe. "
        "The median and ranks make sense.",
        advice=("A mean of their codes assumes that the steps are equal.",),
    ),
    _data(
        "Interval data",
        "Numbers with equal steps but an arbitrary zero, such as °C. Differences and means make sense; "
        "“twice as much” does not.",
        advice=("Percentage errors have no meaning on such a scale.",),
    ),
    _data(
        "Ratio data",
        "Numbers with equal steps and a true zero, such as weight or sales. Differences, means and percentages all "
        "make sense.",
        lesson="percentage-errors",
    ),
    _data(
        "Mean",
        "The total divided by the count: the balance point, and the single guess with the least squared error.",
        lesson="outliers",
        view="Best single guess",
        aliases=("average",),
        formula="Σx / n",
    ),
    _data(
        "Median",
        "The middle value once they are sorted, and the single guess with the least absolute error.",
        lesson="outliers",
        view="Best single guess",
    ),
    _data(
        "Mode",
        "The commonest value, or the peak of a distribution. There can be several.",
        lesson="shape",
        advice=("Mode, median and mean usually line up in that order towards the long tail, but not always.",),
    ),
    _data(
        "Variance",
        "The average squared distance from the mean, in squared units.",
        lesson="estimators",
        view="Bessel's correction",
        formula="Σ(x − x̄)² / (n − 1) for a sample, and over n for a whole population",
    ),
    _data(
        "Standard deviation",
        "The square root of the variance: a typical distance from the mean, in the data's own units.",
        lesson="normal",
        aliases=("SD", "σ"),
    ),
    _data(
        "z-score",
        "How many standard deviations a value lies above the mean; negative below it.",
        lesson="normal",
        formula="(x − mean) / SD",
    ),
    _data(
        "Standardising",
        "Turning every value into its z-score, which gives a mean of 0 and an SD of 1.",
        lesson="normal",
        advice=("It leaves the shape as it was: skewed data stays skewed.",),
    ),
    _data(
        "Tail area",
        "The share of a distribution that lies beyond a given value, on one side or on both.",
        lesson="normal",
    ),
    _data(
        "68-95-99.7 rule",
        "The percentages of a normal curve that lie within one, two and three standard deviations of its mean.",
        lesson="normal",
        view="68, 95, 99.7",
        aliases=("empirical rule",),
        advice=("Other shapes have other percentages.",),
    ),
    _data(
        "Skewness",
        "A measure of asymmetry: positive with a long right tail, negative with a long left one.",
        lesson="shape",
        advice=("It does not measure distance from normal: a symmetric shape can be far from it.",),
    ),
    _data(
        "Kurtosis",
        "A measure of how heavy the tails are. A normal curve has 3, and the excess form subtracts that.",
        lesson="shape",
        aliases=("excess kurtosis",),
        advice=("Neither a high nor a low value is a reason to trim the data.",),
    ),
    _data(
        "Q-Q plot",
        "Sorted values against where a normal curve would put them. Skew bows the line; heavy tails bend both ends.",
        lesson="shape",
        aliases=("quantile-quantile plot",),
    ),
    _data(
        "Quartiles",
        "The three values that cut sorted data into quarters. The second is the median.",
        lesson="shape",
        view="Why 1.5?",
        aliases=("Q1", "Q3"),
    ),
    _data(
        "Interquartile range",
        "The width of the middle half of the data.",
        lesson="shape",
        view="Why 1.5?",
        aliases=("IQR",),
        formula="Q3 − Q1",
    ),
    _data(
        "IQR fences",
        "Limits beyond which a box plot draws values one by one, as worth a second look.",
        lesson="shape",
        view="Why 1.5?",
        aliases=("Tukey's fences",),
        formula="Q1 − 1.5·IQR and Q3 + 1.5·IQR",
        advice=("They start from the quartiles. For normal data they stand 2.70 SD from the mean, and flag 0.70%.",),
    ),
    _data(
        "Outlier",
        "A value far from the rest. It may be a mistake, or the most important row in the file.",
        lesson="outliers",
    ),
    _data(
        "Covariance",
        "The average product of two variables' distances from their means. Its sign gives their direction, and its "
        "size changes with the units.",
        lesson="correlation",
        formula="Σ(x − x̄)(y − ȳ) / (n − 1)",
    ),
    _data(
        "Anscombe's quartet",
        "Four small data sets with nearly the same means, variances, correlation and fitted line, and quite different "
        "plots.",
        lesson="correlation",
        view="Anscombe's quartet",
    ),
)

_INFERENCE = (
    _inference("Population", "Everything that you want to draw a conclusion about.", lesson="central-limit"),
    _inference("Sample", "The part of a population that was observed.", lesson="central-limit"),
    _inference(
        "Sampling distribution",
        "How a figure such as the mean would vary if the sample were drawn again and again.",
        lesson="central-limit",
    ),
    _inference(
        "Standard error",
        "The standard deviation of an estimate from one sample to the next. Four times the data halves that of a mean.",
        lesson="central-limit",
        formula="σ / √n, for a mean",
    ),
    _inference(
        "Central limit theorem",
        "The means of larger and larger samples of independent values come ever closer to a normal distribution.",
        lesson="central-limit",
        aliases=("CLT",),
        advice=("It needs a finite variance, so it fails for the Cauchy. It does not make the data normal.",),
    ),
    _inference(
        "Estimator",
        "A rule that turns a sample into a guess about its population.",
        lesson="estimators",
        view="Bessel's correction",
    ),
    _inference(
        "Bias of an estimator",
        "How far its average over many samples lies from the truth.",
        lesson="estimators",
        view="Bessel's correction",
        aliases=("unbiased",),
    ),
    _inference(
        "Variance of an estimator",
        "How widely its guesses scatter from sample to sample. A little bias can buy a lot less of it.",
        lesson="estimators",
        view="Bessel's correction",
        aliases=("bias-variance trade-off",),
        formula="mean squared error = bias² + variance",
    ),
    _inference(
        "Bessel's correction",
        "Dividing by n − 1 instead of n, which makes the sample variance unbiased.",
        lesson="estimators",
        view="Bessel's correction",
        advice=("The SD stays slightly biased, and for normal data the variance's mean squared error goes up.",),
    ),
    _inference(
        "Confidence interval",
        "A range from a method that captures the true value in a stated share of samples, such as 95%.",
        lesson="estimators",
        advice=("The 95% describes the method. It is not the share of the data that lies inside.",),
    ),
    _inference(
        "Jackknife",
        "Leaving out each row or block in turn, and judging a figure's uncertainty by how far it moves.",
        advice=("It fails for quantiles such as the median.",),
    ),
    _inference(
        "Null hypothesis",
        "The claim that a test tries to reject, usually that there is no difference.",
        lesson="errors-and-power",
    ),
    _inference(
        "p-value",
        "The chance of a result at least as extreme as this one, if the null hypothesis is true.",
        lesson="errors-and-power",
        advice=("It is not the chance that the null is true. A large one fails to reject the null, and no more.",),
    ),
    _inference(
        "Type I error",
        "Rejecting a null hypothesis that is true: a false alarm.",
        lesson="errors-and-power",
    ),
    _inference(
        "Type II error",
        "Failing to reject a null hypothesis that is false: a miss. Its chance is called β.",
        lesson="errors-and-power",
        aliases=("β",),
    ),
    _inference(
        "Significance level",
        "The rate of false alarms that you accept before testing. A p-value below it rejects the null hypothesis.",
        lesson="errors-and-power",
        aliases=("α", "alpha"),
    ),
    _inference(
        "Power",
        "The chance that a test detects a real effect of a given size. It grows with the effect, the sample and α.",
        lesson="errors-and-power",
        formula="1 − β",
    ),
    _inference(
        "Sample size",
        "The number of independent observations. More of them narrow an interval and raise power, but remove no bias "
        "in how they were chosen.",
        lesson="errors-and-power",
    ),
    _inference(
        "Multiple comparisons",
        "Running many tests, which makes some false alarm likely unless the p-values are adjusted.",
        aliases=("Holm", "Bonferroni"),
    ),
    _inference(
        "t-test",
        "A test of whether means differ, which sets their difference against its standard error.",
        lesson="errors-and-power",
        view="t-test or rank test",
        advice=("Use the paired form when the same rows are measured twice, and Welch's when the spreads differ.",),
    ),
    _inference(
        "Rank test",
        "A test that uses only the order of the values, so that one wild value counts for little.",
        lesson="errors-and-power",
        view="t-test or rank test",
        aliases=("Mann-Whitney", "Wilcoxon"),
        advice=("It asks which group tends to be larger, not whose mean is. It cannot fix unequal spreads.",),
    ),
    _inference(
        "Parametric test",
        "A test that assumes a form for the distribution, and asks about one of its parameters, such as the mean.",
        lesson="errors-and-power",
        view="t-test or rank test",
        advice=(
            "Use one for interval or ratio data when the mean is the question, and the values are roughly normal or "
            "numerous enough for their mean to be.",
        ),
    ),
    _inference(
        "Non-parametric test",
        "A test that assumes no particular form for the distribution, often by working with ranks or shuffles.",
        lesson="errors-and-power",
        view="t-test or rank test",
        advice=(
            "Use one for ordinal data, or for small samples with outliers or strong skew. It still has assumptions, "
            "such as independent observations.",
        ),
    ),
    _inference(
        "Likelihood",
        "The probability of the data that was seen, read as a function of the unknown parameter.",
        lesson="likelihood",
        advice=("It is not the probability of the parameter, and need not add up to 1.",),
    ),
    _inference(
        "Maximum likelihood",
        "Estimating a parameter by the value that makes the observed data most probable.",
        lesson="likelihood",
        aliases=("MLE",),
    ),
    _inference(
        "Sufficient statistic",
        "A summary that holds all that a sample says about a parameter under a model, such as a coin's count of heads.",
        lesson="likelihood",
        view="A sufficient statistic",
    ),
    _inference(
        "Prior",
        "A distribution that says what you believe about a parameter before seeing the data.",
        lesson="likelihood",
        view="Update a prior",
    ),
    _inference(
        "Posterior",
        "A distribution that says what you believe about a parameter after seeing the data.",
        lesson="likelihood",
        view="Update a prior",
        aliases=("Bayes' rule",),
        formula="proportional to prior × likelihood",
    ),
    _inference(
        "Winner's curse",
        "The best of many scores is partly luck, so the model that earned it tends to do worse on new rows.",
        lesson="winners",
        view="The best of many",
    ),
    _inference(
        "Credible interval",
        "A range that holds a stated share of the posterior, so its meaning depends on the prior.",
        lesson="likelihood",
        view="Update a prior",
    ),
    _inference(
        "Conjugate prior",
        "A starting belief that stays in the same family once it is updated, as a beta does for a coin.",
        lesson="distributions",
        view="Exponential families",
    ),
    _inference(
        "Exponential family",
        "A set of distributions with a fixed range, whose data meets the parameters only through a few sums in an "
        "exponent.",
        lesson="distributions",
        view="Exponential families",
        formula="h(x) · exp(η(θ) · T(x) − A(θ))",
    ),
)

CONCEPTS = (*_REGRESSION, *_CLASSIFICATION, *_DATA, *_INFERENCE)
