"""A printed sheet as one object: all that the Print page, the API and a pack know about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, Flag, auto

from tournament.pdf.layout.page import Job, Page
from tournament.reports.paper import Data, Evening


class Section(Enum):
    BEFORE = "Before play"
    DURING = "Round by round"
    AFTER = "At the end"


class Handout(Flag):
    """What the desk remembers as printed, to say later that it has gone out of date."""

    NOTHING = 0
    CARDS = auto()
    SIGNS = auto()
    CODES = auto()


@dataclass(frozen=True)
class Sheet:
    name: str
    """As in its address."""
    title: str
    about: str
    pages: Callable[[Job], list[Page]]
    section: Section = Section.BEFORE
    data: Data = Data.SEATING
    cost: Callable[[Job], int] = lambda job: 0
    """About how many seats it sets. A costly sheet is made by another process."""
    choices: tuple[str, ...] = ()
    """Which of the Print page's `players`, `teams`, `round`, `blank` and `sheets` apply."""
    offered: Callable[[Evening], object] = lambda evening: True
    in_pack: Callable[[Evening], object] = lambda evening: False
    handout: Handout = Handout.NOTHING
    why_empty: str = "Check the players, tables and round that you asked for."
    parts: Callable[[Job], Sequence["Sheet"]] = lambda job: ()
    """The sheets of a pack."""

    def handouts(self, job: Job) -> set[Handout]:
        return {kind for sheet in (self, *self.parts(job)) for kind in sheet.handout}
