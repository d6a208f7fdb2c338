"""Where the evening has got to: for the room, and for one player."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil
from typing import Literal

from tournament.queries.seating.places import Place, next_place
from tournament.queries.view import EventView, GameView, RoundView, per_revision
from tournament.reports.event.next_step import cards_are_ahead, round_to_come, rounds_in_play

Phase = Literal["before", "playing", "between", "played", "ended"]


@dataclass(frozen=True)
class RoundStatus:
    phase: Phase
    round: RoundView | None
    """The one being played, or else the one to come."""
    playing: tuple[GameView, ...] = ()
    """The games that the room waits for. A card lost in an earlier round is not among them."""
    rounds: tuple[RoundView, ...] = ()
    """The rounds of those games: several, where results decide the seats."""

    def bell_has_rung(self, now: datetime, player: int | None = None) -> bool:
        """For this player's game. For the room, only if nobody is in a round with time left."""
        if own := self._game_of(player):
            return own[0].bell_has_rung(now, own[1])
        return all(round_.bell_has_rung(now) for round_ in self.rounds) and any(
            round_.bell_has_rung(now, game) for round_ in self.rounds for game in round_.open_games
        )

    def seconds_left(self, now: datetime, player: int | None = None) -> int | None:
        """On this player's clock, or else the room's. None unless it is running."""
        round_, game = self._game_of(player) or (self.round, None)
        if round_ is None or not self.playing or round_.is_paused(game):
            return None
        return ceil(round_.seconds_left(now, game) or 0) or None

    def is_paused(self, player: int | None = None) -> bool:
        round_, game = self._game_of(player) or (self.round, None)
        return bool(round_ and self.playing and round_.is_paused(game))

    def _game_of(self, player: int | None) -> tuple[RoundView, GameView] | None:
        for round_ in self.rounds:
            game = round_.game_by_player.get(player or 0)
            if game and not game.done:
                return round_, game
        return None


@per_revision
def round_status(view: EventView) -> RoundStatus:
    if view.ended:
        return RoundStatus("ended", None)
    if cards_are_ahead(view):
        coming = round_to_come(view)
        return RoundStatus("between" if coming else "played", coming)
    if not view.started:
        return RoundStatus("before", view.next_round)
    live = [round_ for round_ in rounds_in_play(view) if round_.counts and round_.open_games]
    if not live:
        return RoundStatus("between" if view.next_round else "played", view.next_round)
    timed = [round_ for round_ in live if round_.clock_at]
    games = tuple(game for round_ in live for game in round_.open_games)
    return RoundStatus("playing", timed[-1] if timed else live[0], games, tuple(live))


def present_place(view: EventView, player: int) -> Place | None:
    """Where a player is now, or goes next once their game is done. None if nowhere."""
    if cards_are_ahead(view) and not round_to_come(view):
        return None
    place = next_place(view, player, rounds_in_play(view)[0].number - 1)
    while place:
        following = next_place(view, player, place.round.number)
        if not _is_behind(place, following):
            break
        place = following
    return place


def _is_behind(place: Place, following: Place | None) -> bool:
    if place.round.dropped:
        return True
    if place.game:
        return place.game.done
    called_up = bool(following and following.game and following.round.started)
    return called_up or (place.sits_out and place.round.finished)
