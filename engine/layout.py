"""The shapes of table: which seats there are, and which of them score together."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from engine._input import shown
from engine.errors import IllegalError, MalformedError
from engine.words import listed

_COMPASS = {"N": "North", "E": "East", "S": "South", "W": "West"}


@dataclass(frozen=True)
class Layout:
    """Seats run clockwise, one character each. A side is named by its seats: "NS"."""

    name: str
    label: str
    seats: tuple[str, ...]
    sides: tuple[str, ...]

    @cached_property
    def _side_by_seat(self) -> dict[str, str]:
        return {seat: side for side in self.sides for seat in side}

    @cached_property
    def is_buck(self) -> bool:
        """Scores count down, and a hand is reported by its tricks."""
        return self.name.startswith("buck")

    @cached_property
    def has_partners(self) -> bool:
        return len(self.sides) < len(self.seats)

    def side_of(self, seat: str) -> str:
        return self._side_by_seat[seat]

    def partners_of(self, seat: str) -> tuple[str, ...]:
        return tuple(other for other in self.side_of(seat) if other != seat)

    def left_of(self, seat: str) -> str:
        return self.seats[(self.seats.index(seat) + 1) % len(self.seats)]

    def check_seat(self, seat: object) -> None:
        if seat not in self.seats:
            raise IllegalError(
                "unknown_seat",
                f"There is no seat {shown(seat)} here. The seats are {listed(self.seats)}.",
            )


FOUR = Layout("four", "Four-handed", tuple("NESW"), ("NS", "EW"))
THREE = Layout("three", "Three-handed", tuple("NES"), tuple("NES"))
TWO = Layout("two", "Two-handed", tuple("NS"), tuple("NS"))
SIX = Layout("six", "Six-handed", tuple("123456"), ("135", "246"))
BUCK_FOUR = Layout("buck_four", "Buck, four players", tuple("NESW"), tuple("NESW"))
BUCK_THREE = Layout("buck_three", "Buck, three players", tuple("NES"), tuple("NES"))

LAYOUTS: Mapping[str, Layout] = {
    layout.name: layout for layout in (FOUR, THREE, TWO, SIX, BUCK_FOUR, BUCK_THREE)
}


def layout_named(name: str) -> Layout:
    if name not in LAYOUTS:
        raise MalformedError(
            "unknown_layout",
            f"There is no table called {shown(name)}. Choose from {', '.join(LAYOUTS)}.",
        )
    return LAYOUTS[name]


def seat_label(seat: str) -> str:
    """What a seat is called on a page or a card."""
    return _COMPASS.get(seat, f"Seat {seat}")


def side_label(side: str) -> str:
    """What a side is called where the players' names are not known."""
    if len(side) > 1 and side.isdigit():
        return f"Seats {listed(side)}"
    return "–".join(seat_label(seat) for seat in side)


def fits_beside(layout: Layout, full: Layout) -> bool:
    """Only the game for four has short tables."""
    return layout == full or (full == FOUR and layout in (THREE, TWO))
