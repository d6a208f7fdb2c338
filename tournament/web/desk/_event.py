"""The one page from which an evening is run."""

from flask import Response, render_template, request

from engine.describe import describe_ending
from tournament import clock, limits
from tournament.queries.events import event_view
from tournament.queries.late_scores import waiting_scores
from tournament.queries.view import EventView, RoundView
from tournament.reports.event.fairness import stage_fairness
from tournament.reports.event.next_step import (
    cards_are_ahead,
    missing_games,
    next_step,
    rounds_in_play,
)
from tournament.reports.event.records import describe_action
from tournament.reports.standings import results
from tournament.web.common.access import desk_staff
from tournament.web.common.paging import typed_number
from tournament.web.desk._blueprint import bp, live_desk_page


@bp.get("/<event_id>")
@desk_staff
def event(event_id: str) -> Response:
    view, now = event_view(event_id), clock.now()
    bells = [round_.bell_has_rung(now) for round_ in view.rounds]
    return live_desk_page(view, lambda: event_page(view), bells)


def event_page(view: EventView, announcement_error: str = "") -> str:
    chosen, stage = _chosen_round(view), view.stage
    in_play = [] if cards_are_ahead(view) else rounds_in_play(view)
    first = view.rounds_of(stage)[0]
    graded = first.games and not first.started and not stage.movement.fixed_partners
    return render_template(
        "desk/event.html",
        event=view,
        step=next_step(view),
        chosen=chosen,
        shown=[chosen] if chosen else in_play,
        now=clock.now(),
        ending=describe_ending(first.ending, view.rules, stage.format.layout),
        fairness=stage_fairness(view) if graded and not stage.movement.by_results else None,
        missing=missing_games(view),
        faulty=[game for game in view.games() if game.game.problems],
        late_scores=[(h, describe_action(view, h.game, h.action)) for h in waiting_scores(view)],
        results=results(view) if view.ended else None,
        last_played=max((round_.number for round_ in view.rounds if round_.begun), default=0),
        announcement_error=announcement_error,
        longest_note=limits.NOTE_LENGTH,
    )


def _chosen_round(view: EventView) -> RoundView | None:
    number = typed_number(request.args.get("round"))
    return view.round(number) if number and number <= len(view.rounds) else None
