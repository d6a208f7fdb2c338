"""What one cell of a club's sheet holds."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from itertools import accumulate

from tournament.exchange.tables.cells import means_blank, means_out, whole_number
from tournament.names import name_key

_TWO_NUMBERS = re.compile(r"(\d{1,4}) ?(?:[-–—&+:/,]|to|and) ?(\d{1,4})")
_BETWEEN_PARTNERS = re.compile(r" ?[&+/;] ?| (?:and|with|[-–—]) ", re.IGNORECASE)
_VERSUS = re.compile(r" (?:vs?\.?|VS\.?|Vs\.?|versus) ")
_PLACE = re.compile(r"(?:T-?)?\d+(?:st|nd|rd|th)?(?: place)?", re.IGNORECASE)
_ABSENT = re.compile(r"x|abs(?:ent)?|away|dnp|late|left", re.IGNORECASE)


class Holds(Enum):
    NOTHING = auto()
    NUMBER = auto()
    TWO_NUMBERS = auto()
    """A score such as 11-4, or a pair by their numbers."""
    WORDS = auto()
    OTHER = auto()
    """A date, a place, a price, a phone number or an address."""


@lru_cache(maxsize=8192)
def holds(cell: str) -> Holds:
    if is_no_score(cell):
        return Holds.NOTHING
    if whole_number(cell) is not None:
        return Holds.NUMBER
    if two_numbers(cell):
        return Holds.TWO_NUMBERS
    is_words = any(map(str.isalpha, cell)) and "@" not in cell and not _PLACE.fullmatch(cell)
    return Holds.WORDS if is_words else Holds.OTHER


@lru_cache(maxsize=8192)
def is_no_score(cell: str) -> bool:
    return means_blank(cell) or means_out(cell) or bool(_ABSENT.fullmatch(cell))


def two_numbers(cell: str) -> tuple[str, ...]:
    match = _TWO_NUMBERS.fullmatch(cell)
    return match.groups() if match else ()


def carried_down(cells: Iterable[str]) -> list[str]:
    """An empty cell is the one before it, as where cells are merged."""
    filled: Iterable[str] = accumulate(cells, lambda above, cell: cell or above)
    return list(filled)


def sides_in(cell: str) -> list[str]:
    """Two for `Wes & Dot v Stu & Pat`."""
    return _VERSUS.split(cell, maxsplit=1)


@lru_cache(maxsize=8192)
def people_in(cell: str, *, commas: bool = False) -> tuple[str, ...]:
    """`commas` says that `Wes, Dot` is two people, as `Wes Oakly, Dot Finch` always is."""
    if means_blank(cell) or means_out(cell):
        return ()
    names = list(two_numbers(cell)) or _BETWEEN_PARTNERS.split(cell)
    halves = [half.strip() for half in cell.split(",")]
    if len(names) == 1 and (commas or all(" " in half for half in halves)):
        names = halves
    return tuple(as_said(name) for name in names if name)


def name_keys(names: Iterable[str]) -> frozenset[str]:
    return frozenset(map(name_key, names))


def as_said(name: str) -> str:
    """A number loses a spreadsheet's decimals, and `Oakly, Wes` is turned round."""
    if (number := whole_number(name)) is not None:
        return name if name[0].isalpha() else str(number)
    last, _, first = name.partition(", ")
    is_suffix = re.fullmatch(r"[JS]r\.?|I[IV]I?", first)
    return f"{first} {last}" if first and not is_suffix and "," not in first else name
