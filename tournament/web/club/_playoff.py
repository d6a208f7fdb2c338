"""The playoff that the top of a league table goes into."""

from collections.abc import Sequence

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from tournament.services.club.playoff import PlayoffPlan, TiedAtCutError, make_playoff
from tournament.web.club._blueprint import bp
from tournament.web.club._forms import PlayoffForm
from tournament.web.club._seasons import own_season, table_of
from tournament.web.common.access import any_organizer, who
from tournament.web.common.actions import attempt, done
from tournament.web.common.fields import chosen

_USUAL_PLACES = 8
_USUAL_ROUNDS = 7


@bp.route("/desk/seasons/<season_id>/play-off", methods=["GET", "POST"])
@any_organizer
def playoff(season_id: str) -> ResponseReturnValue:
    season = own_season(season_id)
    table = table_of(season)
    ranked = [line for line in table.lines if line.rank and not line.dropped_out]
    places = _USUAL_PLACES if len(ranked) >= _USUAL_PLACES else _USUAL_PLACES // 2
    if table.of_teams:
        places = max(min(len(ranked), _USUAL_PLACES), 2)
    form = PlayoffForm(request.form or None, places=places, rounds=_USUAL_ROUNDS)
    tie: TiedAtCutError | None = None
    away, through = (request.form.getlist(name, type=int) for name in ("away", "through"))
    if request.method == "POST" and (plan := _plan(form, away, through)):
        with attempt(form.places):
            try:
                event_id = make_playoff(season.owner_id, season_id, plan, who())
                return done(url_for("desk.event", event_id=event_id), "The playoff is drawn.")
            except TiedAtCutError as question:
                tie = question
    page = render_template(
        "club/playoff.html",
        season=season,
        table=table,
        ranked=ranked,
        form=form,
        tie=tie,
        away=set(away),
        through=set(through),
    )
    return page, 422 if request.method == "POST" else 200


def _plan(form: PlayoffForm, away: Sequence[int], through: Sequence[int]) -> PlayoffPlan | None:
    places, knockout = form.places.read(required=True), chosen(form.kind) == "knockout"
    rounds = _USUAL_ROUNDS if knockout else form.rounds.read(required=True)
    if form.errors or not (places and rounds):
        return None
    return PlayoffPlan(places, knockout, rounds, set(away), set(through))
