"""A player's own page."""

from flask import Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from tournament.queries.events import event_view
from tournament.queries.seating.places import next_place
from tournament.reports.event.player_evening import places_by_round, player_evening
from tournament.reports.event.round_status import present_place
from tournament.web.common.access import public
from tournament.web.common.polls import live_page, shows_details
from tournament.web.public._blueprint import bp
from tournament.web.public._charts import partner_bars, place_dots
from tournament.web.public._me import remember_player, remembered_player


@bp.get("/e/<event_id>/players/<int:number>")
@public
def player(event_id: str, number: int) -> Response:
    view = event_view(event_id)
    if number not in view.players and "X-Live" in request.headers:
        # A page that is still open must not go on showing the seat.
        return live_page(view, "public/removed.html", dict)
    entrant, me = view.player(number), remembered_player(view)

    def context() -> dict[str, object]:
        place, evening = present_place(view, number), player_evening(view, number)
        figures = evening.figures
        pictured = figures is not None and shows_details(view)
        places = places_by_round(view, number) if pictured else None
        return {
            "player": entrant,
            "place": place,
            "then": place and next_place(view, number, place.round.number),
            "turns": evening.turns,
            "figures": figures,
            "pictured": pictured,
            "dots": place_dots(places) if places else None,
            "bars": partner_bars(view, figures.partners) if figures and pictured else None,
        }

    return live_page(view, "public/player.html", context, me)


@bp.post("/e/<event_id>/players/<int:number>")
@public
def this_is_me(event_id: str, number: int) -> ResponseReturnValue:
    event_view(event_id).player(number)
    response = redirect(url_for(".player", event_id=event_id, number=number), 303)
    remember_player(response, event_id, None if "forget" in request.form else number)
    return response
