"""A player's or a team's changes: a name, a substitute, coming and going, and seating wishes."""

from collections.abc import Callable, Iterable

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from engine.seating import Wishes
from tournament.errors import RefusedError
from tournament.queries import progress
from tournament.queries.events import event_view
from tournament.queries.seating.cards import cannot_reprint
from tournament.queries.view import EventView
from tournament.services import roster, teams
from tournament.web.common.access import organizer_only, who
from tournament.web.common.actions import attempt, done
from tournament.web.door._blueprint import bp

_Form = MultiDict[str, str]
_Pairs = tuple[tuple[int, int], ...]


def _redrawn(view: EventView) -> str:
    return "" if cannot_reprint(event_view(view.id)) else "The rounds to come are redrawn."


def _title(view: EventView, number: int) -> str:
    players = teams.members(view, number)
    return view.together(players) if players[1:] else view.names[number]


def _member(view: EventView, number: int, form: _Form) -> int:
    """Which of a team's players the form is about."""
    chosen = form.get("member", number, type=int)
    return chosen if chosen in teams.members(view, number) else number


def _rename(view: EventView, number: int, form: _Form) -> str:
    roster.rename_player(view.id, _member(view, number, form), form.get("name", ""), who())
    return "The name is corrected."


def _name_team(view: EventView, number: int, form: _Form) -> str:
    teams.name_team(view.id, number, form.get("team_name", ""), who())
    return "The team’s name is saved."


def _substitute(view: EventView, number: int, form: _Form) -> str:
    replaced, first = _member(view, number, form), form.get("from_round", type=int)
    teams.substitute(view.id, replaced, form.get("substitute", ""), who(), first)
    moved = event_view(view.id).draw_number != view.draw_number
    card = f"Give them {view.names[number]}’s card."
    if view.team_size > 1 and number in view.card_numbers:
        card = f"They play for team {view.card_numbers[number]}."
    return f"{card} {_redrawn(view) if moved else 'Nobody else moves.'}"


def _leave_mid_game(view: EventView, number: int, form: _Form) -> str:
    stand_in = view.player(form.get("stand_in", 0, type=int))
    roster.leave_mid_game(view.id, number, stand_in.number, who())
    return f"{stand_in.name} takes the seat of {view.names[number]}. {_redrawn(view)}"


def _leave(view: EventView, number: int, form: _Form) -> str:
    last = form.get("after_round", type=int)
    teams.for_each_member(view.id, number, lambda each: roster.leave(view.id, each, who(), last))
    return f"{_title(view, number)} will keep their points. {_redrawn(view)}"


def _come_back(view: EventView, number: int, form: _Form) -> str:
    first = form.get("from_round", type=int)
    teams.for_each_member(view.id, number, lambda n: roster.come_back(view.id, n, who(), first))
    return f"{_title(view, number)} will play again. {_redrawn(view)}"


def _skip(view: EventView, number: int, form: _Form) -> str:
    round_number, skip = form.get("round", 0, type=int), form.get("skip") == "yes"
    teams.for_each_member(
        view.id, number, lambda n: roster.skip_round(view.id, n, round_number, who(), skip=skip)
    )
    return _redrawn(view) or "Saved."


def _remove(view: EventView, number: int, form: _Form) -> str:
    gone = [_member(view, number, form)] if form.get("member") else teams.members(view, number)
    roster.remove_players(view.id, gone, who())
    return f"Took {view.together(gone)} off the list. {_redrawn(view)}"


def _wish(view: EventView, number: int, form: _Form) -> str:
    def with_these(pairs: _Pairs, field: str) -> _Pairs:
        others = dict.fromkeys(form.getlist(field, type=int))
        return (*(pair for pair in pairs if number not in pair), *((number, o) for o in others))

    team = teams.members(view, number)
    tables = {n: table for n, table in view.wishes.fixed_tables.items() if n not in team}
    if (table := form.get("fixed_table", type=int)) is not None:
        tables[number] = table
    wishes = Wishes(
        tables,
        with_these(view.wishes.partners_first, "partner_first"),
        with_these(view.wishes.never_partners, "never"),
    )
    roster.set_wishes(view.id, wishes, who(), from_round=form.get("from_round", type=int))
    return f"The wishes are saved. {_redrawn(view)}"


_CHANGES: dict[str, Callable[[EventView, int, _Form], str]] = {
    "rename": _rename,
    "name_team": _name_team,
    "substitute": _substitute,
    "leave": _leave,
    "leave_mid_game": _leave_mid_game,
    "come_back": _come_back,
    "skip": _skip,
    "remove": _remove,
    "wish": _wish,
}


@bp.route("/desk/<event_id>/players/<int:number>", methods=["GET", "POST"])
@organizer_only
def player(event_id: str, number: int) -> ResponseReturnValue:
    view = event_view(event_id)
    view.player(number)  # refuses a number that is not on the list
    if request.method != "POST":
        return _page(view, number)
    kind = request.form.get("do", "")
    with attempt() as outcome:
        if kind not in _CHANGES:
            raise RefusedError("bad_change", "That could not be read. Try it again.")
        message = _CHANGES[kind](view, number, request.form).strip()
    if not outcome:
        return _page(view, number, outcome.message), outcome.status
    if kind == "skip":  # one often wants to change another round as well
        return done(url_for("door.player", event_id=event_id, number=number), message)
    return done(url_for("door.players", event_id=event_id), message)


def _others(pairs: Iterable[tuple[int, int]], number: int) -> list[int]:
    return [other for pair in pairs if number in pair for other in pair if other != number]


def _page(view: EventView, number: int, problem: str = "") -> str:
    members, form = [view.player(n) for n in teams.members(view, number)], request.form
    table = next((member.fixed_table for member in members if member.fixed_table), None)
    partner_first = _others(view.wishes.partners_first, number)
    never = _others(view.wishes.never_partners, number)
    if form.get("do") == "wish":
        table = form.get("fixed_table", type=int)
        partner_first, never = form.getlist("partner_first", int), form.getlist("never", int)
    return render_template(
        "door/player.html",
        event=view,
        player=view.player(number),
        members=members,
        title=_title(view, number),
        team=next((team for team in view.teams if number in team.players), None),
        problem=problem,
        open_rounds=progress.open_rounds(view, number),
        last_rounds=[n - 1 for n in progress.open_rounds(view, number) if n > 1],
        usual_round=progress.first_open_round(view),
        usual_handover=progress.usual_handover(view, number),
        round_unknown=progress.round_is_unknown(view),
        has_played=progress.has_played(view, number),
        game=progress.game_in_play(view, number),
        fixed_table=table,
        partner_first=partner_first,
        never=never,
    )
