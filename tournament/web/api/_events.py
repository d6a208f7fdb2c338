"""Events, from making one to deleting it, and their players."""

from flask import Response, url_for

from tournament.db import writing
from tournament.queries.access.accounts import events_for
from tournament.queries.events import event_view
from tournament.services import deleting, ending, events, handouts, roster
from tournament.services.club.repeating import same_again
from tournament.web.api._event_shapes import (
    Ending,
    Event,
    EventChanges,
    Events,
    EventSummary,
    Leaving,
    NewName,
    NewPlayers,
)
from tournament.web.api._new_event import NewEvent, plan_from
from tournament.web.api._routing import reply, route
from tournament.web.common.access import (
    any_organizer,
    check_access,
    current_account,
    organizer_only,
    public,
    signed_in,
    who,
)


def _event(event_id: str, status: int = 200) -> Response:
    return reply(Event.of(event_view(event_id)), status)


def _made(event_id: str, status: int) -> Response:
    return reply(Event.of(event_view(event_id)), status, url_for(".get_event", event_id=event_id))


@route("POST /events", any_organizer, {201: Event})
def create_event(body: NewEvent) -> Response:
    """Create an event and draw its seats."""
    owner_id = current_account().id
    return _made(events.create_event(owner_id, plan_from(body, owner_id), who()), 201)


@route("POST /events/<event_id>/again", organizer_only, {201: Event, 200: Event})
def repeat_event(event_id: str) -> Response:
    """Make the next evening, the same as this one. If it exists already, answer with that."""
    check_access(any_organizer, {})
    made = same_again(event_id, current_account().id, who())
    return _made(made.event_id, 201 if made.is_new else 200)


@route("GET /events", signed_in, {200: Events})
def list_events() -> Response:
    """List your events and those that you were invited to, newest first."""
    found = events_for(current_account())
    return reply(Events([EventSummary(e.id, e.name, e.held_on, bool(e.ended_at)) for e in found]))


@route("GET /events/<event_id>", public, {200: Event})
def get_event(event_id: str) -> Response:
    """Read an event and its players."""
    return _event(event_id)


@route("PATCH /events/<event_id>", organizer_only, {200: Event})
def change_event(event_id: str, body: EventChanges) -> Response:
    """Rename or unlist an event, hide its standings, make an announcement, or fix its cards."""
    with writing():
        if body.name is not None:
            events.change_details(event_id, who(), name=body.name)
        if body.listed is not None:
            events.change_details(event_id, who(), listed=body.listed)
        if body.standings_hidden is not None:
            events.hide_standings(event_id, body.standings_hidden, who())
        if body.announcement is not None:
            events.announce(event_id, body.announcement, who())
        if body.cards_final is not None:
            handouts.set_cards_final(event_id, body.cards_final, who())
    return _event(event_id)


@route("POST /events/<event_id>/end", organizer_only, {200: Event})
def end_event(event_id: str, body: Ending) -> Response:
    """End an event, whether or not every round was played."""
    ending.end_event(event_id, who(), body.last_round)
    return _event(event_id)


@route("POST /events/<event_id>/reopen", organizer_only, {200: Event})
def reopen_event(event_id: str) -> Response:
    """Take back the end of an event."""
    ending.reopen_event(event_id, who())
    return _event(event_id)


@route("DELETE /events/<event_id>", organizer_only, {204: None})
def delete_event(event_id: str) -> Response:
    """Put an event in the bin, where it stays for 30 days."""
    deleting.bin_event(event_id, who())
    return Response(status=204)


@route("POST /events/<event_id>/restore", organizer_only, {200: Event})
def restore_event(event_id: str) -> Response:
    """Take an event out of the bin."""
    deleting.restore_event(event_id, who())
    return _event(event_id)


@route("POST /events/<event_id>/players", organizer_only, {201: Event})
def add_players(event_id: str, body: NewPlayers) -> Response:
    """Add players, and redraw the rounds not yet started."""
    roster.add_players(event_id, body.players, who(), body.from_round)
    return _event(event_id, 201)


@route("PATCH /events/<event_id>/players/<int:number>", organizer_only, {200: Event})
def rename_player(event_id: str, number: int, body: NewName) -> Response:
    """Correct a player's name."""
    roster.rename_player(event_id, number, body.name, who())
    return _event(event_id)


@route("POST /events/<event_id>/players/<int:number>/leave", organizer_only, {200: Event})
def mark_as_left(event_id: str, number: int, body: Leaving) -> Response:
    """Take a player out of the rounds to come. They keep their points."""
    roster.leave(event_id, number, who(), body.after_round)
    return _event(event_id)
