"""Joining a table, and showing its game."""

from flask import Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tournament import clock
from tournament._digests import short_digest
from tournament.errors import RefusedError
from tournament.queries.events import event_view
from tournament.queries.seating.places import game_at_table
from tournament.queries.view import EventView, GameView
from tournament.web.common.access import captain, public, table_for
from tournament.web.common.polls import poll_seconds
from tournament.web.table._blueprint import bp, is_poll
from tournament.web.table._following import phone_owner
from tournament.web.table._game_page import game_page


@bp.get("", strict_slashes=False)
@public
def join() -> ResponseReturnValue:
    typed = request.args.get("code")
    if typed is None:
        return render_template("table/join.html", typed="")
    try:
        return redirect(url_for(".open", code=table_for(typed).code))
    except RefusedError as refusal:
        page = render_template("table/join.html", typed=typed, errors=[refusal.message])
        return page, refusal.status


@bp.get("/<code>", endpoint="open")
@captain
def open_table(code: str) -> ResponseReturnValue:
    table = table_for(code)
    view = event_view(table.event_id)
    game = game_at_table(view, table.table)
    if game is None or is_poll():
        return render_template("table/empty.html", event=view, table=table, game=game)
    return redirect(url_for(".game", code=table.code, number=game.round))


@bp.get("/<code>/<int:number>", endpoint="game")
@captain
def show_game(code: str, number: int) -> ResponseReturnValue:
    table = table_for(code)
    view = event_view(table.event_id)
    if is_poll():
        return _poll(view, view.game(number, table.table), table.code)
    game = view.round(number).games.get(table.table)
    if game is None:
        return redirect(url_for(".open", code=table.code))
    return game_page(view, game, table.code)


def _poll(view: EventView, game: GameView, code: str) -> Response:
    """Other tables' hands do not change this page, so most polls get a 304."""
    round_, ledger = view.round(game.round), game.ledger
    frame = short_digest((view.epoch, view.setup_revision, ledger.confirmed))
    rest = (ledger.last, round_.bell_has_rung(clock.now(), game), phone_owner(view))
    tag = f"{frame}.{short_digest(rest)}"
    pace = {"X-Poll-Seconds": str(_poll_seconds(view, game))}
    if request.if_none_match.contains_weak(tag):
        return Response(status=304, headers=pace)
    # A phone keeps the picker that it has, so it need not be drawn again after every hand.
    has_picker = any(held.startswith(frame) for held in request.if_none_match)
    response = Response(game_page(view, game, code, with_picker=not has_picker), headers=pace)
    response.set_etag(tag)
    return response


def _poll_seconds(view: EventView, game: GameView) -> int:
    """Once a game is confirmed, only seats that wait on results are likely to change."""
    settled = game.ledger.confirmed and not view.stage.movement.by_results
    return max(poll_seconds(view, game), 10 if settled else 0)
