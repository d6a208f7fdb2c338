"""People's names: how one is tidied for keeping, and when two spellings are the same."""

import re
import unicodedata
from functools import lru_cache

from tournament import limits
from tournament.errors import RefusedError

# Color codes, controls, lone surrogates, and marks that hide in pasted text or turn it round.
# The joiners U+200C and U+200D stay, because Persian and Indic names are spelled with them.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]{0,20}m|"
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)
_JOINERS_AND_SPACE = "\u200c\u200d "
_PLAIN_PUNCTUATION = str.maketrans("‘’ʼ`´“”‐‑–—", "'''''\"\"----")
# Letters whose stroke is not an accent to Unicode, and punctuation that people leave out.
_PLAIN_LETTERS = str.maketrans("łøđħı-", "lodhi ", "'.") | {ord("æ"): "ae", ord("œ"): "oe"}


def tidy(text: str) -> str:
    """The text on one line, single-spaced and composed, with nothing invisible in it."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def checked_text(text: str, what: str, limit: int = limits.NAME_LENGTH) -> str:
    """Tidied, or refused as too long. `what` begins the refusal."""
    text = tidy(text)
    if len(text) > limit:
        raise RefusedError("too_long", f"{what} can be at most {limit} characters. Shorten it.")
    return text


def clean_name(text: str) -> str:
    """A name as it is kept. Capitals and punctuation stay as they were typed."""
    name = tidy(text)
    if not name.strip(_JOINERS_AND_SPACE):
        raise RefusedError("blank_name", "A name cannot be blank. Type a name for each player.")
    if len(name) > limits.NAME_LENGTH:
        raise RefusedError(
            "name_too_long",
            f"The name that starts “{name[:30]}…” has {len(name):,} characters. "
            f"Shorten it to {limits.NAME_LENGTH} or fewer.",
        )
    return name


def with_suffix(name: str, suffix: str) -> str:
    """The name is cut short where both would not fit."""
    return name[: limits.NAME_LENGTH - len(suffix)].strip() + suffix


def name_key(text: str) -> str:
    """Equal for spellings that differ only in capitals, spacing or the style of punctuation.

    Accents count: René and Rene may be two people.
    """
    return unicodedata.normalize("NFKC", tidy(text).translate(_PLAIN_PUNCTUATION)).casefold()


@lru_cache(maxsize=8192)
def plain_name(name: str) -> str:
    """A name as it is searched for, with no accents."""
    letters = unicodedata.normalize("NFKD", name_key(name)).translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
