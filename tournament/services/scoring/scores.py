"""Saves what happened at a table, exactly once."""

from dataclasses import dataclass, replace
from datetime import timedelta

from engine.errors import IllegalError
from engine.game import MAX_MINUTES, Ending, Totals
from engine.hand import Hand
from engine.ledger import Ledger, Record
from engine.ledger.actions import Action, Settle, Stop, TakeOver, Undo
from engine.totals import Verdict, check_totals
from tournament import clock, limits
from tournament.errors import ConflictError, ForbiddenError, RefusedError
from tournament.names import checked_text, tidy
from tournament.queries.view import EventView, GameView, RoundView
from tournament.services._editing import editing
from tournament.services.rounds import open_for_cards, started_round
from tournament.services.scoring.appending import append, append_actions, follow_up, sign_off
from tournament.services.scoring.late_scores import forget_held, hold, withdraw

_LONGEST_WAIT = timedelta(days=2)
_FASTEST_PACE = 50
"""Hands an hour: twice an ordinary table's."""


@dataclass(frozen=True)
class Write:
    op_id: str
    """Made up by the writer, so that a retry is recognized."""
    after: str | None
    """The last record that the writer saw at this table."""
    action: Action
    why: str = ""
    """From the desk, a reason overrides the check on totals."""
    waited: float = 0
    """Seconds spent on a phone with no connection. It tells whether the bell had rung."""
    players: tuple[int, ...] | None = None
    """Who the writer saw seated here. A table with no score yet can still be drawn again."""
    phone: str = ""
    """Made up by a table's phone, so that only one keeps the score. Any may write without it."""

    def __post_init__(self) -> None:
        check_op_id(self.op_id)
        if len(self.phone) > limits.OP_ID_LENGTH or not _storable(self.phone):
            raise RefusedError(
                "bad_phone", f"phone must be text of at most {limits.OP_ID_LENGTH} characters."
            )
        checked_text(self.why, "A reason", limits.NOTE_LENGTH)


def check_op_id(op_id: str) -> None:
    if not 1 <= len(op_id) <= limits.OP_ID_LENGTH or not _storable(op_id):
        raise RefusedError(
            "bad_op_id", f"op_id must be text of 1 to {limits.OP_ID_LENGTH} characters."
        )


def _storable(text: str) -> bool:
    return not any(char == "\0" or "\ud800" <= char <= "\udfff" for char in text)


@dataclass(frozen=True)
class Saved:
    game: GameView
    new: bool
    """False for a retry, which changed nothing."""


class GameConflictError(ConflictError):
    """The table is not as the writer last saw it. `game` is how it stands."""

    def __init__(self, code: str, message: str, game: GameView) -> None:
        super().__init__(code, message)
        self.game = game


class _AlreadySavedError(Exception):
    """Leaves the transaction by rolling back, so that a retry does not raise the revision."""

    def __init__(self, game: GameView) -> None:
        self.game = game


def save_from_table(event_id: str, round_number: int, table: int, write: Write) -> Saved:
    """A captain's write. A score that comes after the game has closed is kept for the desk."""
    try:
        with editing(event_id, f"Table {table}", scores_only=True) as edit:
            # Ending the event closes a round with no score yet, whose hands may be on their way.
            if not edit.view.ended:
                started_round(edit.view, round_number)
            round_, game = edit.view.round(round_number), edit.view.game(round_number, table)
            _check_not_a_retry(game, write)
            _check_still_open(edit.view, game, write.action)
            if isinstance(write.action, TakeOver):
                _check_take_over(game, write)
            else:
                _check_scoring_phone(game, write)
                _check_same_players(game, write)
                _check_seen(game, write)
            _check_captain_may(round_, game, write.action)
            _check_totals(round_, game, write.action)
            saved = append(edit, game, [_captains_record(round_, game, write, edit.who)])
            forget_held(edit, game, write.op_id)
            follow_up(edit, [saved])
        return Saved(saved, new=True)
    except _AlreadySavedError as retry:
        return Saved(retry.game, new=False)
    except GameConflictError as conflict:
        if conflict.code == "game_closed" and isinstance(write.action, Hand | Totals):
            hold(event_id, round_number, table, write.op_id, write.after, write.action)
        elif conflict.code == "game_closed" and isinstance(write.action, Undo) and write.after:
            withdraw(event_id, conflict.game, write.after)
        raise


def save_from_desk(
    event_id: str,
    round_number: int,
    table: int,
    write: Write,
    who: str,
    *,
    confirm: bool = False,
    always_check: bool = False,
) -> Saved:
    """The desk may write to any started game. `confirm` signs it off too, if it is then over.

    Where scores are kept on paper, a round's first card starts it.
    With `always_check`, a reason is only for the history, and does not excuse impossible totals.
    """
    try:
        with editing(event_id, who, scores_only=True) as edit:
            if edit.view.scored_on != "phones" and not edit.view.round(round_number).started:
                open_for_cards(edit, round_number)
                edit.view = edit.reload()
            round_ = started_round(edit.view, round_number)
            game = edit.view.game(round_number, table)
            _check_not_a_retry(game, write)
            _check_seen(game, write)
            why = tidy(write.why)
            if always_check or not why:
                _check_totals(round_, game, write.action)
            now = clock.now()
            at_bell = isinstance(write.action, Stop) and round_.bell_has_rung(now, game)
            record = Record(write.op_id, write.action, write.after, at_bell, who, why, now)
            saved = append(edit, game, [record])
            if confirm:
                saved = sign_off(edit, saved)
            follow_up(edit, [saved])
            return Saved(saved, new=True)
    except _AlreadySavedError as retry:
        return Saved(retry.game, new=False)


