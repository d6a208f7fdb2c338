"""What a client may send.

Types and unknown keys are checked here. Ranges and choices are only described, because the services
and the engine refuse them in better words.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from engine.cards import SUITS, TRUMPS
from engine.game import MAX_SCORE, Totals
from engine.hand import BENNY_UP, RESULTS, Hand
from engine.layout import FOUR
from engine.ledger.actions import Correction
from tournament import limits
from tournament.web.api._seats import Seats


def told(**schema: Any) -> Meta:
    return Meta(extra_json_schema=schema)


Name = Annotated[str, told(minLength=1, maxLength=limits.NAME_LENGTH)]
Names = Annotated[list[Name], told(minItems=1, maxItems=limits.PLAYERS)]
Note = Annotated[str, told(maxLength=limits.NOTE_LENGTH)]
OpId = Annotated[str, Meta(min_length=1, max_length=limits.OP_ID_LENGTH)]
_Phone = Annotated[str, Meta(max_length=limits.OP_ID_LENGTH)]
_Side = Annotated[str, told(examples=list(FOUR.sides))]
_Seat = Annotated[str, told(examples=list(FOUR.seats))]
RoundNumber = Annotated[int, told(minimum=1)]


class Body(Struct, forbid_unknown_fields=True):
    pass


class Write(Body):
    """`op_id` is made up by the client; `after` is the game's `last` as the client saw it."""

    op_id: OpId
    after: OpId | None


class TableWrite(Write):
    """`seats` is who the client saw here. A first write is refused if that has since changed.

    `phone` is made up by the client. A write that names one is refused while another keeps score.
    """

    seats: Seats | None = None
    phone: _Phone = ""


class TakeOverWrite(Body):
    """With `after`, it is refused if the game has moved on since."""

    op_id: OpId
    phone: OpId
    after: OpId | None = None


class ReportedHand(Body):
    """Who called and what happened. The points are the server's to work out."""

    result: Annotated[str, told(enum=list(RESULTS))]
    maker: _Seat | None = None
    alone: bool | None = False
    trump: Annotated[str, told(enum=list(TRUMPS))] | None = None
    up: Annotated[str, told(enum=[*SUITS, BENNY_UP])] | None = None
    bidding_round: Annotated[int, told(enum=[1, 2])] | None = None
    lone_defender: _Seat | None = None
    offender: _Seat | None = None
    tricks: dict[str, int] | None = None
    farmers_hand: bool | None = False

    def as_hand(self) -> Hand:
        return Hand.from_json({key: getattr(self, key) for key in ReportedHand.__struct_fields__})


class HandWrite(ReportedHand, kw_only=True):
    """`waited` is the seconds that it spent unsent, which tells whether the bell had rung."""

    op_id: OpId
    after: OpId | None
    seats: Seats | None = None
    phone: _Phone = ""
    waited: Annotated[float, Meta(ge=0)] = 0


class _TotalsWrite(Write):
    score: Annotated[dict[str, int], told(examples=[{"NS": 7, "EW": 5}])]
    loners: dict[str, int] | None = None

    def as_totals(self) -> Totals:
        return Totals(self.score, self.loners)


class TotalsWrite(_TotalsWrite):
    """`score` is by side, and `loners` is lone marches by seat."""

    seats: Seats | None = None
    phone: _Phone = ""


class SettleWrite(TableWrite, kw_only=True):
    side: _Side


class DeskTotalsWrite(_TotalsWrite):
    """With a reason in `why`, totals that no legal hands could give are accepted."""

    why: Note = ""


class RulingWrite(Write):
    why: Note = ""


class CorrectionWrite(RulingWrite, kw_only=True):
    """Puts `hand` in place of the hand whose `op_id` is `target`. A null `hand` strikes it out."""

    target: OpId
    hand: ReportedHand | None

    def as_correction(self) -> Correction:
        return Correction(self.target, self.hand.as_hand() if self.hand else None)


class TableCorrectionWrite(CorrectionWrite):
    seats: Seats | None = None
    phone: _Phone = ""


class WinnerWrite(RulingWrite, kw_only=True):
    side: _Side


class ForfeitWrite(RulingWrite, kw_only=True):
    """`side` forfeits and scores nothing, and each other side gets `points`."""

    side: _Side
    points: Annotated[int, told(minimum=0, maximum=MAX_SCORE)]
