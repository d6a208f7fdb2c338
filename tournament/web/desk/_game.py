"""One game of any round: its hands, and every way to put them right."""

from collections.abc import Mapping

from flask import Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.ledger.actions import (
    Action,
    Confirm,
    Correction,
    Forfeit,
    NotPlayed,
    Penalty,
    Reopen,
    Settle,
    Stop,
    Undo,
)
from tournament import clock, limits
from tournament.errors import RefusedError
from tournament.queries.events import event_view
from tournament.queries.view import EventView, GameView
from tournament.reports.event.history import game_history
from tournament.reports.event.records import describe_action
from tournament.reports.event.scoresheet import hand_lines, penalties, verdict
from tournament.services.codes import new_id, replace_code
from tournament.services.scoring.scores import Write, save_from_desk
from tournament.web.common.access import desk_staff, organizer_only, who
from tournament.web.common.actions import act, attempt, done
from tournament.web.common.hand_picker import hand_from_form, hand_picker
from tournament.web.common.paging import required_number, typed_number
from tournament.web.common.redirects import local_url
from tournament.web.desk._blueprint import bp, live_desk_page
from tournament.web.desk._card import boxes

_PLAIN: dict[str, Action] = {
    action.kind: action for action in (Undo(), Stop(), Confirm(), Reopen(), NotPlayed())
}
_GAME = "/<event_id>/rounds/<int:number>/tables/<int:table>"


@bp.get(_GAME, endpoint="game")
@desk_staff
def show_game(event_id: str, number: int, table: int) -> Response:
    view = event_view(event_id)
    game = view.game(number, table)
    rung = view.round(number).bell_has_rung(clock.now(), game)
    return live_desk_page(view, lambda: _page(view, game, request.args.get("correct", "")), rung)


@bp.post(_GAME)
@desk_staff
def save(event_id: str, number: int, table: int) -> ResponseReturnValue:
    form = request.form
    with attempt() as outcome:
        action = _action(form)
        write = Write(form.get("op_id", ""), form.get("after") or None, action, form.get("why", ""))
        closes = isinstance(action, Settle | Stop | Forfeit | NotPlayed)
        saved = save_from_desk(event_id, number, table, write, who(), confirm=closes)
    view = event_view(event_id)
    if not outcome:
        page = _page(view, view.game(number, table), form.get("target", ""), outcome.message)
        return page, outcome.status
    here = url_for(".game", event_id=event_id, number=number, table=table)
    said = describe_action(view, saved.game, action)
    return done(local_url(form.get("next"), here), f"Saved. {said}.")


@bp.post(_GAME + "/code")
@organizer_only
def new_code(event_id: str, number: int, table: int) -> ResponseReturnValue:
    return act(
        lambda: replace_code(event_id, table, who()),
        url_for(".game", event_id=event_id, number=number, table=table),
        f"Table {table} has a new code. Print its sign and scorecards again.",
    )


def _action(form: Mapping[str, str]) -> Action:
    match form.get("do", ""):
        case "hand":
            return hand_from_form(form)
        case "correct":
            return Correction(form.get("target", ""), hand_from_form(form))
        case "strike":
            return Correction(form.get("target", ""))
        case "penalty":
            return Penalty(form.get("seat", ""), typed_number(form.get("points")) or 0)
        case "settle":
            return Settle(form.get("side", ""))
        case "forfeit":
            refusal = "Type the other side’s points in digits, even 0."
            return Forfeit(form.get("side", ""), required_number(form.get("points"), refusal))
        case kind if kind in _PLAIN:
            return _PLAIN[kind]
    raise RefusedError("bad_entry", "That could not be read. Reload the page and try again.")


def _scoreboard(view: EventView, game: GameView) -> list[tuple[str, int | str, str]]:
    played, names = game.game, view.side_names(game)
    unscored = played.finished and not game.totals and not played.forfeited
    return [
        (names[side], "–" if unscored else points, "Won" if side == played.winner else "")
        for side, points in played.score.items()
    ]


def _page(view: EventView, game: GameView, target: str, error: str = "") -> str:
    """`target` is the hand to correct, if any. After a refusal the form is shown as it was."""
    lines, names = hand_lines(view, game), view.seat_names(game)
    correcting = next((line for line in lines if line.op_id == target), None)
    typed = request.form if request.form.get("do") in ("hand", "correct") else None
    dealer = correcting.played.dealer if correcting else game.game.dealer
    chosen = typed or (correcting.played.hand if correcting else None)
    entries = game.ledger.entries
    return render_template(
        "desk/game.html",
        event=view,
        round=view.round(game.round),
        game=game,
        names=names,
        sides=view.side_names(game),
        scoreboard=_scoreboard(view, game),
        lines=lines,
        penalties=penalties(game),
        correcting=correcting,
        picker=hand_picker(view.rules, game.layout, dealer, names, chosen),
        last_entry=describe_action(view, game, entries[-1].action) if entries else "",
        history=game_history(view, game),
        verdict=verdict(view, game),
        present=boxes(game, game.totals) if game.totals else {},
        now=clock.now(),
        error=error,
        longest_note=limits.NOTE_LENGTH,
        new_id=new_id,
    )
