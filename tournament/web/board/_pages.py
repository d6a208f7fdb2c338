"""One slide at a time. Each names the next, so the board turns with or without JavaScript."""

from typing import Any

from flask import Blueprint, Response, request, url_for

from tournament import clock
from tournament._digests import short_digest
from tournament.queries.events import event_view
from tournament.queries.view import EventView
from tournament.reports.event.round_status import round_status
from tournament.web.board._slides import slides
from tournament.web.board._widths import width_class
from tournament.web.common.access import public
from tournament.web.common.links import public_url
from tournament.web.common.polls import live_page

bp = Blueprint("board", __name__)
bp.add_app_template_filter(width_class)


@bp.get("/e/<event_id>/board")
@public
def show(event_id: str) -> Response:
    view = event_view(event_id)
    return live_page(view, "board/show.html", lambda: _context(view))


def _context(view: EventView) -> dict[str, object]:
    now, present = clock.now(), round_status(view)
    rung = present.bell_has_rung(now)
    deck = slides(view, bell_has_rung=rung, timed=present.seconds_left(now) is not None)
    number = present.round.number if present.round else 0
    # Each address says what the board knew when it was made, so that news can cut in.
    news: dict[str, Any] = {
        "scene": short_digest((present.phase, number, rung, view.standings_hidden)),
        "said": short_digest(view.announcement),
        "drawn": next((slide.key for slide in deck if slide.kind == "draw"), ""),
    }
    index = _index([slide.key for slide in deck], news)
    paused = "paused" in request.args

    def link(step: int, *, paused: bool = paused) -> str:
        slide = deck[(index + step) % len(deck)]
        pause = "yes" if paused else None
        return url_for(".show", event_id=view.id, slide=slide.key, paused=pause, **news)

    return {
        "slide": deck[index],
        "position": index + 1,
        "slide_count": len(deck),
        "paused": paused,
        "link": link,
        "address": public_url("public.event", event_id=view.id),
    }


def _index(keys: list[str], news: dict[str, str]) -> int:
    changed = {name for name, value in news.items() if request.args.get(name, value) != value}
    if "drawn" in changed and news["drawn"]:
        return keys.index(news["drawn"])
    if "scene" in changed:
        return 0
    if "said" in changed and "announcement-1" in keys:
        return keys.index("announcement-1")
    wanted = request.args.get("slide", "")
    return keys.index(wanted) if wanted in keys else 0
