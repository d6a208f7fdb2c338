"""What a list is read into: a line for each player or team, ticked or not."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tournament import limits
from tournament.exchange.roster._name_shape import Found, says_not_coming
from tournament.exchange.tables.grid import quoted

NOT_A_NAME = "it does not look like a name"
A_HEADING = "it looks like a heading"


@dataclass(frozen=True)
class Entry:
    row: int
    people: tuple[str, ...]
    """For a line that holds no name, the line itself."""
    team: str = ""
    ticked: bool = True
    doubt: str = ""
    """Why a person should look at it. One that is not ticked always has a reason."""

    @property
    def text(self) -> str:
        return (f"{self.team}: " if self.team else "") + " & ".join(self.people)

    def left_out(self, why: str) -> "Entry":
        return replace(self, ticked=False, doubt=why)

    def each_person(self) -> Iterator["Entry"]:
        """A doubt about a line that is ticked is raised once."""
        for place, name in enumerate(self.people):
            doubt = "" if place and self.ticked else self.doubt
            yield replace(self, people=(name,), team="", doubt=doubt)


def no_name(row: int, text: str, why: str) -> Entry:
    return Entry(row, (text[: limits.NAME_LENGTH].strip(),)).left_out(why)


def entry_for(row: int, text: str, found: Found) -> Entry:
    in_a_sentence = len(found.people) == 1 and " " in found.rest and text[-1] in ".!?"
    if not found.people or in_a_sentence:
        return no_name(row, text, NOT_A_NAME)
    entry = Entry(row, found.people, found.label)
    if len(found.people) < 3 and says_not_coming(f"{found.label} {found.rest}"):
        return entry.left_out(f"the line says {quoted(found.rest or found.label)}")
    if found.rest:
        return replace(entry, doubt=f"{quoted(found.rest)} was taken off the line")
    return entry
