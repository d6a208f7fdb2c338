"""What a cell says, however a person or a spreadsheet wrote it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

ROUND_WORD = "round|rnd|rd|r|game"

_WHOLE = re.compile(
    rf"(?:(?:{ROUND_WORD}|table|tbl|t|hand|player|p|no)\.? ?)?[#'+]?(\d{{1,9}})(?:[.,]0?0?)?"
    r"(?: ?(?:pts?|points?))?",
    re.IGNORECASE,
)
_EXPONENT = re.compile(r"\d(?:\.\d{1,15})?[eE]\+?0?\d")
_ROUND_TITLE = re.compile(rf"(?:{ROUND_WORD})\.? ?#?(\d{{1,3}}):?", re.IGNORECASE)
_OUT = re.compile(r"(?:sit(?:s|ting)?|sat)? ?outs?|byes?|sit(?:s|ting)?|idle")
_BLANK = frozenset({"", "-", "–", "—", "n/a", "na", "#n/a", "null", "none", "nan"})


def words_of(text: str) -> list[str]:
    """A heading as plain lower-case words: `Prénom`, `first_name` and `FirstName` all split."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text[:200]).casefold()
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text.replace("ł", "l"))
        text = unicodedata.normalize("NFC", re.sub(r"[\u0300-\u036f]", "", parts))
    return re.findall(r"[^\W\d_]+|\d+", text)


def vocabulary(words: str) -> frozenset[str]:
    """A list of words, each in the form that `words_of` gives."""
    return frozenset(plain for word in words.split() for plain in words_of(word))


@lru_cache(maxsize=256)
def squeezed(cell: str) -> str:
    """Its words run together, or else its first symbol."""
    return "".join(words_of(cell)) or cell[:1]


def spellings(**others: str) -> dict[str, str]:
    """Each keyword by every way of writing it, as `squeezed` gives them."""
    return {
        spelling: meaning
        for meaning, words in others.items()
        for spelling in (squeezed(meaning), *words.split())
    }


@lru_cache(maxsize=4096)
def whole_number(cell: str) -> int | None:
    """Also as spreadsheets and people write one: 3.0, #3, Round 3."""
    if _EXPONENT.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    match = _WHOLE.fullmatch(cell)
    return int(match[1]) if match else None


def round_in_title(*cells: str) -> str:
    """The number, if all that the cells say is `Round 2`."""
    match = _ROUND_TITLE.fullmatch(cells[0]) if len(cells) == 1 else None
    return match[1] if match else ""


@lru_cache(maxsize=4096)
def means_out(cell: str) -> bool:
    return bool(_OUT.fullmatch(" ".join(words_of(cell))))


def means_blank(cell: str) -> bool:
    """A dash or N/A is an empty cell, but Nan, in a seat or as the maker, is a player."""
    return cell.lower() in _BLANK and cell not in ("Nan", "nan", "NAN", "Na")


def runs_from_one(numbers: Sequence[int | None]) -> bool:
    """1, 2, 3 and so on, with none left out or repeated."""
    return all(number == place for place, number in enumerate(numbers, 1))


def mostly(flags: Sequence[object]) -> bool:
    return 2 * sum(map(bool, flags)) > len(flags)
