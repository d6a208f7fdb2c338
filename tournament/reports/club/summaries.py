"""What an evening comes to for the club, small enough to store so that it need not be loaded.

A stored summary is used only at the revision that it was made from. A release that changes what
goes into one empties the table in its migration.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import msgspec

from engine.movements import divisions_of
from engine.standings import Row, rows_of
from engine.standings.rating import Duel, duels
from engine.standings.results import GameResult, Points, exact
from engine.standings.team_season import Record, record_of
from tournament.queries.club.seasons import Evening, stored_summaries
from tournament.queries.events import event_view
from tournament.queries.seating.draws import draw_request
from tournament.queries.view import EventView, RoundView, per_revision
from tournament.reports.standings import results
from tournament.reports.standings.counting import counted_rounds, is_legacy

_Stored = int | str
"""Points, with a fraction as text such as "37/3"."""


def _stored(points: Points) -> _Stored:
    return points.numerator if points.denominator == 1 else str(points)


def _points(stored: _Stored) -> Points:
    return Fraction(stored) if isinstance(stored, str) else stored


class _Part(msgspec.Struct, frozen=True, array_like=True, gc=False):
    pass


class Showing(_Part, frozen=True):
    """One person's evening. A number's place goes to everyone who held it."""

    stored_points: _Stored
    rank: int
    tied: bool
    games: int
    wins: int
    losses: int
    loners: int

    @property
    def points(self) -> Points:
        """From the first stage, which everyone played, so that a playoff adds nothing."""
        return _points(self.stored_points)

    def plus(self, other: "Showing") -> "Showing":
        """With their rounds under another number. The place stays this one's."""
        return msgspec.structs.replace(
            self,
            stored_points=_stored(self.points + other.points),
            games=self.games + other.games,
            wins=self.wins + other.wins,
            losses=self.losses + other.losses,
            loners=self.loners + other.loners,
        )


class Regular(_Part, frozen=True):
    """Whoever held a number before any substitute."""

    name: str
    person: int | None


class TeamShowing(_Part, frozen=True):
    own_name: str
    regulars: tuple[Regular, ...]
    division: int = 0
    stored_record: tuple[_Stored, ...] = ()

    @property
    def record(self) -> Record:
        figures: list[Any] = list(map(_points, self.stored_record))
        return Record(*figures)


class MatchUps(_Part, frozen=True):
    """One round, by the evening's team numbers."""

    tables: Mapping[int, tuple[int, int]]
    byes: tuple[int, ...]


class TeamNight(_Part, frozen=True):
    """The first stage of an evening with fixed partners."""

    teams: Mapping[int, TeamShowing]
    """By team number."""
    schedule: tuple[MatchUps, ...]
    """The rounds that were played or may yet be. A knockout has none."""
    rounds_planned: int
    rounds_counted: int
    results: tuple[tuple[int, int], ...]
    """Each decided game's winner and loser."""
    rank_by: str
    tie_breaks: tuple[str, ...]


class Summary(_Part, frozen=True):
    showings: Mapping[int, Showing]
    """By person, for those who played or sat out a round."""
    out_of: int
    duels: tuple[Duel, ...]
    scored: bool
    legacy: bool
    night: TeamNight | None


def encoded(summary: Summary) -> str:
    return msgspec.json.encode(summary).decode()


def summaries_of(evenings: Sequence[Evening]) -> dict[Evening, Summary]:
    """In the same order. One whose stored summary is out of date is loaded."""
    stored = stored_summaries(evenings)
    return {
        evening: msgspec.json.decode(stored[evening.id], type=Summary)
        if evening.id in stored
        else summarize(event_view(evening.id))
        for evening in evenings
    }


@per_revision
def summarize(view: EventView) -> Summary:
    found, holders = results(view), _Holders(view)
    rows = [row for row in found.rows if found.scored and (row.played or row.by_round)]
    first_stage = {row.player: row for row in rows_of(found.stages[0])}
    showings: dict[int, Showing] = {}
    for row in rows:
        for person, showing in _showings(row, first_stage.get(row.player), holders):
            showings[person] = showings[person].plus(showing) if person in showings else showing
    rated = tuple(
        duel
        for round_ in counted_rounds(view)
        for game in round_.games.values()
        if game.done and game.result.scored
        for duel in holders.duels(game.result, round_.number)
    )
    night = _night(view) if view.stages[0].teams else None
    return Summary(showings, len(rows), rated, found.scored, is_legacy(view), night)


def regulars(view: EventView) -> dict[int, Regular]:
    """By number. One who came after all, and has a new number, leaves the old to the substitute."""
    earliest = {former.number: former for former in reversed(view.former_players)}
    listed = {p.person_id for number, p in view.players.items() if number not in earliest} - {None}
    back = {number: former for number, former in earliest.items() if former.person_id not in listed}
    held = (back.get(number) or player for number, player in view.players.items())
    return {each.number: Regular(each.name, each.person_id) for each in held}


