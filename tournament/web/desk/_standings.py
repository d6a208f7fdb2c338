"""The standings as the desk sees them, which become the results."""

from collections.abc import Sequence

from flask import Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, HiddenField, StringField

from engine.standings import Entry, Place
from tournament import limits
from tournament.errors import RefusedError
from tournament.queries.events import event_view
from tournament.queries.view import EventView
from tournament.reports import standings as report
from tournament.reports.event.card_checks import prize_places
from tournament.reports.event.name_lists import matching
from tournament.reports.event.next_step import cuts_needed
from tournament.reports.standings import counting, fees
from tournament.services.codes import new_id
from tournament.services.scoring import cuts
from tournament.services.scoring.adjustments import MOST_POINTS, adjust_points
from tournament.services.teams import members
from tournament.web.common.access import desk_staff, organizer_only, who
from tournament.web.common.actions import act, attempt, done
from tournament.web.common.fields import WholeField, refuse, typed
from tournament.web.common.paging import requested_page, typed_number
from tournament.web.desk._blueprint import bp, live_desk_page

_ROWS_ON_A_PAGE = 250
_PLACE = "place_"


class _AdjustmentForm(Form):
    op_id = HiddenField(default=new_id)
    player = StringField("Player’s name or number", render_kw={"autocomplete": "off"})
    points = WholeField("Points", -MOST_POINTS, MOST_POINTS, description="-2 takes two away.")
    why = StringField(
        "Reason", description="The results show it.", render_kw={"maxlength": limits.NOTE_LENGTH}
    )

    def read_player(self, view: EventView) -> int | None:
        text = typed(self.player)
        found = matching(view, view.players, text) if text else []
        # Points for a team go to its first player.
        first = {player: team[0] for team in view.stages[0].teams for player in team}
        found = list(dict.fromkeys(first.get(n, n) for n in found))
        wanted = text.lstrip("#").casefold()
        exact = [
            n for n in found if wanted in (str(view.card_numbers.get(n)), view.names[n].casefold())
        ]
        found = exact or found
        if len(found) == 1:
            return found[0]
        problem = "Several players match" if found else "No player matches"
        refuse(self.player, f"{problem}. Type a number.")
        return None


@bp.get("/<event_id>/standings")
@desk_staff
def standings(event_id: str) -> Response:
    view = event_view(event_id)
    return live_desk_page(view, lambda: _page(view))


@bp.post("/<event_id>/standings/cut")
@organizer_only
def record_cut(event_id: str) -> ResponseReturnValue:
    with attempt() as outcome:
        cuts.record_cut(event_id, _order_of_cut(), who())
    if not outcome:
        return _page(event_view(event_id), outcome.message), outcome.status
    return done(url_for(".standings", event_id=event_id), "The cut has settled the tie.")


@bp.post("/<event_id>/standings/cut/forget")
@organizer_only
def forget_cuts(event_id: str) -> ResponseReturnValue:
    return act(lambda: cuts.forget_cuts(event_id, who()), url_for(".standings", event_id=event_id))


@bp.post("/<event_id>/standings/adjust")
@organizer_only
def adjust(event_id: str) -> ResponseReturnValue:
    view, form = event_view(event_id), _AdjustmentForm(request.form)
    number, points = form.read_player(view), form.points.read(required=True)
    if number is None or points is None:
        return _page(view, adjustment=form), 422
    with attempt(form.why, {"bad_points": form.points}) as outcome:
        adjust_points(event_id, form.op_id.data or "", number, points, typed(form.why), who())
    if not outcome:
        form.op_id.data = new_id()
        return _page(view, adjustment=form), outcome.status
    return done(
        url_for(".standings", event_id=event_id),
        f"Saved {points:+} for {view.together(members(view, number))}.",
    )


def _order_of_cut() -> list[int]:
    """The form has a field for each of the tied, named for their player number."""
    places = {
        typed_number(name.removeprefix(_PLACE)) or 0: typed_number(text) or 0
        for name, text in request.form.items()
        if name.startswith(_PLACE)
    }
    if len(places) < 2 or sorted(places.values()) != list(range(1, len(places) + 1)):
        raise RefusedError(
            "bad_cut",
            "Give everyone in the tie a different place, from 1 for the highest card."
            " If two cut the same card, they cut again.",
        )
    return sorted(places, key=places.__getitem__)


def _lines(view: EventView, places: Sequence[Place]) -> list[tuple[Place, Entry]]:
    """Everyone, or those whose name was asked for."""
    found = set(matching(view, view.players, request.args.get("name", "")))
    return [(place, line) for place, line in report.lines_of(places) if found & {*line.players}]


def _stage_tabs(view: EventView) -> list[tuple[str, str]]:
    playoffs = [f"Playoff {n}" for n in range(1, len(view.stages))]
    labels = ["Overall", "Qualifying", *(playoffs if len(playoffs) > 1 else ["Playoff"])]
    return [
        (label, url_for(".standings", event_id=view.id, stage=number or None))
        for number, label in enumerate(labels)
    ]


def _page(view: EventView, cut_error: str = "", adjustment: Form | None = None) -> str:
    results, wanted = report.results(view), typed_number(request.args.get("stage"))
    stage = next((stage for stage in view.stages if stage.number == wanted), None)
    lines = _lines(view, results.stages[stage.number - 1] if stage else results.places)
    rounds = [r for r in counting.counted_rounds(view) if stage is None or r.stage == stage]
    return render_template(
        "desk/standings.html",
        event=view,
        results=results,
        stage=stage,
        stage_tabs=_stage_tabs(view),
        page=requested_page(lines, _ROWS_ON_A_PAGE),
        rounds=rounds,
        unpaid=[view.labels[player] for player in fees.unpaid(view)],
        pot_notes=list(fees.pot_notes(view, results.payout)),
        cuts=[place for place in results.places if place.needs_cut] if cuts_needed(view) else [],
        prize_places=prize_places(view),
        cut_error=cut_error,
        unfinished=counting.games_awaited(view),
        doubtful=counting.doubtful_round(view),
        adjustment=adjustment or _AdjustmentForm(),
    )
