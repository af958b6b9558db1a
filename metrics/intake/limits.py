"""How much Predlens takes. Anything larger is refused before the expensive work starts."""

from dataclasses import dataclass

from metrics.base.errors import InputError, NoRoomError


@dataclass(frozen=True)
class Limit:
    most: int
    wording: str
    remedy: str
    option: str | None = None

    def check(self, count: int, subject: str) -> None:
        if count > self.most:
            raise self.error(subject)

    def error(self, subject: str) -> InputError:
        return NoRoomError(f"{subject} has more than the limit of {self.wording}. {self.remedy}", option=self.option)


BYTES = Limit(2**30, "1 GB", "Remove the columns that you do not need, or split it.")
LINE = Limit(2**26, "64 MB in one line", "Give each row a line of its own, and leave out very long cells.")
ROWS = Limit(20_000_000, "20 million rows", "Score a random sample of its rows, or split it.")
COLUMNS = Limit(2_000, "2,000 columns", "Keep the truth, the predictions and the few columns that you want to see.")
CLASSES = Limit(1_000, "1,000 classes", "Check the truth column; if it holds amounts, choose regression.", "task")
LABELS = Limit(1_000, "1,000 labels", "Keep the commonest labels, or check the truth column.", "actual")
LABEL_CELLS = Limit(200_000_000, "200 million rows × labels", "Score a random sample of its rows.")
TARGETS = Limit(500, "500 targets", "Split it, or name one as the truth.")
MODELS = Limit(500, "500 models", "Choose the ones to compare.", "models")
FILES = Limit(2_000, "2,000 files", "Put them together in one long table.")
LARGEST_NUMBER = 1e100  # squares of larger ones would overflow when summed
# A file may expand to so many bytes whatever its size, and beyond them to so many times its size.
FREE_EXPANSION, EXPANSION = 300_000_000, 100
# Empty cells that a file does not spell out may take so many bytes, and beyond them be so many for each filled cell.
FREE_GAPS, GAPS_PER_CELL = 240_000_000, 10
