"""Events as files, out and in, and a club's chart as a file."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated

import msgspec
from flask import Response, request, url_for

from engine.presets import PRESETS
from engine.standings import MAX_SIT_OUT_POINTS, Scoring
from tournament import clock, limits
from tournament.errors import RefusedError
from tournament.exchange.archive import is_archive
from tournament.exchange.chart import PARTNERS, read_chart
from tournament.exchange.house_rules import house_rules
from tournament.exchange.importing import (
    SheetDetails,
    import_archive,
    name_from,
    sheet_event,
    shown_filename,
)
from tournament.exchange.results import ResultsSheet, read_results
from tournament.exchange.results.columns import Answers, ColumnsError, roles_from
from tournament.services.archives import open_archive
from tournament.services.events import checked_title
from tournament.web.api._routing import File, Parameters, checked, reply, route
from tournament.web.api._seats import ChartRound
from tournament.web.club import event_file
from tournament.web.common.access import any_organizer, current_account, organizer_only, who
from tournament.web.common.bodies import accepts

_CHART_QUERY: Parameters = {
    "filename": {"type": "string"},
    "partners": {"type": "string", "enum": list(PARTNERS)},
}
_IMPORT_QUERY: Parameters = {
    "filename": {"type": "string"},
    "name": {"type": "string", "maxLength": limits.NAME_LENGTH},
    "held_on": {"type": "string", "format": "date"},
    "preset": {"type": "string", "enum": list(PRESETS)},
    "sit_out_points": {"type": "integer", "minimum": 0, "maximum": MAX_SIT_OUT_POINTS},
    "rules": {"type": "string", "description": "House rules on top of the preset, as JSON."},
    "column": {"type": "array", "items": {"type": "string", "examples": ["C=total"]}},
    "sideways": {"type": "boolean"},
    "sheet": {"type": "string"},
}


class _SheetQuery(msgspec.Struct):
    name: str = ""
    held_on: date = msgspec.field(default_factory=clock.today)
    preset: str = "standard"
    sit_out_points: Annotated[int, msgspec.Meta(ge=0)] | None = None
    rules: str = "{}"
    sideways: bool | None = None
    sheet: str = ""


class Imported(msgspec.Struct):
    id: str
    copy: bool
    notes: Sequence[str]
    new_codes: Sequence[int]


class Chart(msgspec.Struct):
    chart: list[ChartRound]


@route("POST /charts", any_organizer, {200: Chart}, _CHART_QUERY)
@accepts(limits.UPLOAD_BYTES)
def read_chart_file(body: File) -> Response:
    """Read a club's chart from a file, as the `chart` of a new event. Nothing is stored."""
    filename = shown_filename(request.args.get("filename"))
    seatings = read_chart(body, filename, request.args.get("partners", ""))
    return reply(Chart([ChartRound.of(seating) for seating in seatings]))


@route("GET /events/<event_id>/files/<file>", organizer_only, {200: File})
def download_file(event_id: str, file: str) -> Response:
    """Download a spreadsheet, the results page or the archive."""
    return event_file(event_id, file)


@route("POST /imports", any_organizer, {201: Imported}, _IMPORT_QUERY)
@accepts(limits.ARCHIVE_UNPACKED_BYTES)
def import_event(body: File) -> Response:
    """Add an event from an archive or a results sheet. The parameters describe a sheet."""
    owner_id, filename = current_account().id, shown_filename(request.args.get("filename"))
    notes: tuple[str, ...] = ()
    if is_archive(body, filename):
        opened = import_archive(owner_id, body, filename, who())
    else:
        sheet, details = _read_sheet(body, filename)
        notes = sheet.notes
        event = sheet_event(sheet, filename, details, who())
        opened = open_archive(owner_id, event, who(), filename)
    imported = Imported(opened.event_id, opened.is_copy, notes, opened.new_codes)
    return reply(imported, 201, url_for(".get_event", event_id=opened.event_id))


def _read_sheet(body: bytes, filename: str) -> tuple[ResultsSheet, SheetDetails]:
    query = checked(request.args.to_dict(), _SheetQuery, "query", strict=False)
    rules = house_rules(query.preset, query.rules)
    answers = Answers(roles_from(request.args.getlist("column")), query.sideways, query.sheet)
    try:
        sheet = read_results(body, filename, rules, answers)
    except ColumnsError as question:
        advice = question.advice("column={}", "sheet={}", "sideways=true", "sideways=false")
        raise RefusedError(question.code, " ".join([question.message, *advice])) from None
    fixed = query.sit_out_points
    policy = sheet.usual_sit_out if fixed is None else "fixed"
    return sheet, SheetDetails(
        checked_title(query.name or name_from(request.args.get("filename", ""))),
        query.held_on,
        rules,
        Scoring(sit_out=policy, sit_out_points=fixed or 0),
    )
