"""What a request says about the room, in the form that the mixer's parts ask for it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from engine.layout import FOUR, Layout
from engine.movements._table_shapes import shapes
from engine.seating import DrawRequest, Seating

Rounds = dict[int, Seating]
"""By round number."""


@dataclass(frozen=True)
class Room:
    request: DrawRequest
    second_colour: frozenset[int] | None = None
    """None unless partners must be one of each colour."""

    @cached_property
    def present(self) -> dict[int, list[int]]:
        """Who is there in each round, in order of number. A kept round speaks for itself."""
        kept = self.kept
        return {
            number: sorted(kept[number].present if number in kept else people)
            for number, people in enumerate(self.request.attendance, 1)
        }

    @cached_property
    def kept(self) -> Rounds:
        last = len(self.request.attendance)
        return {number: kept for number, kept in self.request.kept.items() if 1 <= number <= last}

    @cached_property
    def to_draw(self) -> list[int]:
        return [number for number in self.present if number not in self.kept]

    @cached_property
    def everyone(self) -> list[int]:
        return sorted(set().union(*self.present.values()))

    @cached_property
    def steady(self) -> bool:
        """Whether the same people are there in every round."""
        return all(people == self.everyone for people in self.present.values())

    @property
    def full_size(self) -> int:
        return len(self.request.format.layout.seats)

    @property
    def everyone_plays(self) -> bool:
        """Whether short tables take the place of sit-outs."""
        return self.request.format.short_tables and self.request.format.layout == FOUR

    def attended_by(self, people: Iterable[int]) -> "Room":
        """The room as if nothing had been played, and these people were there all evening."""
        attendance = (tuple(people),) * len(self.present)
        return replace(self, request=replace(self.request, attendance=attendance, kept={}))

    def shapes(self, number: int) -> tuple[list[Layout], int]:
        return shapes(len(self.present[number]), self.request.format)

    def fixed(self, number: int) -> dict[int, int]:
        """The table of each player in a round who cannot move."""
        wished = self.request.wishes.fixed_tables
        return {player: wished[player] for player in self.present[number] if player in wished}

    def couples(self, number: int) -> list[tuple[int, int]]:
        """Those who are to be partners in a round."""
        if number != 1:
            return []
        here = set(self.present[1])
        pairs = {(min(pair), max(pair)) for pair in self.request.wishes.partners_first}
        return sorted(filter(here.issuperset, pairs))

    def colour(self, player: int) -> bool:
        return self.second_colour is not None and player in self.second_colour

    def fits(self, number: int, seating: Seating) -> bool:
        """Whether a seating has the right people at the right shapes of table for a round."""
        layouts = sorted(layout.name for layout in self.shapes(number)[0])
        return (
            sorted((*seating.seated, *seating.out)) == self.present[number]
            and sorted(table.layout.name for table in seating.tables) == layouts
        )
