"""One outcome for every player in every round, with what is credited for games not played out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from engine.standings._scoring import Scoring
from engine.standings.results import GameResult, Kind, Outcome, Points, exact, mean


@dataclass(frozen=True)
class RoundPlay:
    """What is known of one round. A player who is nowhere in it was absent."""

    number: int
    games: Sequence[GameResult] = ()
    sat_out: Collection[int] = ()
    unseated: Collection[int] = ()
    """Due to play, at a table that is not known."""
    excused: Collection[int] = ()
    """Here, with no game due."""
    points: Mapping[int, Points] = field(default_factory=dict)
    """By player, from a card that does not give the other side's."""
    in_play: bool = False
    """A game with no score may yet get one. Otherwise its card is missing."""


@dataclass(frozen=True)
class StagePlay:
    """All that bears on one stage's standings."""

    players: Sequence[int]
    rounds: Sequence[RoundPlay]
    over: bool = True
    """No begun game will be finished."""
    teams: Sequence[Sequence[int]] = ()
    cuts: Mapping[int, int] = field(default_factory=dict)
    """By player, the card that they cut, as `cut_heights` gives it."""
    totals: Mapping[int, int] = field(default_factory=dict)
    """By player, their points from play, where their rounds are not all known."""
    loners: Mapping[int, int] = field(default_factory=dict)
    """By player, in place of what the games count."""
    adjustments: Mapping[int, int] = field(default_factory=dict)
    """By player, points from outside any game."""
    fills_gaps: bool = True
    """False gives nothing for a missing card or unplayed hands, and no half wins."""


Outcomes = dict[int, Outcome]
"""By round."""

_ABSENT, _NO_GAME = Outcome(Kind.ABSENT), Outcome(Kind.NO_GAME)
_NO_CARD, _SAT_OUT = Outcome(Kind.NO_CARD, half_wins=1), Outcome(Kind.SAT_OUT, half_wins=1)
_UNKNOWN = (Kind.NO_CARD, Kind.NO_GAME, Kind.IN_PLAY, Kind.PART_PLAYED)
_CREDITED = (Kind.NO_CARD, Kind.PART_PLAYED, Kind.SAT_OUT)


def outcomes(play: StagePlay, scoring: Scoring) -> dict[int, Outcomes]:
    """By player."""
    known = {round_.number: _known(round_, play) for round_ in play.rounds}
    for player, total in play.totals.items():
        _spread(total, player, known, play.rounds)
    for player in _never_seen(play, known):
        for by_player in known.values():
            if by_player.get(player) is _NO_CARD:
                del by_player[player]
    found = {
        player: {number: each.get(player, _ABSENT) for number, each in known.items()}
        for player in play.players
    }
    averages = _averages(play, known)
    for number, by_player in known.items():
        due = [n for n, each in by_player.items() if each.kind in _CREDITED and n in found]
        for player in due:
            own = found[player]
            credit = _credit(own[number], averages[number], own, scoring, play.fills_gaps)
            own[number] = own[number]._replace(credit=credit)
    if scoring.whole_points:
        return {player: _rounded(own) for player, own in found.items()}
    return found


def _known(round_: RoundPlay, play: StagePlay) -> dict[int, Outcome]:
    """By player, before any credit."""
    found = dict.fromkeys(round_.excused, _NO_GAME)
    found |= dict.fromkeys(round_.unseated, _NO_GAME if round_.in_play else _NO_CARD)
    found |= dict.fromkeys(round_.sat_out, _SAT_OUT)
    for game in round_.games:
        found |= game.outcomes
        if not game.finished and (play.over if game.scored else not round_.in_play):
            kind = Kind.PART_PLAYED if game.scored else Kind.NO_CARD
            found |= {n: o._replace(kind=kind, half_wins=1) for n, o in game.outcomes.items()}
    found |= {n: Outcome(Kind.PLAYED, points, half_wins=1) for n, points in round_.points.items()}
    if play.fills_gaps:
        return found
    return {n: o._replace(half_wins=0) if o.half_wins == 1 else o for n, o in found.items()}


