"""One player's evening, round by round and in figures."""

from dataclasses import dataclass

from engine.standings import Row
from engine.standings.results import GameResult, Kind, Points, SeatResult
from tournament.queries.seating.places import Place
from tournament.queries.view import EventView
from tournament.reports.standings import (
    ranking,
    ranks_by_round,
    results,
    row_by_player,
    shows_standings,
)
from tournament.reports.standings.counting import scored_rounds
from tournament.reports.standings.figures import remark


@dataclass(frozen=True)
class Turn:
    place: Place
    partners: tuple[int, ...]
    points: Points | None
    """None before there is a score, in a dropped round, and while the standings are hidden."""
    outcome: str
    """Such as Won, Tied or No card, on the same terms."""
    left_out: bool
    """The round was started, but does not count."""


@dataclass(frozen=True)
class Figures:
    row: Row
    field: int
    """How many players or teams there are to be placed."""
    partners: list[tuple[tuple[int, ...], Points]]
    """Who, and the points made together; the most first."""
    winnings: int


@dataclass(frozen=True)
class PlayerEvening:
    turns: list[Turn]
    figures: Figures | None
    """Anyone can open anyone's page, so hidden standings hide all of these."""


def player_evening(view: EventView, player: int) -> PlayerEvening:
    row = row_by_player(view)[player] if shows_standings(view) else None
    counting = ranking(view).rounds
    places = (
        Place(round_, player, round_.game_by_player.get(player))
        for round_ in view.rounds
        if round_.started or round_.number in counting or not view.ended
    )
    on_card = row.by_round if row else {}
    turns = [
        _turn(place, row, left_out=place.round.started and place.round.number not in counting)
        for place in places
        if place.game
        or place.round.number in on_card
        or (place.sits_out and not place.round.stage.movement.sets_own_length)
    ]
    if row is None:
        return PlayerEvening(turns, None)
    last = ranking(view).places[-1]
    figures = Figures(
        row,
        last.rank + len(last.entries) - 1,
        _partners(turns),
        results(view).payout.by_player().get(player, 0) if view.ended else 0,
    )
    return PlayerEvening(turns, figures)


def _turn(place: Place, row: Row | None, *, left_out: bool) -> Turn:
    partners = tuple(place.partners)
    outcome = row.outcomes.get(place.round.number) if row else None
    if outcome is None or not outcome.has_points:
        return Turn(place, partners, None, "", left_out)
    words = remark(outcome).capitalize()
    if outcome.kind is Kind.PLAYED and outcome.game and outcome.seat:
        words = _verdict(outcome.game, outcome.seat)
    return Turn(place, partners, outcome.points, "" if place.sits_out else words, left_out)


def _verdict(game: GameResult, seat: SeatResult) -> str:
    if game.winner:
        return "Won" if game.winner == seat.side else "Lost"
    return "Tied" if seat.side in game.leaders else "Lost"


def places_by_round(view: EventView, player: int) -> dict[int, int]:
    """The place held after each round. A playoff and a knockout have none."""
    if view.stages[0].movement.sets_own_length:
        return {}
    scored = {round_.number for round_ in scored_rounds(view)}
    return {n: rank for n, rank in ranks_by_round(view)[player].items() if n in scored}


def _partners(turns: list[Turn]) -> list[tuple[tuple[int, ...], Points]]:
    together: dict[tuple[int, ...], Points] = {}
    for turn in turns:
        if turn.points is not None and (partners := tuple(sorted(turn.partners))):
            together[partners] = together.get(partners, 0) + turn.points
    return sorted(together.items(), key=lambda item: -item[1])
