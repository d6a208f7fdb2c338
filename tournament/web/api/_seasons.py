"""Seasons and their tables."""

from flask import Response, url_for
from msgspec import Struct

from engine.standings.results import display_points
from tournament.queries.club.seasons import season_with_id
from tournament.reports.club.seasons import Line
from tournament.services.club import seasons
from tournament.web.api._requests import Body
from tournament.web.api._routing import reply, route
from tournament.web.club import table_of
from tournament.web.common.access import any_organizer, current_account, public


class NewSeason(Body):
    name: str


class Season(Struct):
    id: str
    name: str


class SeasonRow(Struct):
    rank: int | None
    """Within its division. Null for someone short of the minimum attendance."""
    name: str
    points: float
    wins: int
    losses: int
    score: float
    """The figure ranked by."""
    division: str | None


class SeasonStandings(Struct):
    name: str
    rows: list[SeasonRow]
    notes: list[str]


@route("POST /seasons", any_organizer, {201: Season})
def create_season(body: NewSeason) -> Response:
    """Create a season, for events to count in."""
    season = season_with_id(seasons.create_season(current_account().id, body.name))
    location = url_for(".season_standings", season_id=season.id)
    return reply(Season(season.id, season.name), 201, location)


@route("GET /seasons/<season_id>/standings", public, {200: SeasonStandings})
def season_standings(season_id: str) -> Response:
    """Read a season's table of teams or people, without the evenings that are hidden."""
    table = table_of(season_with_id(season_id), public=True)
    rows = [_row(line) for line in table.lines]
    return reply(SeasonStandings(table.name, rows, [table.method, *table.notes]))


def _row(line: Line) -> SeasonRow:
    points, score = display_points(line.points), display_points(line.score)
    division = line.division or None
    return SeasonRow(line.rank, line.name, points, line.wins, line.losses, score, division)
