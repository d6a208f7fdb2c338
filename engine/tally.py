"""From a table's `Game` to each of its players' own points and counts, ready for standings."""

from collections import Counter
from collections.abc import Sequence

from engine.errors import MalformedError
from engine.game import Basis, Game
from engine.layout import Layout
from engine.scoring import is_set
from engine.short_tables import factor
from engine.standings.results import GameResult, Points, SeatResult, exact


def game_result(
    game: Game, round: int, players: Sequence[int], scale_to: Layout | None = None
) -> GameResult:
    """`players` are in seat order. `scale_to` is the event's layout, for a short table's sake.

    Buck's points are how far a player has come down from the start, so that more is better.
    """
    layout = game.layout
    if len(players) != len(layout.seats):
        raise MalformedError(
            "wrong_players", f"This table seats {len(layout.seats)} players, not {len(players)}."
        )
    earned: dict[str, Points] = dict(game.score)
    if layout.is_buck:
        earned = {side: game.rules.buck_start - score for side, score in earned.items()}
    if scale_to is not None and scale_to != layout and game.basis is not Basis.FORFEIT:
        worth = factor(game.rules, layout, game.ending, scale_to)
        earned = {side: exact(points * worth) for side, points in earned.items()}
    everyone, others = sum(earned.values()), len(earned) - 1
    personal, counts = game.personal, _counts(game)
    seats = []
    for seat, player in zip(layout.seats, players, strict=True):
        side = layout.side_of(seat)
        against = everyone - earned[side]
        seats.append(
            SeatResult(
                player,
                side,
                points=earned[side] + personal[seat],
                against=exact(against, others),
                own=personal[seat],
                **counts[seat],
            )
        )
    left = 0 if game.finished and not game.named_early else _share_left(game)
    return GameResult(
        round, tuple(seats), game.finished, game.winner, game.basis, game.forfeited, left
    )


def _share_left(game: Game) -> Points | None:
    """How much of a game its hands have not covered. None where time may have ended it sooner."""
    if game.ending.can_be_cut_short:
        return None
    shares: list[Points] = []
    if hands := game.ending.hands:
        shares.append(exact(hands - game.hands_played, hands))
    if game.layout.is_buck:
        shares.append(exact(min(game.score.values()), game.rules.buck_start))
    elif game.target:
        shares.append(exact(game.target - max(game.score.values()), game.target))
    return max(min([1, *shares]), 0)


def _counts(game: Game) -> dict[str, Counter[str]]:
    """By seat, under the names of `SeatResult`'s fields."""
    layout = game.layout
    counts: dict[str, Counter[str]] = {seat: Counter() for seat in layout.seats}
    if game.totals is not None and layout.has_partners:
        for seat, loners in (game.totals.loners or {}).items():
            counts[seat]["loners"] = loners
    for hand in (played.hand for played in game.played if not played.tie_break):
        maker = hand.maker
        if maker is None or maker not in layout.seats:
            continue
        counts[maker]["calls"] += 1
        counts[maker]["loners_called"] += hand.alone
        counts[maker]["loners"] += hand.is_lone_march
        if hand.result in ("euchred", "swept") or is_set(hand, maker):
            counts[maker]["euchred"] += 1
            for seat in layout.seats:
                stayed_in = hand.tricks is None or seat in hand.tricks
                counts[seat]["euchres"] += stayed_in and seat not in layout.side_of(maker)
    return counts
