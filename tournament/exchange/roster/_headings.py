"""What a column's heading says about the names under it."""

from enum import Enum, auto
from typing import NamedTuple

from tournament.exchange.tables.cells import vocabulary, words_of


class Part(Enum):
    FIRST = auto()
    MIDDLE = auto()
    LAST = auto()
    SUFFIX = auto()
    WHOLE = auto()


_WORDS = {
    Part.FIRST: vocabulary("first firstname given forename prénom vorname nombre imię voornaam"),
    Part.MIDDLE: vocabulary("middle"),
    Part.LAST: vocabulary("last lastname surname family nom nachname apellido apellidos nazwisko"),
    Part.SUFFIX: vocabulary("suffix"),
    Part.WHOLE: vocabulary("name names naam player players attendee attendees participant who"),
}
_KNOWN = frozenset[str]().union(*_WORDS.values()) | vocabulary("full your and i s")


class Heading(NamedTuple):
    part: Part
    others: int
    """Words that are not about a player's name, as in "Emergency contact name"."""


def heading(text: str) -> Heading | None:
    words = [word for word in words_of(text) if not word.isdigit()]
    parts = [part for part, known in _WORDS.items() if not known.isdisjoint(words)]
    others = sum(word not in _KNOWN for word in words)
    # Gary Player is a name.
    if not parts or (others and "name" not in words and "?" not in text):
        return None
    return Heading(Part.WHOLE if {Part.FIRST, Part.LAST} <= set(parts) else parts[0], others)


def is_name_heading(text: str) -> bool:
    found = heading(text)
    return found is not None and not found.others
