"""A schedule for teams that runs across the weeks.

A round is a `Seating` whose players are teams' ids: two at each table, and those with a bye `out`.
"""

from collections.abc import Collection, Iterable

from engine.layout import TWO
from engine.movements._match_ups import BYE, MatchUps, pairing, with_teams
from engine.movements._table_changes import keep_moving
from engine.seating import League, Seating, Table

Night = tuple[Seating, ...]


def night(league: League, teams: Collection[int], rounds: int) -> Night:
    """Tonight's match-ups for the teams that are here. A new team joins the smallest division."""
    here, match_ups = set(teams), MatchUps(with_teams(league, teams))
    seatings = {}
    for number in range(1, rounds + 1):
        pairings = match_ups.pairings(here)
        match_ups.record(pairings)
        games = (game for game in pairings if BYE not in game)
        seatings[number] = Seating(
            tuple(Table(table, game, TWO) for table, game in enumerate(games, 1)),
            tuple(sorted(team for one, team in pairings if one == BYE)),
        )
    return tuple(keep_moving(seatings, seatings, ()).values())


def after(league: League, played: Iterable[Seating]) -> League:
    """The league once these rounds have been played too."""
    rounds = list(played)
    teams = {team for seating in rounds for team in seating.present}
    match_ups = MatchUps(with_teams(league, teams))
    for seating in rounds:
        games = [pairing(*table.players) for table in seating.tables]
        match_ups.record([*games, *((BYE, team) for team in seating.out)])
    return match_ups.league()


def season(league: League, teams: Collection[int], rounds: int, nights: int) -> tuple[Night, ...]:
    """The nights to come, as they will be if all these teams come to each."""
    projected = []
    for _ in range(nights):
        projected.append(night(league, teams, rounds))
        league = after(league, projected[-1])
    return tuple(projected)
