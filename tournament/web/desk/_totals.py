"""Typing in paper cards: a round's in whatever order they come, or one table's whole night."""

from collections.abc import Mapping
from typing import Any

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from tournament import clock, limits
from tournament.errors import NotFoundError
from tournament.queries.events import event_view
from tournament.queries.view import EventView, GameView, RoundView
from tournament.reports.event.scoresheet import verdict
from tournament.services.codes import new_id
from tournament.web.common.access import desk_staff
from tournament.web.common.actions import done
from tournament.web.common.paging import typed_number
from tournament.web.common.redirects import local_url
from tournament.web.desk._blueprint import bp, live_desk_page
from tournament.web.desk._card import Answer, boxes, enter_card

_TOTALS = "/<event_id>/rounds/<int:number>/totals"


@bp.get(_TOTALS)
@desk_staff
def totals(event_id: str, number: int) -> ResponseReturnValue:
    view = event_view(event_id)
    round_ = view.round(number)
    return live_desk_page(view, lambda: _page(view, round_))


@bp.get("/<event_id>/sheets")
@desk_staff
def table_sheet(event_id: str) -> ResponseReturnValue:
    view = event_view(event_id)
    tables = sorted({game.table for game in view.games()})
    table = typed_number(request.args.get("table")) or min(tables, default=1)
    games = [round_.games[table] for round_ in view.rounds if table in round_.games]
    if not games:
        raise NotFoundError("no_such_table", f"There is no table {table} in this event.")
    due = next((game for game in games if game.is_awaited), games[0])
    return live_desk_page(
        view,
        lambda: render_template(
            "desk/table_sheet.html",
            table=table,
            next_table=next((each for each in tables if each > table), None),
            games=games,
            by_round={game.round: _for_the_script(view, game) for game in games},
            **_context(view, view.round(due.round), None),
        ),
    )


@bp.post(_TOTALS)
@desk_staff
def save_totals(event_id: str, number: int) -> ResponseReturnValue:
    """The page's script asks for the answer alone, so that typing never waits for it."""
    answer = enter_card(event_view(event_id), number, request.form)
    view = event_view(event_id)
    round_ = view.round(number)
    if "X-Card" in request.headers:
        part = render_template("desk/_answer.html", **_context(view, round_, answer))
        return part, answer.status
    if answer.is_question or answer.game is None:
        return _page(view, round_, answer), answer.status
    here = url_for(".totals", event_id=event_id, number=number)
    if request.form.get("sheet"):
        here = url_for(".table_sheet", event_id=event_id, table=answer.game.table)
    return done(local_url(request.form.get("next"), here), _receipt(view, answer.game, answer))


def _page(view: EventView, round_: RoundView, answer: Answer | None = None) -> str:
    tables = {table: _for_the_script(view, game) for table, game in round_.games.items()}
    return render_template("desk/totals.html", tables=tables, **_context(view, round_, answer))


def _context(view: EventView, round_: RoundView, answer: Answer | None) -> dict[str, Any]:
    typed: Mapping[str, str] = request.form
    if answer and answer.game and answer.totals and request.form.get("use"):
        typed = {**request.form.to_dict(), **boxes(answer.game, answer.totals), "why": ""}
    return {
        "event": view,
        "round": round_,
        "answer": answer,
        "receipt": _receipt(view, answer.game, answer) if answer and answer.game else "",
        "typed": typed,
        "new_id": new_id,
        "seen_at": clock.now().timestamp(),
        "longest_note": limits.NOTE_LENGTH,
    }


def _for_the_script(view: EventView, game: GameView) -> dict[str, object]:
    return {
        "sides": list(view.side_names(game).values()),
        "seats": list(view.seat_names(game).values()) if game.layout.has_partners else [],
        "saved": "–".join(map(str, game.game.score.values())) if not game.has_no_score else "",
    }


def _receipt(view: EventView, game: GameView, answer: Answer) -> str:
    names = view.side_names(game)
    score = ", ".join(f"{names[side]} {points}" for side, points in game.game.score.items())
    when = f" for round {game.round}" if "round" in request.form else ""
    if answer.kind == "agrees":
        said = f"Table {game.table} already had this score{when}: {score}."
    else:
        said = f"Table {game.table} is saved{when}: {score}."
    return f"{said} {verdict(view, game)}".strip()
