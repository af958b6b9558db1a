"""What a column can be, and how its values can be written."""

from dataclasses import dataclass
from enum import StrEnum


class Role(StrEnum):
    TRUTH = "truth"
    PREDICTION = "prediction"
    SCORE = "score"
    CONFIDENCE = "confidence"
    LOWER = "lower"
    UPPER = "upper"
    MEDIAN = "median"
    HIDDEN = "hidden"
    WEIGHT = "weight"
    GROUP = "group"
    TIME = "time"
    CUTOFF = "cutoff"
    HORIZON = "horizon"
    SPLIT = "split"
    FOLD = "fold"
    REPEAT = "repeat"
    MODEL_NAME = "model_name"
    TARGET_NAME = "target_name"
    ID = "id"
    DERIVED = "derived"
    OTHER_TARGET = "other_target"
    FEATURE = "feature"


@dataclass(frozen=True)
class RoleFacts:
    label: str
    meaning: str
    option: str | None = None  # the option that names this column, where only one can have the role
    has_model: bool = False
    is_scored: bool = False
    is_searchable: bool = False  # it may define a segment


ROLES = {
    Role.TRUTH: RoleFacts("Truth", "The true values; several columns for a one-hot truth", "actual"),
    Role.PREDICTION: RoleFacts(
        "Prediction", "A model's amounts, labels or item scores", has_model=True, is_scored=True
    ),
    Role.FEATURE: RoleFacts("Feature", "Not scored; segments are searched in these", is_searchable=True),
    Role.HIDDEN: RoleFacts("Hidden model", "A model's output that is not scored", has_model=True),
    Role.SCORE: RoleFacts("Class score", "A probability or raw score for a class", has_model=True, is_scored=True),
    Role.CONFIDENCE: RoleFacts("Confidence", "The probability of the predicted label", has_model=True, is_scored=True),
    Role.LOWER: RoleFacts("Lower bound", "The lower end of an interval, or a low quantile", has_model=True),
    Role.UPPER: RoleFacts("Upper bound", "The upper end of an interval, or a high quantile", has_model=True),
    Role.MEDIAN: RoleFacts("Median", "A model's 0.5 quantile, beside its point prediction", has_model=True),
    Role.WEIGHT: RoleFacts("Row weights", "How much each row counts", "weight"),
    Role.GROUP: RoleFacts("Group", "An entity whose rows are not independent", "group", is_searchable=True),
    Role.TIME: RoleFacts("Time", "When each row happened", "time", is_searchable=True),
    Role.CUTOFF: RoleFacts("Cutoff", "The last time that a forecast could see", "cutoff", is_searchable=True),
    Role.HORIZON: RoleFacts("Horizon", "How many steps ahead a forecast is", is_searchable=True),
    Role.SPLIT: RoleFacts("Train/test marker", "Which rows are held out", "split", is_searchable=True),
    Role.FOLD: RoleFacts("Fold", "Which fit of a cross-validation predicted the row", "fold", is_searchable=True),
    Role.REPEAT: RoleFacts("Repeat or seed", "Parts the predictions of one observation", "repeat", is_searchable=True),
    Role.MODEL_NAME: RoleFacts("Model names", "In a long table, the model of each row", "model_column"),
    Role.TARGET_NAME: RoleFacts("Target names", "In a long table, the target of each row", "target_column"),
    Role.ID: RoleFacts("Id", "Names or numbers the rows"),
    Role.DERIVED: RoleFacts("Derived", "Made from the truth or a prediction, such as an error"),
    Role.OTHER_TARGET: RoleFacts("Other target", "Another truth, or a prediction of it"),
}
SEARCHABLE = tuple(role for role, facts in ROLES.items() if facts.is_searchable)
SCORED = tuple(role for role, facts in ROLES.items() if facts.is_scored)
OF_RANGE = (Role.LOWER, Role.UPPER, Role.MEDIAN)


class Scale(StrEnum):
    """How a model's numbers are written, relative to the truth's."""

    AS_WRITTEN = "as_written"
    PERCENT = "percent"
    THOUSANDS = "thousands"
    MILLIONS = "millions"
    LOG = "log"
    LOG1P = "log1p"
    LOG10 = "log10"
    LOG2 = "log2"
    LOGIT = "logit"
    ONE_HIGHER = "one_higher"
    ONE_LOWER = "one_lower"


# What amounts may be written in, the likeliest first.
OF_AMOUNTS = {
    Scale.LOG: "natural logs",
    Scale.LOG1P: "logs of one plus the amount",
    Scale.LOG10: "logs to base 10",
    Scale.LOG2: "logs to base 2",
    Scale.PERCENT: "percent",
    Scale.THOUSANDS: "thousands",
    Scale.MILLIONS: "millions",
}
SCALES = {
    Scale.AS_WRITTEN: "as written",
    **OF_AMOUNTS,
    Scale.LOGIT: "logits",
    Scale.ONE_HIGHER: "codes one higher",
    Scale.ONE_LOWER: "codes one lower",
}
