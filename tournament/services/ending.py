"""Ending an event, and taking that back."""

from tournament import clock
from tournament.errors import RefusedError
from tournament.queries.view import EventView
from tournament.services._editing import Edit, editing
from tournament.services._round_rows import mark_unstarted
from tournament.services.club.summaries import keep_summary


def end_event(event_id: str, who: str, last_round: int | None = None) -> None:
    """Close the tables, or choose another last round for an event that has ended.

    Without `last_round`, the results work out which rounds count from how many tables finished.
    """
    with editing(event_id, who) as edit:
        view = edit.view
        if last_round is not None:
            _check_played(view, last_round)
        if not view.ended:
            _take_back_empty_rounds(edit)
            edit.set_event(ended_at=clock.now(), signup_open=False, legacy_results=False)
            edit.note("Ended the event.")
        if last_round not in (None, view.last_round):
            edit.set_event(last_round=last_round, legacy_results=False)
            edit.note(f"Made round {last_round} the last that counts.")
    keep_summary(event_id)


def choosable_rounds(view: EventView) -> range:
    """Those that could be the last. Players' own cards need no round to have been started."""
    if view.tallies or view.scored_on == "own_cards":
        return range(1, len(view.rounds) + 1)
    return range(1, view.first_round_to_come)


def _check_played(view: EventView, last_round: int) -> None:
    rounds = choosable_rounds(view)
    if last_round not in rounds:
        advice = f"Choose from 1 to {rounds[-1]}." if rounds else "No round has been started."
        raise RefusedError("bad_last_round", f"That round cannot be the last. {advice}")


def _take_back_empty_rounds(edit: Edit) -> None:
    """A last round without a single score was never played, unless it is on the players' cards."""
    view = edit.view
    for round_ in reversed(view.rounds):
        if round_.begun or (round_.stage.number == 1 and view.tallies):
            break
        mark_unstarted(edit, round_.number)


def reopen_event(event_id: str, who: str) -> None:
    with editing(event_id, who) as edit:
        edit.set_event(ended_at=None, last_round=None, legacy_results=False)
        edit.note("Reopened the event.")
