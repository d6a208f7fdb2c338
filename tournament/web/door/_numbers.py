"""Counting heads at the door, and giving names to numbers that have none."""

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from tournament.queries.events import event_view
from tournament.services import roster, teams
from tournament.web.common.access import organizer_only, who
from tournament.web.common.actions import Attempt, act, attempt, done
from tournament.web.common.paging import required_number
from tournament.web.door._blueprint import bp


@bp.post("/desk/<event_id>/players/head-count")
@organizer_only
def head_count(event_id: str) -> Response:
    in_teams = event_view(event_id).team_size > 1
    set_count = teams.set_team_count if in_teams else roster.set_head_count
    typed, first = request.form.get("count", "").strip(), request.form.get("from_round", type=int)
    refusal = f"Type how many {'teams' if in_teams else 'people'} are playing, such as 12."
    return act(
        lambda: set_count(event_id, required_number(typed, refusal), who(), first),
        url_for(".players", event_id=event_id),
        f"{'The number of teams' if in_teams else 'The head count'} is {typed}.",
    )


@bp.route("/desk/<event_id>/players/names", methods=["GET", "POST"])
@organizer_only
def numbers(event_id: str) -> ResponseReturnValue:
    view, outcome = event_view(event_id), Attempt()
    if request.method == "POST":
        typed = {n: request.form.get(f"name_{n}", "").strip() for n in view.players}
        with attempt() as outcome:
            roster.name_players(event_id, {n: name for n, name in typed.items() if name}, who())
        if outcome:
            # Enter after each name saves it and comes back to the next number.
            page = ".numbers" if roster.without_names(event_view(event_id)) else ".players"
            return done(url_for(page, event_id=event_id), "The names are saved.")
    html = render_template(
        "door/numbers.html", event=view, unnamed=roster.without_names(view), problem=outcome.message
    )
    return html, outcome.status
