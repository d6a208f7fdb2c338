"""Game results in, one ranked list out."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from operator import getitem

from engine.standings._places import (
    Entry,
    Place,
    Row,
    after_playoff,
    by_knockout,
    numbered,
    rows_of,
)
from engine.standings._scoring import (
    MAX_SIT_OUT_POINTS,
    RANK_BY,
    SIT_OUT_POLICIES,
    TIE_BREAKS,
    Scoring,
)
from engine.standings._tie_breaks import CARDS_IN_A_CUT, in_order
from engine.standings._totals import AVERAGED, PlayerTotals, team_outcome
from engine.standings.outcomes import RoundPlay, StagePlay, outcomes
from engine.standings.results import GameResult, Outcome

__all__ = [
    "MAX_SIT_OUT_POINTS",
    "RANK_BY",
    "SIT_OUT_POLICIES",
    "TIE_BREAKS",
    "Entry",
    "Place",
    "Row",
    "Scoring",
    "after_playoff",
    "by_knockout",
    "cut_heights",
    "numbered",
    "places",
    "rank",
    "rank_by_round",
    "rows_of",
]


def places(play: StagePlay, scoring: Scoring) -> tuple[Place, ...]:
    """One stage's standings, best first. Those who share a place keep the order of `players`."""
    play = replace(play, adjustments=_shared_by_partners(play))
    if scoring.rank_by == "wins" and _shows_no_winners(play):
        scoring = replace(scoring, tie_breaks=tuple(dict.fromkeys(("points", *scoring.tie_breaks))))
    singles = {
        player: PlayerTotals((player,), own, play, scoring)
        for player, own in outcomes(play, scoring).items()
    }
    for player in play.loners.keys() & singles.keys():
        singles[player].loners = play.loners[player]
    entry_of = dict(singles)
    for team in play.teams:
        if len(members := [singles[player] for player in sorted(team) if player in singles]) > 1:
            entry_of |= dict.fromkeys(team, _team(members, play, scoring))
    entries = list(dict.fromkeys(entry_of[player] for player in singles))
    begun = any(each.has_begun for each in entries)
    found: list[Place] = []
    for level in in_order(entries, scoring, play.cuts):
        position = found[-1].rank + len(found[-1].entries) if found else 1
        note, needs_cut = (level.note(scoring), level.needs_cut) if begun else ("", False)
        tied, held = len(level.members) > 1, []
        for totals in level.members:
            rows = tuple(_row(singles[n], scoring, position, tied, note) for n in totals.players)
            held.append(_entry(totals, rows, scoring))
        found.append(Place(position, tuple(held), note, needs_cut))
    return tuple(found)


def rank(
    players: Sequence[int],
    games: Iterable[GameResult],
    sit_outs: Mapping[int, Sequence[int]],
    scoring: Scoring,
) -> tuple[Row, ...]:
    """The rows for a finished evening of single players. `sit_outs` is by round."""
    by_round: dict[int, list[GameResult]] = {number: [] for number in sit_outs}
    for game in games:
        by_round.setdefault(game.round, []).append(game)
    rounds = [RoundPlay(n, by_round[n], sit_outs.get(n, ())) for n in sorted(by_round)]
    return rows_of(places(StagePlay(players, rounds), scoring))


def rank_by_round(stage: Sequence[Place], scoring: Scoring) -> dict[int, dict[int, int]]:
    """Player to round to the rank held after it.

    Before the latest round it goes by the running figure, with no tie-breaks or dropped rounds.
    """
    entries = [(place, entry) for place in stage for entry in place.entries]
    running = [_running(entry.rows[0].outcomes.values(), scoring) for _, entry in entries]
    columns = [
        {value: len(column) - at for at, value in enumerate(sorted(column))}
        for column in zip(*running, strict=True)
    ]
    ranks = {}
    for (place, entry), figures in zip(entries, running, strict=True):
        held = [*map(getitem, columns[:-1], figures), place.rank]
        for row in entry.rows:
            ranks[row.player] = dict(zip(row.outcomes, held, strict=False))
    return ranks


def _running(own: Collection[Outcome], scoring: Scoring) -> list[float]:
    """In floats, which sort quickly, rounded so that equal sums stay equal."""
    if scoring.rank_by == "wins":
        return list(accumulate(each.half_wins for each in own))
    if scoring.rank_by == "average":
        sums = accumulate(float(each.points) if each.kind in AVERAGED else 0 for each in own)
        rounds = accumulate(each.kind in AVERAGED for each in own)
        return [round(total / (n or 1), 6) for total, n in zip(sums, rounds, strict=True)]
    return [round(total, 6) for total in accumulate(float(each.points) for each in own)]


def cut_heights(order: Sequence[int], earlier: Iterable[int] = ()) -> dict[int, int]:
    """By player, the height of their card in a new cut. `order` has the highest first.

    They are kept apart from the `earlier` heights: a cut orders only those who cut together.
    """
    occasion = max(earlier, default=-1) // CARDS_IN_A_CUT + 1
    return {player: n for n, player in enumerate(reversed(order), occasion * CARDS_IN_A_CUT + 1)}


def _shows_no_winners(play: StagePlay) -> bool:
    """All its scores are from cards that leave out the other side's, so wins would tie everyone."""
    on_cards = play.totals or any(round_.points for round_ in play.rounds)
    return bool(on_cards) and not any(game.finished for r in play.rounds for game in r.games)


def _shared_by_partners(play: StagePlay) -> dict[int, int]:
    """Points given to one of a team are the team's, like those that it scores."""
    given = dict(play.adjustments)
    for team in play.teams:
        given |= dict.fromkeys(team, sum(given.get(player, 0) for player in team))
    return given


def _team(members: Sequence[PlayerTotals], play: StagePlay, scoring: Scoring) -> PlayerTotals:
    own = {n: team_outcome([each.outcomes[n] for each in members]) for n in members[0].outcomes}
    team = PlayerTotals(tuple(each.players[0] for each in members), own, play, scoring)
    team.loners = sum(each.loners for each in members)
    return team


def _entry(totals: PlayerTotals, rows: tuple[Row, ...], scoring: Scoring) -> Entry:
    team = len(rows) > 1
    ranked_by = totals.figure(scoring.rank_by) if team else rows[0].figure
    can_win = not totals.too_few_rounds and any(row.played for row in rows)
    return Entry(rows, ranked_by, totals.points, totals.outcomes, can_win, one_line=team)


def _row(totals: PlayerTotals, scoring: Scoring, rank: int, tied: bool, note: str) -> Row:
    return Row(
        rank,
        tied,
        totals.players[0],
        totals.points,
        totals.figure(scoring.rank_by),
        totals.outcomes,
        totals.dropped,
        totals.adjustment,
        totals.loners,
        note,
    )
