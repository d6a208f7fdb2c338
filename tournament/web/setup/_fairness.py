"""How fair the seating is, with a picture of who meets whom."""

from flask import render_template
from flask.typing import ResponseReturnValue

from tournament.queries.events import event_view
from tournament.reports.event.fairness import stage_fairness
from tournament.reports.event.meetings import measures, meetings
from tournament.web.common.access import desk_staff
from tournament.web.common.paging import requested_page
from tournament.web.setup._blueprint import bp

_ROWS_ON_A_PAGE = 48


@bp.get("/<event_id>/seating/fairness")
@desk_staff
def fairness(event_id: str) -> ResponseReturnValue:
    view = event_view(event_id)
    report = stage_fairness(view)
    # A team's line is that of its first player.
    teams = {team.players[0]: team for team in view.teams_in(view.stage) if team.players[1:]}
    players = [n for n in teams if n in report.sit_outs] if teams else list(report.sit_outs)
    page = requested_page(players, _ROWS_ON_A_PAGE)
    return render_template(
        "setup/fairness.html",
        event=view,
        fairness=report,
        measures=measures(report, fixed_partners=view.stage.movement.fixed_partners),
        columns={player: column for column, player in enumerate(players)},
        rows=meetings(report, page.rows, among=players),
        teams=teams,
        page=page,
    )
