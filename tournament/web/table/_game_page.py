"""The captain's page for one game."""

from dataclasses import dataclass

from flask import render_template, request

from engine.describe import house_rules
from engine.ledger.actions import Correction, Undo
from tournament import clock
from tournament._digests import short_digest
from tournament.queries.seating.places import Place, game_at_table, next_place
from tournament.queries.view import EventView, GameView
from tournament.reports.event.records import describe_action
from tournament.reports.event.scoresheet import hand_lines, verdict
from tournament.services.codes import new_id
from tournament.web.common.hand_picker import hand_picker
from tournament.web.table._blueprint import is_poll
from tournament.web.table._following import next_game_place, phone_owner
from tournament.web.table._phone_state import phone_state


@dataclass(frozen=True)
class Clash:
    """Both versions, for a phone without JavaScript whose entry came second."""

    theirs: list[str]
    mine: str
    fields: dict[str, str]


def game_page(
    view: EventView,
    game: GameView,
    code: str,
    *,
    error: str = "",
    clash: Clash | None = None,
    with_picker: bool = True,
) -> str:
    round_, ledger, names = view.round(game.round), game.ledger, view.seat_names(game)
    now, lines = clock.now(), hand_lines(view, game)
    changeable = {line.op_id: line for line in lines if ledger.table_may(Correction(line.op_id))}
    changing = None if clash else changeable.get(request.values.get("target", ""))
    picker = None
    if with_picker:
        saved_hand = changing.played.hand if changing else None
        chosen = request.form if error else saved_hand
        picker = hand_picker(view.rules, game.layout, game.game.dealer, names, chosen)
    return render_template(
        "table/game.html",
        event=view,
        code=code,
        round=round_,
        game=game,
        played=ledger.game,
        names=names,
        sides=view.side_names(game),
        state=phone_state(view, game, now),
        picker=picker,
        picker_version=short_digest((game.players, names, view.rules)),
        lines=lines,
        changeable=changeable,
        changing=changing,
        last_entry=describe_action(view, game, ledger.entries[-1].action) if ledger.entries else "",
        undoable=bool(ledger.entries) and ledger.table_may(Undo()),
        verdict=verdict(view, game),
        places=_next_places(view, game),
        playing_on=[n for n in game.players if next_game_place(view, n, game.round)],
        owner=phone_owner(view),
        present_game=game_at_table(view, game.table),
        house_rules=house_rules(view.rules, game.layout, round_.ending),
        bell_has_rung=round_.bell_has_rung(now, game),
        seconds_left=round_.seconds_left(now, game),
        new_id=new_id,
        polling=is_poll(),
        error=error,
        clash=clash,
    )


def _next_places(view: EventView, game: GameView) -> list[tuple[tuple[int, ...], Place | None]]:
    """Each player and where they go. A team that moves on together is named once."""
    places = {player: next_place(view, player, game.round) for player in game.players}
    rows = {}
    for player, place in places.items():
        team = view.team_of.get(player)
        staying = {player, *place.partners} if place and place.game else places.keys()
        together = team and set(team.players) <= staying & places.keys()
        rows[team.players if team and together else (player,)] = place
    return list(rows.items())
