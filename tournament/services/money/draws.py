"""Door prizes and ticket draws. Nobody, and no ticket, comes up twice."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace

from engine.prizes import Draw
from tournament.errors import ConflictError, RefusedError
from tournament.queries.view import EventView
from tournament.services._editing import Edit, editing


def draw_player(event_id: str, prize: str, who: str) -> None:
    """Among those who are here."""
    with editing(event_id, who) as edit:
        view = edit.view
        out = {draw.player for draw in view.cash_book.draws}
        among = [number for number in _here(view) if number not in out]
        if not among:
            raise ConflictError("nobody_left", "Everyone who is here has been drawn. Use tickets.")
        number = secrets.choice(among)
        _add(edit, Draw(prize, number, name=view.names[number]), f"from {len(among):,} players")


def _here(view: EventView) -> Sequence[int]:
    """Before play, the door's ticks say who has come. After it starts, the rounds do."""
    so_far = set(range(1, view.first_round_to_come))
    # Where nobody starts the rounds, whoever is marked as leaving may be gone already.
    reached = len(view.rounds) if view.scored_on == "own_cards" else len(so_far)
    players = [p for p in view.players.values() if p.left_after is None or p.left_after > reached]
    if so_far:
        return [p.number for p in players if p.checked_in or not p.absent >= so_far]
    return [p.number for p in players if p.checked_in] or [p.number for p in players]


def draws_without(view: EventView, numbers: Collection[int]) -> tuple[Draw, ...]:
    """Those who give up these numbers keep what they were drawn for, by name."""
    return tuple(
        replace(draw, player=None, name=view.names[draw.player])
        if draw.player and draw.player in numbers
        else draw
        for draw in view.cash_book.draws
    )


def draw_ticket(event_id: str, prize: str, first: int, last: int, who: str) -> None:
    if last < first:
        raise RefusedError("bad_tickets", "The last ticket cannot be lower than the first.")
    with editing(event_id, who) as edit:
        drawn = (draw.ticket for draw in edit.view.cash_book.draws if draw.ticket is not None)
        out = sorted({ticket for ticket in drawn if first <= ticket <= last})
        left = last - first + 1 - len(out)
        if not left:
            raise ConflictError("nobody_left", "All of those tickets have been drawn already.")
        ticket = first + secrets.randbelow(left)
        for gone in out:
            ticket += gone <= ticket
        _add(edit, Draw(prize, ticket=ticket), f"from tickets {first} to {last}")


def record_winner(event_id: str, prize: str, name: str, who: str) -> None:
    """Of a draw that was made from a hat."""
    if not name:
        raise RefusedError("blank_name", "Type the name of the winner.")
    with editing(event_id, who) as edit:
        _add(edit, Draw(prize, name=name), "by hand")


def _add(edit: Edit, draw: Draw, how: str) -> None:
    book = edit.view.cash_book
    if (line := book.line(draw.prize)) and line.half_drawn:
        draw = replace(draw, prize=line.name)
        if any(book.line(each.prize) is line and not each.unclaimed for each in book.draws):
            raise ConflictError(
                "already_drawn",
                f"“{line.name}” has a winner. To draw again, mark it as not claimed.",
            )
    edit.set_cash_book(draws=(*book.draws, draw), showing_draw=True)
    edit.note(f"Drew {draw.winner} {how}, for {draw.prize}.")


def mark_unclaimed(event_id: str, index: int, who: str) -> None:
    """The draw stays on record, and its prize can be drawn again."""
    with editing(event_id, who) as edit:
        draws = list(edit.view.cash_book.draws)
        if not 0 <= index < len(draws):
            raise RefusedError("no_such_draw", "There is no such draw.")
        draw = draws[index] = replace(draws[index], unclaimed=True)
        edit.set_cash_book(draws=tuple(draws))
        edit.note(f"{draw.winner} did not claim {draw.prize}.")


def take_down(event_id: str, who: str) -> None:
    with editing(event_id, who) as edit:
        edit.set_cash_book(showing_draw=False)
