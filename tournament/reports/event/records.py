"""Score records in words."""

from typing import assert_never

from engine.describe import describe_hand
from engine.game import Totals
from engine.hand import Hand
from engine.ledger.actions import (
    Action,
    Confirm,
    Correction,
    Forfeit,
    NotPlayed,
    Penalty,
    Reopen,
    Resume,
    Settle,
    Stop,
    TakeOver,
    Undo,
)
from tournament.queries.view import EventView, GameView


def describe_action(view: EventView, game: GameView, action: Action) -> str:  # noqa: C901
    """One line with no full stop. It copes with a held score that names an unknown seat."""
    names, sides = view.seat_names(game), view.side_names(game)
    match action:
        case Hand():
            return describe_hand(action, names)
        case Totals():
            return f"Totals: {_describe_totals(action, names, sides)}"
        case Penalty(seat, points):
            return f"A penalty of {points} for {names[seat]}"
        case Settle(side):
            return f"{sides.get(side, side)} named as the winners"
        case Correction(target, hand):
            record = game.ledger.find(target)
            was = describe_action(view, game, record.action) if record else "an entry"
            if hand is None:
                return f"Struck out “{was}”"
            return f"Corrected “{was}” to “{describe_hand(hand, names)}”"
        case Forfeit(side, points):
            return f"{sides.get(side, side)} forfeited, with {points} to their opponents"
        case NotPlayed():
            return "Marked the game as not played"
        case Stop():
            return "Ended the game as it stood"
        case Undo():
            return "Undid the last entry"
        case Confirm():
            return "Confirmed the score"
        case Reopen():
            return "Reopened the game"
        case Resume():
            return "Let the game go on, since time was not up"
        case TakeOver():
            return "Moved the scoring to another phone"
        case _:
            assert_never(action)


def describe_score(view: EventView, game: GameView) -> str:
    """How a game stands, with no full stop."""
    if game.totals is None:
        return "a forfeit" if game.game.forfeited else "not played"
    return _describe_totals(game.totals, view.seat_names(game), view.side_names(game))


def _describe_totals(totals: Totals, names: dict[str, str], sides: dict[str, str]) -> str:
    """In the table's order of sides, which stored totals do not keep."""
    order = (side for side in {**sides, **totals.score} if side in totals.score)
    scores = ", ".join(f"{sides.get(side, side)} {totals.score[side]}" for side in order)
    loners = [f"{names.get(seat, seat)} {n}" for seat, n in (totals.loners or {}).items() if n]
    return scores + (f" (loners: {', '.join(loners)})" if loners else "")
