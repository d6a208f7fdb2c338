"""A results sheet's cells as a hand, or as a table's totals."""

from collections.abc import Mapping

from engine.cards import TRICKS
from engine.game import MAX_HANDS, MAX_SCORE, Totals
from engine.hand import RESULTS, Hand
from engine.layout import Layout, seat_label
from engine.ledger.actions import Forfeit, NotPlayed
from engine.rules import Rules
from tournament.exchange.results._sheet import Outcome
from tournament.exchange.tables.cells import spellings, squeezed
from tournament.exchange.tables.grid import quoted
from tournament.exchange.tables.seat_rows import SEATS, Fields, seat_figures, side_points
from tournament.names import name_key

HAND_FIELDS = frozenset({"maker", "result", "offender"})
TOTALS_FIELDS = frozenset({"ns", "ew", *(f"{seat}_points" for seat in SEATS)})

_RESULTS = spellings(**dict.fromkeys(RESULTS, "")) | spellings(
    made="make madeit",
    march="marched allfive all5",
    euchred="euchre set",
    thrown_in="throwin passed allpass passedout",
    redeal="misdeal",
    farmers_hand="farmer farmers",
    renege="reneged revoke",
)
_TRUMPS = spellings(
    C="club clubs ♣",
    D="diamond diamonds ♦",
    H="heart hearts ♥",
    S="spade spades ♠",
    no_trump="nt",
    low="",
)
# A spreadsheet's 1.0 and 0.0 are squeezed to 10 and 00.
_ALONE = spellings(yes="y true t 1 10 x alone loner ✓ ✔ oui ja", no="n false f 0 00 non nein")


def _chosen(fields: Fields, name: str, meanings: Mapping[str, str]) -> str:
    cell = fields.values.get(name, "")
    if meaning := meanings.get(squeezed(cell)):
        return meaning
    raise fields.refusal(
        f"bad_{name}",
        f"The {name} column {f'says {quoted(cell)}' if cell else 'is empty'}. "
        f"It must be one of {', '.join(dict.fromkeys(meanings.values()))}.",
    )


def hand_in(fields: Fields, layout: Layout, seats: Mapping[str, str]) -> Hand:
    """`seats` is the table's seat for each player's `name_key`."""
    values = fields.values
    result = _chosen(fields, "result", _RESULTS)
    alone = "alone" in values and _chosen(fields, "alone", _ALONE) == "yes"
    trump = _chosen(fields, "trump", _TRUMPS) if "trump" in values else None
    if result == "renege" and "offender" not in values:
        offender, maker, alone = _seat(fields, "maker", layout, seats, sides=True), None, False
    else:
        offender = _seat(fields, "offender", layout, seats, sides=True)
        maker = _seat(fields, "maker", layout, seats)
    defender = _seat(fields, "lone_defender", layout, seats)
    tricks = _by_seat(fields, layout, "tricks", TRICKS) if result == "tricks" else None
    return Hand(
        "redeal" if result == "farmers_hand" else result,
        maker,
        alone,
        trump,
        lone_defender=defender,
        offender=offender,
        tricks=tricks or None,
        farmers_hand=result == "farmers_hand",
    )


def _seat(
    fields: Fields, name: str, layout: Layout, seats: Mapping[str, str], *, sides: bool = False
) -> str | None:
    """The seat of the player named, or the seat named. A side stands for its first seat."""
    cell = fields.values.get(name)
    if cell is None:
        return None
    if seat := seats.get(name_key(cell)):
        return seat
    plain = squeezed(cell)
    for place in (*layout.seats, *layout.sides) if sides else layout.seats:
        if plain in (place.lower(), "".join(squeezed(seat_label(seat)) for seat in place)):
            return place[0]
    raise fields.refusal(
        "not_at_table",
        f"The {name.replace('_', ' ')}, {quoted(cell)}, is not one of the players at this table. "
        "Check the spelling.",
    )


def _by_seat(fields: Fields, layout: Layout, figure: str, most: int) -> dict[str, int]:
    columns = seat_figures(layout, figure).items()
    return {seat: fields.whole(name, 0, most) for seat, name in columns if name in fields.values}


def _points(fields: Fields, layout: Layout) -> dict[str, int]:
    return {side: fields.whole(name, 0, MAX_SCORE) for side, name in side_points(layout).items()}


def outcome_in(
    fields: Fields, rules: Rules, layout: Layout, seats: Mapping[str, str]
) -> Outcome | None:
    """A forfeit's row names who gave the game up as its offender, and has the others' points."""
    result = squeezed(fields.values.get("result", ""))
    if result == "notplayed":
        return NotPlayed()
    if result == "forfeit":
        seat = _seat(fields, "offender", layout, seats, sides=True)
        if seat is None:
            raise fields.refusal("no_offender", "Say in the offender column who forfeited.")
        side = layout.side_of(seat)
        given = next(points for other, points in _points(fields, layout).items() if other != side)
        return Forfeit(side, rules.buck_start - given if layout.is_buck else given)
    if fields.values.keys() & HAND_FIELDS or not fields.values.keys() & TOTALS_FIELDS:
        return None
    return Totals(_points(fields, layout), _by_seat(fields, layout, "loners", MAX_HANDS))
