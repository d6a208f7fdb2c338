"""The front door, for a phone that typed the laptop's address."""

from datetime import date

from flask import render_template

from tournament import clock
from tournament.models.events import Event
from tournament.queries.events import event_view, listed_events
from tournament.web.common.access import public
from tournament.web.public._blueprint import bp

_MOST_FEATURED = 3


@bp.get("/")
@public
def home() -> str:
    today, events = clock.today(), listed_events()
    featured = _tonight(events, today)[:_MOST_FEATURED]
    others = [event for event in events if event not in featured]
    coming = [event for event in others if event.held_on >= today and not event.ended_at]
    earlier = [event for event in others if event not in coming]
    return render_template(
        "public/home.html",
        today=today,
        featured=[event_view(event.id) for event in featured],
        coming=sorted(coming, key=lambda event: event.held_on),
        earlier=sorted(earlier, key=lambda event: event.held_on, reverse=True),
    )


def _tonight(events: list[Event], today: date) -> list[Event]:
    """Today's, even once they have ended; or else the nearest that has not."""
    todays = [event for event in events if event.held_on == today]
    going = [event for event in events if not event.ended_at]
    nearest = sorted(going, key=lambda event: abs(event.held_on - today))[:1]
    return [event for event in todays if not event.ended_at] or todays or nearest
