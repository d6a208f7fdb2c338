"""An event's pages: the standings, the seats, the bracket and the rules."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from flask import Response, request

from engine import short_tables
from engine.describe import house_rules
from engine.movements.bracket import Bracket
from tournament import limits
from tournament.queries.events import event_view
from tournament.queries.view import EventView, RoundView
from tournament.reports.event.name_lists import alphabetical, matching
from tournament.reports.event.round_status import present_place, round_status
from tournament.reports.standings import knockout_bracket, ranking, shows_standings
from tournament.web.common.access import public
from tournament.web.common.paging import requested_page
from tournament.web.common.polls import is_crowded, live_page, shows_details
from tournament.web.common.rules_form import rules_name, rules_query
from tournament.web.public._blueprint import bp
from tournament.web.public._me import remembered_player

# These keep a page light, however large the event.
_PLAYERS_ON_A_PAGE = 50
_STANDINGS_IN_A_CROWD = 25
_TABLES_ON_A_PAGE = 12
_MATCHES_ON_A_PAGE = 40

_Context = dict[str, object]


@bp.get("/e/<event_id>")
@public
def event(event_id: str) -> Response:
    return _respond(event_id, "public/event.html", _standings)


@bp.get("/e/<event_id>/seats")
@public
def seats(event_id: str) -> Response:
    return _respond(event_id, "public/seats.html", _seats)


@bp.get("/e/<event_id>/bracket")
@public
def bracket(event_id: str) -> Response:
    return _respond(event_id, "public/bracket.html", _bracket)


@bp.get("/e/<event_id>/rules")
@public
def rules(event_id: str) -> Response:
    return _respond(event_id, "public/rules.html", _rules)


def _respond(event_id: str, template: str, content: Callable[[EventView], _Context]) -> Response:
    view = event_view(event_id)
    me = remembered_player(view)

    def context() -> _Context:
        my_place = present_place(view, me) if me else None
        return {"my_place": my_place, "typed": _typed_search(), **content(view)}

    return live_page(view, template, context, me)


def _found(view: EventView, players: Iterable[int]) -> list[int]:
    typed = _typed_search()
    return matching(view, players, typed) if typed else list(players)


def _standings(view: EventView) -> _Context:
    """With none to show, everyone is listed by name, so that each can still find their page."""
    shown = shows_standings(view)
    players = _standings_lines(view) if shown else _found(view, alphabetical(view))
    size = _STANDINGS_IN_A_CROWD if shown and is_crowded(view) else _PLAYERS_ON_A_PAGE
    page = requested_page(players, size)
    return {"shown": shown, "page": page, "with_notes": shows_details(view)}


def _standings_lines(view: EventView) -> list[int]:
    """A team's line goes by its first player."""
    line_of = ranking(view).line_of
    return list(dict.fromkeys([line_of[n].rows[0].player for n in _found(view, line_of)]))


def _round_in_view(view: EventView) -> RoundView:
    return round_status(view).round or view.current_round or view.rounds[0]


def _seats(view: EventView) -> _Context:
    asked = request.args.get("round", type=int)
    round_ = _round_in_view(view) if asked is None else view.round(asked)
    by_name = request.args.get("by") == "name"
    players = _found(view, alphabetical(view))
    seated = round_.game_by_player
    resting = set() if round_.stage.movement.sets_own_length else set(round_.out)
    if by_name:
        listed = [number for number in players if number in seated or number in resting]
        page = requested_page(listed, _PLAYERS_ON_A_PAGE)
    else:
        tables = {seated[number].table for number in players if number in seated}
        page = requested_page(sorted(tables), _TABLES_ON_A_PAGE)
    out = [number for number in players if number in resting]
    return {"round": round_, "by_name": by_name, "page": page, "out": out}


def _bracket(view: EventView) -> _Context:
    """Its seeds and its winners are ranks, so it is hidden with the standings."""
    whole = None if view.standings_hidden else knockout_bracket(view)
    shown = whole and _last_rounds(whole)
    return {"bracket": shown, "cut_short": shown != whole}


def _last_rounds(whole: Bracket) -> Bracket:
    sections = whole.sections
    while True:
        sizes = [len(column.matches) for section in sections for column in section.columns]
        if sum(sizes) <= _MATCHES_ON_A_PAGE:
            return replace(whole, sections=sections)
        sections = tuple(
            replace(each, columns=tuple(c for c in each.columns if len(c.matches) < max(sizes)))
            for each in sections
        )


def _rules(view: EventView) -> _Context:
    round_ = _round_in_view(view)
    format_ = round_.stage.format
    return {
        "stage": round_.stage,
        "rules_name": rules_name(view.rules),
        "sentences": house_rules(view.rules, format_.layout, round_.ending),
        "variant": {"layout": format_.layout.name, **rules_query(view.rules)},
        "short_tables": format_.short_tables and short_tables.explain(view.rules, round_.ending),
    }


def _typed_search() -> str:
    return request.args.get("q", "")[: limits.NAME_LENGTH].strip()
