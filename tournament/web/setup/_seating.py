"""Who sits where, round by round, or for one player."""

from collections.abc import Sequence

from flask import render_template, request
from flask.typing import ResponseReturnValue

from engine.short_tables import explain
from tournament import limits
from tournament.queries.events import event_view
from tournament.queries.progress import last_played
from tournament.queries.seating.cards import cannot_reprint
from tournament.queries.view import EventView, RoundView
from tournament.reports.event.estimate import stage_estimate
from tournament.reports.event.fairness import stage_fairness
from tournament.reports.event.name_lists import alphabetical, matching
from tournament.reports.standings import knockout_bracket
from tournament.web.common.access import desk_staff
from tournament.web.common.paging import requested_page
from tournament.web.setup._blueprint import bp

_TABLES_ON_A_PAGE = 60
_MOST_FOUND = 6

_Entry = tuple[int, ...]
"""One player, or fixed partners."""


@bp.get("/<event_id>/seating")
@desk_staff
def seating(event_id: str) -> ResponseReturnValue:
    view = event_view(event_id)
    number = request.args.get("round", type=int) or 0
    # A link may be older than a change to the number of rounds.
    round_ = view.round(number) if 1 <= number <= len(view.rounds) else _round_of_interest(view)
    page = requested_page(list(round_.games.values()), _TABLES_ON_A_PAGE)
    wanted = request.args.get("find", "").strip()
    found = _players_like(view, wanted)
    return render_template(
        "setup/seating.html",
        event=view,
        round=round_,
        games=page.rows,
        page=page,
        seated=_by_name(view, round_),
        wanted=wanted,
        found=found[:_MOST_FOUND],
        more_found=len(found) - _MOST_FOUND,
        most_rounds=limits.ROUNDS,
        fairness=stage_fairness(view),
        estimate=stage_estimate(view),
        tree=knockout_bracket(view),
        scored=last_played(view),
        cards_fixed=view.stage.number == 1 and cannot_reprint(view),
        short_table_method=explain(view.rules, round_.ending) if _has_short_table(round_) else "",
    )


def _round_of_interest(view: EventView) -> RoundView:
    if view.stage.movement.by_results:
        # Quick tables run ahead, so the latest round to start may be nearly empty.
        in_play = (round_ for round_ in view.rounds_of(view.stage) if round_.open_games)
        if earliest := next(in_play, None):
            return earliest
    current, coming = view.current_round, view.next_round
    if coming and (current is None or current.finished or coming.stage != current.stage):
        return coming
    return current or view.rounds[0]


def _has_short_table(round_: RoundView) -> bool:
    return any(game.layout != game.stage_layout for game in round_.games.values())


def _by_name(view: EventView, round_: RoundView) -> list[_Entry]:
    placed = {*round_.game_by_player, *round_.out}
    return _one_for_each_team(round_.stage.teams, [n for n in alphabetical(view) if n in placed])


def _one_for_each_team(teams: Sequence[tuple[int, ...]], players: list[int]) -> list[_Entry]:
    team_of = {player: team for team in teams for player in team}
    return list(dict.fromkeys(team_of.get(player, (player,)) for player in players))


def _players_like(view: EventView, text: str) -> list[_Entry]:
    if not text:
        return []
    found = matching(view, view.players, text)
    numbered = [number for number in found if str(view.card_numbers.get(number)) == text]
    return _one_for_each_team(view.stages[0].teams, numbered or found)
