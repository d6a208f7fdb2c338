"""The draw of a stage whose seats are those of numbered cards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.layout import FOUR
from engine.movements._catalogue import movement_named
from engine.movements._words import people
from engine.movements.cards.by_number import Column, columns
from engine.movements.cards.mend import mend
from engine.seating import UNDRAWN, Draw, DrawRequest, Seating
from engine.words import counted, listed

_SEATS = len(FOUR.seats)
_NEAR = 4
"""With this many people too few or too many, the cards still serve, with a few changes."""


def card_seats(request: DrawRequest) -> dict[int, Seating]:
    """By round, what the cards say for round 1's head count. Empty if they do not serve it."""
    cards = _Cards.of(request)
    return cards.seats() if cards else {}


def draw_by_number(request: DrawRequest) -> Draw:
    movement = movement_named(request.format.movement)
    starters, cards = _starters(request), _Cards.of(request)
    # Until round 1 starts, a new head count only means another column of the same cards.
    same_room = request.printed.get(1, UNDRAWN).present == set(starters)
    has_columns = request.format.table_range is not None
    told = bool(request.kept) or (request.cards_final and (same_room or not has_columns))
    if cards:
        printed = {**cards.seats(), **(request.printed if told else {})}
        drawn = mend(replace(request, printed=printed), movement, cards.bumps())
    else:
        drawn = mend(request, movement) if request.cards_final else movement.seat(request)
    notes = () if request.kept else _notes(request, len(starters), cards)
    return Draw(drawn.rounds, (*notes, *drawn.warnings))


class _Cards:
    """The column that a room follows, and who follows which card."""

    def __init__(self, column: Column, players: int, starters: Sequence[int]) -> None:
        self.column = column
        self.players = players
        vacant = sorted(set(range(1, players + 1)).difference(starters))
        beyond = [player for player in starters if player > players]
        self.stand_ins = dict(zip(vacant, beyond, strict=False))

    @classmethod
    def of(cls, request: DrawRequest) -> "_Cards | None":
        format = movement_named(request.format.movement).own_options(request.format)
        starters, span = _starters(request), format.table_range
        players, rounds = len(starters), len(request.attendance)
        if span:
            players = min(max(players, span.head_counts[0]), span.head_counts[-1])
            rounds = span.rounds
        serves = abs(players - len(starters)) <= _NEAR and len(starters) >= _SEATS
        if not serves or not (span or format.spares_bump):
            return None
        found = columns(format, request.seed, players // _SEATS, rounds)
        return cls(next(each for each in found if players in each.players), players, starters)

    def seats(self) -> dict[int, Seating]:
        rounds = enumerate(self.column.rounds(self.players), 1)
        return {number: seating.with_stand_ins(self.stand_ins) for number, seating in rounds}

    def bumps(self) -> Mapping[int, Mapping[int, int]]:
        """What the bump cards say that are left for late arrivals."""
        spares = self.column.players[1:]
        return {
            number: dict(zip(spares, bumped, strict=True))
            for number, bumped in enumerate(zip(*self.column.bumped, strict=True), 1)
        }


def _starters(request: DrawRequest) -> list[int]:
    first = request.kept.get(1)
    return sorted(first.present if first else request.attendance[0])


def _notes(request: DrawRequest, here: int, cards: _Cards | None) -> tuple[str, ...]:
    notes = list(cards.column.warnings) if cards else []
    span = request.format.table_range
    if span and here and here not in span.head_counts:
        counts = span.head_counts
        notes.append(
            f"The cards are for {counts[0]} to {counts[-1]} players, and you have {here}. "
            + (
                f"Use the column for {cards.players} players, and read out the changes."
                if cards
                else "Their seats do not apply: read out each round’s, and use them only to score."
            )
        )
    if span and cards and cards.stand_ins:
        notes.append(
            f"The cards work when they are given out in order from 1. Copy the seats of "
            f"{'card' if len(cards.stand_ins) == 1 else 'cards'} {listed(cards.stand_ins)} for "
            f"{people(request, cards.stand_ins.values())}."
        )
    if span and cards and len(request.attendance) > span.rounds:
        notes.append(f"The cards show {counted(span.rounds, 'round')}. Read out the later ones.")
    return tuple(notes)
