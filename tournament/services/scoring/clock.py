"""The bell and the clock, which end games before their last hand.

Whatever gives time back also reopens the games that were ended for want of it.
"""

from datetime import datetime, timedelta
from math import ceil

from sqlalchemy import select

from engine.game import MAX_MINUTES
from engine.words import counted
from tournament import clock
from tournament.db import db
from tournament.errors import ConflictError, RefusedError
from tournament.models.events import Event
from tournament.queries.events import event_view
from tournament.queries.view import EventView, GameView, RoundView
from tournament.services._editing import Edit, check_not_ended, checked_writing, editing
from tournament.services._round_rows import reset_clock
from tournament.services.rounds import started_round
from tournament.services.scoring.appending import follow_up, resume_games


def ring_bell(event_id: str, number: int, who: str) -> None:
    """Every table finishes the hand in play and stops."""
    with editing(event_id, who) as edit:
        if not _open_round(edit.view, number).rung_at:
            edit.set_round(number, rung_at=clock.now(), rung_by_head_table=False)
            edit.note(f"Rang the bell in round {number}.")


def take_back_bell(event_id: str, number: int, who: str) -> None:
    with editing(event_id, who) as edit:
        if _open_round(edit.view, number).rung_at:
            edit.set_round(number, rung_at=None, rung_by_head_table=False)
            edit.note(f"Took back the bell in round {number}.")
            _resume(edit, number)


def restart_clock(event_id: str, number: int, who: str) -> None:
    with editing(event_id, who) as edit:
        _open_round(edit.view, number)
        reset_clock(edit, number, clock.now())
        edit.note(f"Restarted the clock in round {number}.")
        _resume(edit, number)


def pause_clock(event_id: str, number: int, who: str, table: int | None = None) -> None:
    """The room's clock, or one table's. Pausing twice is harmless."""
    with editing(event_id, who) as edit:
        round_, game = _timed(edit.view, number, table)
        now = clock.now()
        if round_.bell_has_rung(now, game):
            raise ConflictError("time_is_up", "Time is already up. Add minutes instead.")
        if game and game.paused_after is None:
            edit.set_game(game, paused_after=_seconds_run(round_, now))
        elif not game and not round_.paused_at:
            edit.set_round(number, paused_at=now)
        else:
            return
        edit.note(f"Paused the clock {_where(number, table)}.")


def unpause_clock(event_id: str, number: int, who: str, table: int | None = None) -> None:
    """A table that was paused by itself stays so when the room's clock runs again."""
    with editing(event_id, who) as edit:
        round_, game = _timed(edit.view, number, table)
        now = clock.now()
        if game and game.paused_after is not None:
            lost = _seconds_run(round_, now) - game.paused_after
            edit.set_game(game, paused_after=None, added_seconds=game.added_seconds + lost)
        elif not game and round_.paused_at and round_.clock_at:
            start = round_.clock_at + (now - round_.paused_at)
            edit.set_round(number, paused_at=None, clock_at=start)
        else:
            return
        edit.note(f"Let the clock run again {_where(number, table)}.")


def add_minutes(
    event_id: str, number: int, minutes: int, who: str, table: int | None = None
) -> None:
    """For the room or one table. If its time is already up, they count from now."""
    if not 1 <= minutes <= MAX_MINUTES:
        raise RefusedError("bad_minutes", f"Type the minutes to add, from 1 to {MAX_MINUTES}.")
    with editing(event_id, who) as edit:
        round_, game = _timed(edit.view, number, table)
        if round_.rung_at:
            raise ConflictError("bell_rung", "The bell has rung. Take it back first.")
        now, timer = clock.now(), round_.timer(game)
        left = (timer.ends_at - now).total_seconds() if timer.ends_at else timer.paused_with or 0
        seconds = minutes * 60 + ceil(max(-left, 0))
        if game:
            edit.set_game(game, added_seconds=game.added_seconds + seconds)
        else:
            edit.set_round(number, added_seconds=round_.added_seconds + seconds)
        edit.note(f"Added {counted(minutes, 'minute')} {_where(number, table)}.")
        _resume(edit, number)


def follow_clock_jump(jump: timedelta) -> None:
    """The computer's clock was set: move the rounds' times with it, so that no table notices."""
    with checked_writing():
        running = select(Event.id).filter_by(ended_at=None, deleted_at=None)
        for event_id in db.session.scalars(running).all():
            if rounds := [r for r in event_view(event_id).rounds if _depends_on_the_time(r)]:
                with editing(event_id, "Headtable") as edit:
                    for round_ in rounds:
                        _shift(edit, round_, jump)


def _depends_on_the_time(round_: RoundView) -> bool:
    return round_.started and bool(round_.open_games and (round_.ending.minutes or round_.rung_at))


def _shift(edit: Edit, round_: RoundView, jump: timedelta) -> None:
    times = {"clock_at": round_.clock_at, "paused_at": round_.paused_at, "rung_at": round_.rung_at}
    edit.set_round(round_.number, **{name: at and at + jump for name, at in times.items()})


def _open_round(view: EventView, number: int) -> RoundView:
    check_not_ended(view, "play on")
    return started_round(view, number)


def _timed(view: EventView, number: int, table: int | None) -> tuple[RoundView, GameView | None]:
    round_ = _open_round(view, number)
    if not (round_.ending.minutes and round_.clock_at):
        raise ConflictError("no_clock", f"No clock is running in round {number}.")
    return round_, None if table is None else view.game(number, table)


def _seconds_run(round_: RoundView, now: datetime) -> int:
    return int(((round_.paused_at or now) - (round_.clock_at or now)).total_seconds())


def _where(number: int, table: int | None) -> str:
    return f"in round {number}" if table is None else f"at table {table} in round {number}"


def _resume(edit: Edit, number: int) -> None:
    round_ = edit.reload().round(number)
    follow_up(edit, resume_games(edit, round_, round_.games.values()))
