"""A game as it would stand on its scorecard."""

from dataclasses import dataclass
from typing import assert_never

from engine.describe import describe_hand
from engine.game import Basis, PlayedHand
from engine.ledger.actions import Correction, Penalty, Settle
from tournament.queries.view import EventView, GameView


@dataclass(frozen=True)
class HandLine:
    op_id: str
    played: PlayedHand
    words: str
    score: dict[str, int]
    """By side, once this hand was played."""


def hand_lines(view: EventView, game: GameView) -> list[HandLine]:
    names, so_far, lines = view.seat_names(game), game.ledger.start, []
    for op_id, played in game.ledger.hands:
        if not played.tie_break:
            so_far = so_far.play(played.hand, strict=False)
        lines.append(HandLine(op_id, played, describe_hand(played.hand, names), so_far.score))
    return lines


def verdict(view: EventView, game: GameView) -> str:
    """One sentence on how the game came out, where its score does not say. Otherwise empty."""
    played, sides = game.game, view.side_names(game)
    winner = sides.get(played.winner or "")
    match played.basis:
        case Basis.FORFEIT:
            return f"{sides[played.forfeited or '']} forfeited."
        case Basis.NOT_PLAYED:
            return "This game was not played." + (f" {winner} moved on." if winner else "")
        case Basis.NOTHING:
            return f"{winner} won. The card is still missing." if winner else ""
        case Basis.HANDS | Basis.TOTALS:
            if not winner or [played.winner] == played.leaders:
                return ""
            if not played.tied:
                return f"The desk named {winner} as the winners."
            settled = any(isinstance(entry.action, Settle) for entry in game.ledger.entries)
            by_hand = played.played and played.played[-1].tie_break and not settled
            return f"{winner} won the {'extra hand' if by_hand else 'tie-break'}."
        case _:
            assert_never(played.basis)


def penalties(game: GameView) -> dict[str, Penalty]:
    """Those that stand, by the `op_id` with which to strike one out."""
    actions = {entry.op_id: entry.action for entry in game.ledger.entries}
    struck = {action.target for action in actions.values() if isinstance(action, Correction)}
    return {
        op_id: action
        for op_id, action in actions.items()
        if isinstance(action, Penalty) and op_id not in struck
    }
