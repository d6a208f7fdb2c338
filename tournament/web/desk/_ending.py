"""Ending an event, choosing its last round, and taking the end back."""

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from tournament.queries.events import event_view
from tournament.reports.event.card_checks import card_checks
from tournament.reports.standings import as_ended, counting, results
from tournament.services import ending
from tournament.web.common.access import organizer_only, who
from tournament.web.common.actions import act, done
from tournament.web.common.paging import typed_number
from tournament.web.desk._blueprint import bp, desk_act


@bp.post("/<event_id>/end")
@organizer_only
def end_event(event_id: str) -> ResponseReturnValue:
    view, last_round = event_view(event_id), typed_number(request.form.get("last_round"))
    if last_round is None and not view.ended and counting.doubtful_round(view):
        return done(url_for(".last_round", event_id=event_id))
    url = url_for(".standings", event_id=event_id)
    return act(lambda: ending.end_event(event_id, who(), last_round), url)


@bp.get("/<event_id>/end")
@organizer_only
def last_round(event_id: str) -> ResponseReturnValue:
    """The podium with and without a round that most tables did not finish."""
    view = event_view(event_id)
    doubtful = counting.doubtful_round(view)
    ways = [results(as_ended(view))]
    if doubtful:
        ways.append(results(as_ended(view, doubtful.number)))
    return render_template(
        "desk/last_round.html",
        event=view,
        doubtful=doubtful,
        bare_totals=view.tallies and not view.ended and not card_checks(view).last_round,
        progress=counting.progress(view, doubtful) if doubtful else None,
        ways=[way for way in ways if way.rounds],
        now=max(results(view).rounds, default=0) if view.ended else None,
        rounds=ending.choosable_rounds(view),
    )


@bp.post("/<event_id>/reopen")
@organizer_only
def reopen_event(event_id: str) -> ResponseReturnValue:
    return desk_act(
        event_id, lambda: ending.reopen_event(event_id, who()), "The event is open again."
    )
