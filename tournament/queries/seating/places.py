"""Which game a table is on, and where a player goes next."""

from dataclasses import dataclass

from engine.movements.bracket import placings
from tournament.queries.seating.draws import draw_request
from tournament.queries.view import EventView, GameView, RoundView, per_revision


@dataclass(frozen=True)
class Place:
    """A player's place in one round. With no game they sit out, or are not yet seated."""

    round: RoundView
    player: int
    game: GameView | None

    @property
    def sits_out(self) -> bool:
        return self.player in self.round.out

    @property
    def seat(self) -> str | None:
        return self.game.seat_of(self.player) if self.game else None

    @property
    def partners(self) -> list[int]:
        if self.game is None:
            return []
        others = self.game.layout.partners_of(self.game.seat_of(self.player))
        return [self.game.seats[seat] for seat in others]


def next_place(view: EventView, player: int, after_round: int) -> Place | None:
    """The player's first place after a round, or None if their evening is over."""
    if view.ended:
        return None
    for round_ in view.rounds[after_round:]:
        game = round_.game_by_player.get(player)
        if game or (player in round_.out and not round_.stage.movement.sets_own_length):
            return Place(round_, player, game)
        qualifiers = round_.stage.qualifiers
        expected = qualifiers is None or player in qualifiers
        waiting = not round_.complete and player not in round_.out
        if waiting and expected and view.players[player].attends(round_.number):
            return None if player in _knocked_out(view) else Place(round_, player, None)
    return None


@per_revision
def _knocked_out(view: EventView) -> frozenset[int]:
    if not view.stage.has_bracket:
        return frozenset()
    _, *beaten = placings(draw_request(view, view.stage))
    return frozenset().union(*beaten)


def game_at_table(view: EventView, table: int) -> GameView | None:
    """The game that someone who scans this table's code has come for."""
    seated = [(round_, round_.games[table]) for round_ in view.rounds if table in round_.games]
    started = [(round_, game) for round_, game in seated if round_.started]
    if started:
        round_, latest = started[-1]
        if round_.stage.movement.by_results:
            # The next four can be known while the last four are still playing here.
            playing = (game for r, game in started if r.stage == round_.stage and not game.done)
            latest = next(playing, latest)
        if not latest.ledger.confirmed or view.ended:
            return latest
    coming = (game for round_, game in seated if not round_.started)
    return next(coming, started[-1][1] if started else None)
