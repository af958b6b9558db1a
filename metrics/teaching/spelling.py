"""One spelling for the many ways of writing a term."""

import re
import unicodedata

# In order, on text that is already in lower case, with one space between words and around numbers.
_RESPELLINGS = (
    (r"\b(r|chi) ?(2|sq(uared?)?)\b", r"\1 squared"),
    (r"\bsquare\b", "squared"),
    (r"\b(type|f) (i|one)\b", r"\1 1"),
    (r"\btype (ii|two)\b", "type 2"),
    (r"iz", "is"),
    (r"(?<=\w\w[^s ])s\b", ""),  # plurals and possessives
)


def words(text: str) -> list[str]:
    """'R²', 'r^2' and 'R-squared' give the same words, as do 'Type I errors' and 'type 1 error'."""
    letters = "".join(map(_in_latin, unicodedata.normalize("NFKD", text).casefold()))
    plain = " ".join(re.findall(r"\d+|[^\W\d_]+", letters))
    for pattern, replacement in _RESPELLINGS:
        plain = re.sub(pattern, replacement, plain)
    return plain.split()


def _in_latin(character: str) -> str:
    """A Greek letter gives its name. Accents and apostrophes go."""
    if unicodedata.combining(character) or character in "'’":
        return ""
    name = unicodedata.name(character, "")
    return f" {name.split()[-1].lower()} " if name.startswith("GREEK SMALL LETTER") else character
