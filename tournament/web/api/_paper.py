"""Sheets to print."""

from flask import Response

from tournament.reports.paper.options import PAPER_SIZES
from tournament.web.api._replies import Conflict, Refusal
from tournament.web.api._routing import Parameters, Replies, route
from tournament.web.common.access import organizer_only
from tournament.web.printing import sheet_response

_QUERY: Parameters = {
    "round": {"type": "integer", "minimum": 1},
    "paper": {"type": "string", "enum": list(PAPER_SIZES)},
    "large_print": {"type": "boolean"},
    "blank": {"type": "boolean"},
    "player_qr": {"type": "boolean"},
    "players": {"type": "string", "examples": ["3,7", "changed"]},
    "tables": {"type": "string", "examples": ["2,5"]},
    "teams": {"type": "string", "examples": ["2,5"]},
    "sheets": {"type": "string", "examples": ["table-signs,tally-cards"]},
    "up_to": {"type": "integer", "minimum": 1},
}
_REPLIES: Replies = {200: bytes, 409: Conflict, 422: Refusal}


@route("GET /events/<event_id>/print/<sheet>.pdf", organizer_only, _REPLIES, _QUERY)
def print_sheet(event_id: str, sheet: str) -> Response:
    """Make a PDF."""
    return sheet_response(event_id, sheet)
