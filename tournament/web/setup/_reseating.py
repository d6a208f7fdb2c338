"""The seating page's buttons: swapping, redrawing, and adding, cutting or dropping rounds."""

from flask import request, url_for
from werkzeug import Response

from tournament import limits
from tournament.errors import RefusedError
from tournament.queries.events import event_view
from tournament.services import rounds, stages, teams
from tournament.web.common.access import organizer_only, who
from tournament.web.common.actions import act, done
from tournament.web.common.paging import required_number
from tournament.web.setup._blueprint import bp


def _seating(event_id: str, number: int | None = None) -> str:
    return url_for(".seating", event_id=event_id, round=number)


@bp.post("/<event_id>/seating/<int:number>/swap")
@organizer_only
def swap(event_id: str, number: int) -> Response:
    view = event_view(event_id)
    first, second = (request.form.get(key, 0, int) for key in ("first", "second"))

    def action() -> None:
        if not (first and second):
            raise RefusedError("not_chosen", "Choose two people to swap.")
        teams.swap_places(event_id, number, first, second, who())

    team_of = {player: team for team in view.round(number).stage.teams for player in team}
    chosen = (player for player in (first, second) if player in view.players)
    pair = view.named(each for player in chosen for each in team_of.get(player, [player]))
    said = f"Swapped {' and '.join(pair)} in round {number}."
    return act(action, _seating(event_id, number), said)


@bp.post("/<event_id>/seating/<int:number>/drop")
@organizer_only
def drop(event_id: str, number: int) -> Response:
    dropped = "restore" not in request.form
    return act(
        lambda: rounds.drop_round(event_id, number, who(), dropped=dropped),
        _seating(event_id, number),
        f"Round {number} {'no longer counts' if dropped else 'counts again'}.",
    )


@bp.post("/<event_id>/seating/rounds")
@organizer_only
def set_rounds(event_id: str) -> Response:
    typed = request.form.get("rounds")
    refusal = f"Type the number of rounds, from 1 to {limits.ROUNDS}."
    return act(
        lambda: rounds.set_round_count(event_id, required_number(typed, refusal), who()),
        _seating(event_id),
        "Changed the number of rounds.",
    )


@bp.post("/<event_id>/seating/redraw")
@organizer_only
def redraw(event_id: str) -> Response:
    before = event_view(event_id).draw_number
    rounds.redraw(event_id, who())
    moved = event_view(event_id).draw_number != before
    message = "Redrew the rounds to come." if moved else "No fairer seats were found. Nobody moves."
    return done(_seating(event_id), message)


@bp.post("/<event_id>/seating/fresh")
@organizer_only
def fresh_draw(event_id: str) -> Response:
    return act(
        lambda: stages.draw_afresh(event_id, who()), _seating(event_id), "Made a fresh draw."
    )
