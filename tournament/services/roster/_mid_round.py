"""People come or go while a round is being played. The other tables play on."""

from dataclasses import replace

from engine.words import listed
from tournament.errors import ConflictError, RefusedError
from tournament.queries.progress import game_in_play, round_in_play
from tournament.queries.seating.late_tables import late_tables
from tournament.queries.view import EventView
from tournament.services._editing import Edit
from tournament.services._round_rows import store_seating
from tournament.services._seating import change_and_redraw
from tournament.services.codes import issue_codes
from tournament.services.roster._attendance import check_not_settled


def seat_late_table(event_id: str, who: str) -> None:
    """Late arrivals and those who sit out play the round after all, at a new table."""
    change_and_redraw(event_id, who, lambda edit: seat_tables(edit, edit.view))


def seat_tables(edit: Edit, view: EventView) -> None:
    round_, tables = round_in_play(view), late_tables(view)
    if round_ is None or not tables:
        raise ConflictError("no_late_table", "Too few people are waiting to make up a table.")
    seated = {player for table in tables for player in table.players}
    out = tuple(player for player in round_.out if player not in seated)
    seating = replace(round_.seating, tables=(*round_.seating.tables, *tables), out=out)
    store_seating(edit, round_, seating)
    edit.set_games(round_.number, pinned=True)
    issue_codes(edit, view, tables[-1].number)
    for number in seated:
        absent = view.players[number].absent - {round_.number}
        edit.set_player(number, absent=sorted(absent))
    for table in tables:
        names = listed(view.named(table.players))
        edit.note(f"Seated {names} at table {table.number} for round {round_.number}.")


def leave_mid_game(event_id: str, number: int, stand_in: int, who: str) -> None:
    """Someone who sits out takes over the seat, with its hands. The leaver keeps earlier rounds."""

    def change(edit: Edit) -> None:
        view = edit.view
        leaver, other = view.player(number), view.player(stand_in)
        if (game := game_in_play(view, number)) is None:
            raise ConflictError("not_playing", f"{leaver.name} is not in a game just now.")
        round_ = view.round(game.round)
        if stand_in not in round_.out:
            raise RefusedError("not_free", f"{other.name} is not sitting out round {game.round}.")
        later = (r.number for r in view.rounds[game.round :] if leaver.attends(r.number))
        check_not_settled(view, later, number)
        players = [stand_in if player == number else player for player in game.players]
        edit.set_game(game, players=players)
        edit.set_games(game.round, pinned=True)
        edit.set_round(game.round, sitting_out=[p for p in round_.out if p != stand_in])
        edit.set_player(number, left_after=game.round - 1)
        edit.note(
            f"{leaver.name} left during round {game.round}, and {other.name} took the seat at"
            f" table {game.table}."
        )

    change_and_redraw(event_id, who, change)