class _Holders:
    """Who held each number in each round."""

    def __init__(self, view: EventView) -> None:
        self._players = view.players
        self._earlier = defaultdict(list)
        for former in view.former_players:
            self._earlier[former.number].append(former)

    def person(self, number: int, round_number: int) -> int | None:
        earlier = (each for each in self._earlier[number] if round_number <= each.last_round)
        return next((each.person_id for each in earlier), self._players[number].person_id)

    def duels(self, game: GameResult, round_number: int) -> list[Duel]:
        seats = [replace(s, player=self.person(s.player, round_number) or 0) for s in game.seats]
        return duels(replace(game, seats=tuple(seats))) if all(s.player for s in seats) else []


def _showings(row: Row, first: Row | None, holders: _Holders) -> Iterator[tuple[int, Showing]]:
    """Each holder keeps their own rounds. What belongs to no round goes to the longest."""
    held: dict[int | None, list[int]] = defaultdict(list)
    for number, outcome in row.outcomes.items():
        if outcome.has_points or outcome.scored or outcome.game:
            held[holders.person(row.player, number)].append(number)
    longest = max(held, key=lambda p: len(held[p]), default=holders.person(row.player, 1))
    held.pop(longest, None)
    counted = first.outcomes.keys() - first.dropped if first else set()
    rest: list[Any] = [first.points if first else 0, row.games, row.wins, row.losses, row.loners]
    shares = {}
    for person, rounds in held.items():
        points = sum(row.outcomes[n].points for n in rounds if n in counted)
        counts = [row.outcomes[n].counts for n in rounds]
        figures = ((c.games, c.wins, c.losses, c.loners) for c in counts)
        shares[person] = [points, *map(sum, zip(*figures, strict=True))]
        rest = [whole - part for whole, part in zip(rest, shares[person], strict=True)]
    for person, (points, *tallied) in (shares | {longest: rest}).items():
        if person:
            yield person, Showing(_stored(exact(points)), row.rank, row.tied, *tallied)


def _night(view: EventView) -> TeamNight:
    stage, held = view.stages[0], regulars(view)
    teams = view.teams_in(stage)
    team_of = {player: team.number for team in teams for player in team.players}
    records: dict[int, list[Record]] = defaultdict(list)
    for place in results(view).stages[0]:
        for entry in place.entries:
            records[team_of.get(entry.players[0], 0)].append(record_of(entry))
    division_of = _division_of(view)
    showings = {
        team.number: TeamShowing(
            team.own_name,
            tuple(held[player] for player in team.players),
            division_of.get(team.players[0], 0),
            # Format 1 could rank partners apart.
            tuple(map(_stored, max(records[team.number], default=Record()))),
        )
        for team in teams
    }
    counted = [r for r in counted_rounds(view) if r.stage.number == stage.number]
    scheduled = counted if view.ended or len(view.stages) > 1 else view.rounds_of(stage)
    if stage.movement.sets_own_length:
        scheduled = []
    return TeamNight(
        showings,
        tuple(_match_ups(view, round_, team_of) for round_ in scheduled),
        len(view.rounds_of(stage)),
        min(len(counted), len(scheduled)),
        tuple(_winners_and_losers(view, team_of)),
        view.scoring.rank_by,
        view.scoring.tie_breaks,
    )


def _division_of(view: EventView) -> dict[int, int]:
    """By player."""
    stage = view.stages[0]
    if len(stage.teams) < 2 or max(stage.format.divisions, len(stage.format.league.divisions)) < 2:
        return {}
    divisions = divisions_of(replace(draw_request(view, stage), mending=True))
    return {team[0]: at for at, division in enumerate(divisions) for team in division}


def _match_ups(view: EventView, round_: RoundView, team_of: Mapping[int, int]) -> MatchUps:
    tables = {}
    for table, game in round_.games.items():
        one, other = (team_of.get(player) for player in game.players[:2])
        if one and other and one != other:
            tables[table] = (one, other)
    out = set(round_.out)
    idle = (team_of[team[0]] for team in view.stages[0].teams if out.issuperset(team))
    return MatchUps(tables, tuple(idle))


def _winners_and_losers(view: EventView, team_of: Mapping[int, int]) -> Iterator[tuple[int, int]]:
    rows = {row.player: row for row in rows_of(results(view).stages[0])}
    for team in view.stages[0].teams:
        for outcome in rows[team[0]].outcomes.values():
            if outcome.counts.wins and outcome.game and outcome.seat:
                losers = (s.player for s in outcome.game.seats if s.side != outcome.seat.side)
                for loser in {team_of[player] for player in losers if player in team_of}:
                    yield team_of[team[0]], loser
