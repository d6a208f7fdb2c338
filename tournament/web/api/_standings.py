"""An event's standings, and adjustments to them."""

from typing import Annotated, Self

import msgspec
from flask import Response, request

from engine.standings import Entry, Row
from engine.standings.results import display_points
from tournament.queries.events import event_view
from tournament.queries.view import EventView, per_revision
from tournament.reports.standings import entry_name, public_results
from tournament.services.scoring.adjustments import MOST_POINTS, adjust_points
from tournament.web.api._requests import Body, Note, OpId, told
from tournament.web.api._routing import reply, route
from tournament.web.common.access import organizer_only, public, who

_HEADERS = {"If-None-Match": {"type": "string"}}


class Standing(msgspec.Struct):
    """`loners` counts lone marches."""

    rank: int
    tied: bool
    number: int
    name: str
    points: int | float
    loners: int
    wins: int
    sit_outs: int

    @classmethod
    def of(cls, row: Row, name: str) -> Self:
        points, sit_outs = display_points(row.points), len(row.sat_out)
        return cls(row.rank, row.tied, row.player, name, points, row.loners, row.wins, sit_outs)


class TeamStanding(msgspec.Struct):
    rank: int
    name: str
    players: list[int]
    wins: int
    losses: int
    points: int | float

    @classmethod
    def of(cls, rank: int, entry: Entry, name: str) -> Self:
        points = display_points(entry.points)
        return cls(rank, name, list(entry.players), entry.wins, entry.losses, points)


class Standings(msgspec.Struct, omit_defaults=True):
    """`notes` are the sentences on the printed results. `teams` is there with fixed partners."""

    rows: list[Standing]
    notes: list[str]
    teams: list[TeamStanding] = []


class Adjustment(Body):
    """`points` may be below zero. `why` is shown with the results."""

    op_id: OpId
    number: int
    points: Annotated[int, told(minimum=-MOST_POINTS, maximum=MOST_POINTS)]
    why: Note


@per_revision
def _standings_json(view: EventView) -> bytes:
    results = public_results(view)
    rows = [Standing.of(row, view.names[row.player]) for row in results.rows]
    teams = [
        TeamStanding.of(place.rank, entry, entry_name(view, entry))
        for place, entry in results.entries
        if len(entry.rows) > 1
    ]
    return msgspec.json.encode(Standings(rows, list(results.notes), teams))


@route("GET /events/<event_id>/standings", public, {200: Standings, 304: None}, headers=_HEADERS)
def get_standings(event_id: str) -> Response:
    """Read the standings, with every saved hand counted. Sends an ETag."""
    view = event_view(event_id)
    response = Response(_standings_json(view), content_type="application/json")
    response.set_etag(view.etag)
    response.make_conditional(request)
    return response


@route("POST /events/<event_id>/adjustments", organizer_only, {201: Adjustment, 200: Adjustment})
def adjust(event_id: str, body: Adjustment) -> Response:
    """Give a player points, or take some, with a reason. A repeat answers 200."""
    new = adjust_points(event_id, body.op_id, body.number, body.points, body.why, who())
    return reply(body, 201 if new else 200)
