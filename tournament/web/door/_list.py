"""The door list: who is here and has paid, late arrivals, and the waiting list."""

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from tournament.queries.events import event_view
from tournament.queries.progress import (
    first_open_round,
    is_under_way,
    open_rounds,
    round_in_play,
    round_is_unknown,
)
from tournament.queries.seating.late_tables import late_tables
from tournament.queries.view import EventView
from tournament.queries.waiting import waiting_parties
from tournament.services import events, roster, sign_ups, teams
from tournament.web.common.access import desk_staff, organizer_only, who
from tournament.web.common.actions import act, attempt, done
from tournament.web.common.names_form import NamesForm
from tournament.web.common.paging import requested_page
from tournament.web.door._blueprint import bp
from tournament.web.door._rows import door_rows

_ROWS_ON_A_PAGE = 100


def list_url(event_id: str, anchor: str | None = None) -> str:
    """Back to the list as it was being read."""
    kept = {key: request.args.get(key) for key in ("find", "page", "by")}
    return url_for("door.players", event_id=event_id, _anchor=anchor, **kept)  # type: ignore[arg-type]


@bp.get("/desk/<event_id>/players")
@desk_staff
def players(event_id: str) -> str:
    view = event_view(event_id)
    return _page(view, NamesForm(team_size=view.team_size))


def _page(view: EventView, names: NamesForm) -> str:
    unnamed = dict.fromkeys(roster.without_names(view))
    by_player = request.args.get("by") == "player"
    rows = door_rows(view, request.args.get("find", ""), unnamed, by_player)
    page = requested_page(rows, _ROWS_ON_A_PAGE)
    return render_template(
        "door/players.html",
        event=view,
        names=names,
        by_player=by_player,
        waiting=waiting_parties(view),
        page=page,
        joinable=open_rounds(view),
        usual_round=first_open_round(view),
        round_unknown=round_is_unknown(view),
        under_way=is_under_way(view),
        in_play=round_in_play(view),
        late_tables=late_tables(view),
        unnamed=unnamed,
        not_here=[player for player in view.players.values() if not player.checked_in],
    )


@bp.post("/desk/<event_id>/players")
@organizer_only
def add(event_id: str) -> ResponseReturnValue:
    view = event_view(event_id)
    names = NamesForm(request.form, request.files, view.team_size)
    if not names.ready:
        return _page(view, names), 422 if names.errors else 200
    with attempt(names.names) as outcome:
        first = request.form.get("from_round", type=int)
        if view.team_size > 1:
            lines = [(each.team, each.people) for each in names.entries.values() if each.ticked]
            numbers = teams.add_teams(event_id, lines, who(), first)
        else:
            numbers = roster.add_players(event_id, names.players, who(), first)
    if not outcome:
        return _page(view, names), outcome.status
    return done(list_url(event_id), _welcome(event_view(event_id), numbers))


def _welcome(view: EventView, players: list[int]) -> str:
    """Says which cards to hand over."""
    cards = sorted({view.card_numbers[n] for n in players if n in view.card_numbers})
    what, said = "team" if view.team_size > 1 else "number", []
    if len(cards) == 1:
        holders = (player for player, card in view.card_numbers.items() if card == cards[0])
        name = view.together(holders) if view.team_size > 1 else view.names[players[0]]
        said.append(f"{name} is {what} {cards[0]}.")
    elif cards:
        said.append(f"Added {what}s {cards[0]} to {cards[-1]}.")
    alone = (view.names[n] for n in players if n not in view.card_numbers)
    return " ".join([*said, *(f"{name} pairs up with the next to come alone." for name in alone)])


@bp.post("/desk/<event_id>/players/<int:number>/mark")
@desk_staff
def mark(event_id: str, number: int) -> Response:
    marks = {
        key: request.form[key] == "yes" for key in ("checked_in", "paid") if key in request.form
    }
    # Back to the box that was pressed, which then has the focus again.
    back = list_url(event_id, f"{next(iter(marks), 'player')}-{number}")

    def mark_one(player: int) -> None:
        roster.mark_player(event_id, player, who(), **marks)

    if request.args.get("by") == "player":
        return act(lambda: mark_one(number), back)
    return act(lambda: teams.for_each_member(event_id, number, mark_one), back)


@bp.post("/desk/<event_id>/players/no-shows")
@organizer_only
def remove_no_shows(event_id: str) -> Response:
    # Only those who were named on the button's page, and have still not come.
    named = set(request.form.get("numbers", "").split(","))
    everyone = event_view(event_id).players.values()
    gone = [p.number for p in everyone if str(p.number) in named and not p.checked_in]
    if not gone:
        return done(list_url(event_id), "They have all come since, so nobody was removed.")
    return act(
        lambda: roster.remove_players(event_id, gone, who(), no_shows=True),
        list_url(event_id),
        f"Removed {len(gone)} from the list, and drew the seats again.",
    )


@bp.post("/desk/<event_id>/players/late-table")
@organizer_only
def seat_late_table(event_id: str) -> Response:
    return act(
        lambda: roster.seat_late_table(event_id, who()),
        url_for("setup.seating", event_id=event_id),
        "They are seated, and can start playing.",
    )


@bp.post("/desk/<event_id>/players/colours")
@organizer_only
def set_colours(event_id: str) -> Response:
    second = set(request.form.getlist("second", type=int))
    return act(
        lambda: roster.set_wishes(event_id, event_view(event_id).wishes, who(), second),
        list_url(event_id),
        "The groups are saved, and the rounds to come are redrawn.",
    )


@bp.post("/desk/<event_id>/players/sign-up")
@organizer_only
def switch_sign_up(event_id: str) -> Response:
    is_open = request.form.get("open") == "yes"
    return act(
        lambda: events.change_details(event_id, who(), signup_open=is_open),
        list_url(event_id),
        "Sign-up is open." if is_open else "Sign-up is closed.",
    )


@bp.post("/desk/<event_id>/waiting/<int:place>")
@organizer_only
def settle_waiting(event_id: str, place: int) -> Response:
    action = sign_ups.let_in if request.form.get("let_in") else sign_ups.turn_away
    return act(lambda: action(event_id, place, who()), list_url(event_id), "Done.")