def close_round(event_id: str, number: int, who: str) -> None:
    """End every game of a round as it stands, and sign it off.

    A table with no score at all stays open: its card may yet turn up, and 0 to 0 is not a result.
    """
    with editing(event_id, who) as edit:
        closed = []
        for game in started_round(edit.view, number).games.values():
            if (game.game.played or game.game.finished) and not game.ledger.confirmed:
                if not game.game.finished:
                    game = append_actions(edit, game, [Stop()])
                closed.append(sign_off(edit, game))
        edit.note(f"Ended round {number} as it stood.")
        follow_up(edit, closed)


def _check_not_a_retry(game: GameView, write: Write) -> None:
    earlier = game.ledger.find(write.op_id)
    if earlier is None:
        return
    if (earlier.after, earlier.action) == (write.after, write.action):
        raise _AlreadySavedError(game)
    raise RefusedError(
        "op_id_reused",
        "Something else was already saved from this form. Check the score, then enter it afresh.",
    )


def _check_still_open(view: EventView, game: GameView, action: Action) -> None:
    if game.ledger.confirmed or view.ended:
        message = "This game has been signed off. Ask at the desk to change it."
        if isinstance(action, Hand | Totals):
            message += " What you entered is kept for them."
        raise GameConflictError("game_closed", message, game)


def _check_take_over(game: GameView, write: Write) -> None:
    if not write.phone:
        raise RefusedError("bad_phone", "Name the phone that takes over (phone).")
    # With `after`, hands that wait behind this one cannot follow some that their phone never saw.
    if write.after is not None:
        _check_seen(game, write)


def _check_scoring_phone(game: GameView, write: Write) -> None:
    if write.phone and game.ledger.scoring_phone not in (None, write.phone):
        message = "Another phone is keeping this table’s score. Take over to keep it on this one."
        raise GameConflictError("other_phone", message, game)


def _check_same_players(game: GameView, write: Write) -> None:
    """After the first score only a swap moves people, and then the hands stay with the seats."""
    if write.after is None and write.players not in (None, game.players):
        message = "The seats at this table have changed since that was entered. Check the names."
        raise GameConflictError("reseated", message, game)


def _check_seen(game: GameView, write: Write) -> None:
    if write.after != game.ledger.last:
        message = "Someone else changed this table’s score first. Check it, then try again."
        raise GameConflictError("stale", message, game)


def _check_captain_may(round_: RoundView, game: GameView, action: Action) -> None:
    if not game.ledger.table_may(action):
        raise ForbiddenError("desk_only", "Only the desk can change that. Please ask them.")
    if isinstance(action, Stop) and not round_.bell_has_rung(clock.now(), game):
        raise IllegalError("no_bell", "The bell has not rung, so this game goes on.")
    if isinstance(action, Settle) and not game.game.awaits_tie_break:
        raise IllegalError("no_tie", "There is no tie to settle at this table.")
    if isinstance(action, Hand) and game.game.awaits_tie_break and round_.stage.ties_by_cut:
        raise IllegalError("tie_by_cut", "A tie is settled by cutting the cards tonight.")


def judge_totals(round_: RoundView, game: GameView, totals: Totals) -> Verdict:
    """Whether this game can have ended so, and if not, what its card may have meant."""
    game.game.with_totals(totals)  # a wrong shape has its own message
    ending = _ending_as_played(round_, game)
    return check_totals(game.game.rules, game.layout, ending, totals, hands_an_hour=_FASTEST_PACE)


def _ending_as_played(round_: RoundView, game: GameView) -> Ending:
    ending = round_.ending
    if ending.minutes:
        added = (round_.added_seconds + game.added_seconds) // 60
        ending = replace(ending, minutes=min(ending.minutes + added, MAX_MINUTES))
    if round_.rung_at:
        # A whole game still ends at the rules' score, which a bell alone would not say.
        ending = replace(ending, bell=True, target=game.game.target or None)
    return ending


def _check_totals(round_: RoundView, game: GameView, totals: Action) -> None:
    if not isinstance(totals, Totals):
        return
    verdict = judge_totals(round_, game, totals)
    if not verdict.possible:
        raise IllegalError("impossible_totals", f"{verdict.reason} {verdict.hint}".strip())


def _captains_record(round_: RoundView, game: GameView, write: Write, who: str) -> Record:
    at = clock.now() - timedelta(seconds=min(max(0, write.waited), _LONGEST_WAIT.total_seconds()))
    bell, at_bell = round_.timer(game).bell_at, isinstance(write.action, Stop)
    if bell and bell <= at and isinstance(write.action, Hand):
        # Hands that were undone after the bell may be entered again without ending the game.
        early = (record for record in game.ledger.records if record.at and record.at < bell)
        at_bell = (
            game.game.hands_played >= Ledger.replay(game.ledger.start, early).game.hands_played
        )
    return Record(
        write.op_id, write.action, write.after, at_bell, who, tidy(write.why), at, phone=write.phone
    )