def _never_seen(play: StagePlay, known: Mapping[int, Mapping[int, Outcome]]) -> list[int]:
    """On the list, with neither a seat nor a score to show that they came."""

    def seen(outcome: Outcome) -> bool:
        return outcome.game is not None or outcome.kind in (Kind.PLAYED, Kind.IN_TOTAL)

    return [
        player
        for player in set(chain.from_iterable(round_.unseated for round_ in play.rounds))
        if not any(seen(each.get(player, _ABSENT)) for each in known.values())
    ]


def _spread(
    total: int, player: int, known: Mapping[int, dict[int, Outcome]], rounds: Sequence[RoundPlay]
) -> None:
    """Shares what the known rounds leave of a card's total among the others.

    A total is given with every round known only if the desk takes its word against them all.
    """
    own = {number: each.get(player, _ABSENT) for number, each in known.items()}
    unknown = [
        r.number for r in rounds if own[r.number].kind in _UNKNOWN and player not in r.excused
    ]
    unknown = unknown or [number for number, each in own.items() if each.kind is Kind.PLAYED]
    penalties = {n: min(each.seat.own, 0) if each.seat else 0 for n, each in own.items()}
    rest = total - sum(own[n].scored - penalties[n] for n in own.keys() - unknown)
    for number in unknown:
        outcome, share = own[number], exact(rest, len(unknown))
        known[number][player] = outcome._replace(
            kind=Kind.IN_TOTAL,
            scored=exact(share + penalties[number]),
            half_wins=outcome.half_wins if outcome.game and outcome.game.winner else 1,
        )


def _averages(play: StagePlay, known: Mapping[int, Mapping[int, Outcome]]) -> dict[int, Points]:
    """By round. One that is over with no score of its own takes the stage's average."""
    by_round = {number: _usual_scores(each.values()) for number, each in known.items()}
    usual = mean(list(chain(*by_round.values()))) if play.fills_gaps else 0
    return {
        round_.number: mean(points) if points or round_.in_play else usual
        for round_, points in zip(play.rounds, by_round.values(), strict=True)
    }


def _usual_scores(round_: Collection[Outcome]) -> list[Points]:
    """Where most cards are bare totals, the few that show the round are too few to go by."""
    played = [each.scored for each in round_ if each.kind is Kind.PLAYED]
    shares = [each.scored for each in round_ if each.kind is Kind.IN_TOTAL]
    return played if len(played) >= len(shares) else played + shares


def _credit(
    outcome: Outcome, average: Points, own: Outcomes, scoring: Scoring, fills_gaps: bool
) -> Points:
    if outcome.kind is Kind.SAT_OUT:
        return _for_sitting_out(average, own, scoring, fills_gaps)
    if not fills_gaps:
        return 0
    game = outcome.game
    if game is None or outcome.kind is Kind.NO_CARD:
        return average
    if game.left is None:
        # Nobody knows how many hands were left, so the table is brought up to the average.
        return max(exact(average - mean([seat.points - seat.own for seat in game.seats])), 0)
    return exact(average * game.left)


def _for_sitting_out(average: Points, own: Outcomes, scoring: Scoring, fills_gaps: bool) -> Points:
    if scoring.sit_out == "own_average":
        scores = [each.scored for each in own.values() if each.kind in (Kind.PLAYED, Kind.IN_TOTAL)]
        return mean(scores) if scores or not fills_gaps else average
    return {"round_average": average, "fixed": scoring.sit_out_points, "nothing": 0}[
        scoring.sit_out
    ]


def _rounded(own: Outcomes) -> Outcomes:
    """Halves go up. The shares of a card's total stay, since they add up to a whole number."""

    def whole(points: Points) -> int:
        return (2 * points + 1) // 2

    rounded = dict(own)
    for number, each in own.items():
        if each.kind is not Kind.IN_TOTAL and (each.credit or each.scored.denominator > 1):
            scored = whole(each.scored)
            rounded[number] = each._replace(scored=scored, credit=whole(each.points) - scored)
    return rounded
