"""What has been played, as scorecards, tally cards and the wall chart show it."""

from collections import Counter
from collections.abc import Sequence

from engine.describe import describe_hand
from engine.game import PlayedHand
from engine.layout import seat_label, side_label
from engine.standings.results import display_points
from tournament.queries.view import EventView, GameView
from tournament.reports.paper import Entrant, HandLine, Score, Tally
from tournament.reports.standings import standings

_LONGEST_FIRST_NAME = 12


def score_of(view: EventView, played: GameView) -> Score:
    game, names = played.game, _short_names(view, played)
    loners = zip(played.layout.seats, played.result.seats, strict=True)
    return Score(
        hands=tuple(_line(hand, names) for hand in game.played),
        totals={side: str(points) for side, points in game.score.items()} if game.finished else {},
        loners={seat: result.loners for seat, result in loners} if game.finished else {},
        note=_note(played),
        next_dealer=game.dealer if game.played else "",
    )


def _short_names(view: EventView, game: GameView) -> dict[str, str]:
    """First names, or seats where those are long or do not tell people apart."""
    first = {seat: name.partition(" ")[0] for seat, name in view.seat_names(game).items()}
    counts = Counter(first.values())
    return {
        seat: name if counts[name] == 1 and len(name) <= _LONGEST_FIRST_NAME else seat_label(seat)
        for seat, name in first.items()
    }


def _line(played: PlayedHand, names: dict[str, str]) -> HandLine:
    story = describe_hand(played.hand, names)
    return HandLine(
        dealer=played.dealer,
        story=f"Tie-break: {story}" if played.tie_break else story,
        points={side: str(points) for side, points in played.outcome.sides.items() if points},
        counted=played.number is not None,
    )


def _note(played: GameView) -> str:
    game = played.game
    notes = ["Totals only"] if game.totals else []
    notes += [f"{seat_label(seat)} {own:+}" for seat, own in game.personal.items() if own]
    if game.tied and game.winner:
        notes.append(f"Tie won by {side_label(game.winner)}")
    return " · ".join(notes)


def tallies(view: EventView, teams: Sequence[Entrant]) -> dict[int, dict[int, Tally]]:
    """By round and entrant. They come from the standings, so that the two always agree."""
    found: dict[int, dict[int, Tally]] = {round_.number: {} for round_ in view.rounds}
    rows = {row.player: row for row in standings(view)}
    entrants = {team.number: team.players for team in teams} or {n: (n,) for n in rows}
    for entrant, players in entrants.items():
        if not (row := rows.get(players[0])):
            continue
        by_round = {n: p for n, p in row.by_round.items() if not teams or view.round(n).stage.teams}
        # Points given outside a game, and dropped rounds, are in the total but in no box.
        total = row.points - sum(by_round.values())
        for number, points in sorted(by_round.items()):
            total += points
            game = view.round(number).game_by_player.get(players[0])
            found[number][entrant] = Tally(
                str(display_points(points)),
                str(display_points(total)),
                str(_loners(game, players) or "") if game else "",
                final=game.done if game else view.round(number).finished,
            )
    return found


def _loners(game: GameView, players: Sequence[int]) -> int:
    seats = zip(game.players, game.result.seats, strict=True)
    return sum(result.loners for player, result in seats if player in players)
