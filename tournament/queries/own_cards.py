"""What the players' own cards add to the tables' scores."""

from collections.abc import Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field, replace

from engine.game import Totals
from engine.standings.results import GameResult
from engine.tally import game_result
from engine.totals.own_cards import Card, Evening, Reading, Round, read_cards
from tournament.queries.view import EventView, GameView, RoundView, per_revision


@dataclass(frozen=True)
class FromCards:
    games: Mapping[tuple[int, int], GameResult] = field(default_factory=dict)
    """By round and table, the games that the cards decide."""
    points: Mapping[int, Mapping[int, int]] = field(default_factory=dict)
    """By round and player, where the other side's points are not known."""
    totals: Mapping[int, int] = field(default_factory=dict)
    """By player, the evening's points from play, where the rounds are not all known."""
    sat_out: Mapping[int, AbstractSet[int]] = field(default_factory=dict)
    away: Mapping[int, AbstractSet[int]] = field(default_factory=dict)
    """Both by round, where the room seats itself and only the cards' blanks tell."""
    loners: Mapping[int, int] = field(default_factory=dict)
    """By player, for the whole evening."""
    bonus: Mapping[int, int] = field(default_factory=dict)
    """By player, the house's bonus for loners that no table or total has counted."""
    last_round: int = 0
    """The last one that the cards are for."""
    played_by_most: int = 0
    """The last round that a total shows to have been played."""


@dataclass(frozen=True)
class Holder:
    number: int
    name: str
    players: tuple[int, ...]


def card_rounds(view: EventView) -> tuple[RoundView, ...]:
    """The rounds that have a box on a card. A playoff is scored by table."""
    return view.rounds_of(view.stages[0])


@per_revision
def card_holders(view: EventView) -> Mapping[int, Holder]:
    """By the number on the card. Fixed partners keep one between them."""
    teams = view.teams_in(view.stages[0])
    if teams:
        return {team.number: Holder(team.number, team.name, team.players) for team in teams}
    return {number: Holder(number, name, (number,)) for number, name in view.names.items()}


@per_revision
def card_reading(view: EventView) -> Reading:
    rounds, scoring = card_rounds(view), view.scoring
    started = max((round_.number for round_ in rounds if round_.begun), default=0)
    waiting_for_cards = view.scored_on == "own_cards" and not view.tallies
    teams = view.teams_in(view.stages[0])
    names = view.names | {player: team.name for team in teams for player in team.players}
    evening = Evening(
        [_round(view, round_) for round_ in rounds[: view.last_round]],
        view.rules,
        view.stages[0].format.layout,
        scoring.sit_out_points if scoring.sit_out == "fixed" else 0,
        0 if waiting_for_cards else started,
        {n: name for n, name in names.items() if name != f"Player {n}"},
        {player: team.number for team in teams for player in team.players},
        view.last_round or sum(round_.started for round_ in rounds),
        view.last_round is not None,
    )
    return read_cards(evening, _cards(view))


def _cards(view: EventView) -> dict[int, Card]:
    cards: dict[int, Card] = dict(view.tallies)
    for team in view.stages[0].teams:
        if typed := next((cards[player] for player in team if player in cards), None):
            cards |= {p: replace(typed, loners=None) for p in team if p not in cards}
    return cards


def _round(view: EventView, round_: RoundView) -> Round:
    seats_itself = not round_.games or not round_.complete
    present = (n for n, player in view.players.items() if player.attends(round_.number))
    return Round(
        replace(round_.ending, bell=True) if round_.rung_at else round_.ending,
        round_.seating.tables,
        frozenset(round_.out),
        frozenset(present) - round_.placed if seats_itself else frozenset(),
        {table: game.game.score for table, game in round_.games.items() if _is_reported(game)},
    )


def _is_reported(game: GameView) -> bool:
    return game.game.finished and not game.has_no_score


@per_revision
def rounds_handed_in(view: EventView) -> int:
    """The last round for which half the room's cards are typed, or 0."""
    if not view.tallies or view.stage.number > 1:
        return 0
    played = card_reading(view).played
    reach = sorted((card.last_round or played for card in _cards(view).values()), reverse=True)
    half = (len(view.players) + 1) // 2
    return reach[half - 1] if len(reach) >= half else 0


@per_revision
def from_cards(view: EventView) -> FromCards:
    if not view.tallies:
        return FromCards()
    reading = card_reading(view)
    loners = {n: card.loners for n, card in view.tallies.items() if card.loners is not None}
    return FromCards(
        {at: _result(view.game(*at), score) for at, score in reading.scores.items()},
        {
            number: {player: _earned(view, score, 1) for player, score in points.items()}
            for number, points in reading.points.items()
        },
        {n: _earned(view, total, len(card_rounds(view))) for n, total in reading.totals.items()},
        reading.sat_out,
        reading.away,
        loners,
        _bonus(view, reading, loners),
        reading.played,
        reading.played_by_most,
    )


def _result(game: GameView, score: Mapping[str, int]) -> GameResult:
    played = game.game.with_totals(Totals(score))
    return game_result(played, game.round, game.players, scale_to=game.stage_layout)


def _earned(view: EventView, score: int, rounds: int) -> int:
    """Buck counts down, and the standings count up."""
    is_buck = view.stages[0].format.layout.is_buck
    return rounds * view.rules.buck_start - score if is_buck else score


def _bonus(view: EventView, reading: Reading, on_cards: Mapping[int, int]) -> dict[int, int]:
    each = view.rules.points.loner_bonus
    if not each:
        return {}
    loners = {n: count for n, count in on_cards.items() if n not in reading.totals}
    for game in filter(_is_reported, view.games()):
        for seat in game.result.seats:
            if seat.player in loners:
                loners[seat.player] -= seat.loners
    due = {n: count * each - reading.bonus_counted.get(n, 0) for n, count in loners.items()}
    return {player: points for player, points in due.items() if points > 0}
