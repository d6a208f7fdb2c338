"""An event's name, date and season, how its scores are kept, and who can find it."""

from datetime import date
from typing import cast

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Form, RadioField, SelectField, StringField

from tournament import clock, limits
from tournament.queries.club.recent_choices import last_scored_on
from tournament.queries.club.seasons import seasons_of
from tournament.queries.settings import starts_listed
from tournament.queries.view import EventView, ScoredOn
from tournament.services.events import Details
from tournament.web.common.fields import WholeField, choices, chosen, refuse, typed

NEW_SEASON = "new"
_SCORED_ON = {"own_cards": "Own cards", "table_cards": "Table cards", "phones": "Phones"}
_SCORED_ON_NOTES = {
    "own_cards": "Players hand them in at the end.",
    "table_cards": "Each table fills in a sheet.",
    "phones": "Hand by hand, with paper beside them.",
}


class DetailsForm(Form):
    scored_on_notes = _SCORED_ON_NOTES

    scored_on = RadioField("How are scores kept?", choices=choices(_SCORED_ON))
    name = StringField("Name of the event", render_kw={"autocomplete": "off"})
    held_on = StringField("Date", render_kw={"type": "date"})
    season_id = SelectField("Season", description="Its results count in that season’s table.")
    link_only = BooleanField(
        "Only for those with the link",
        description="It is left off the list of events on the front page.",
    )
    signup_open = BooleanField(
        "Let people sign up",
        description="They add their own names by a link or QR code, until round 1 starts.",
    )
    signup_cap = WholeField(
        "Most players", 1, limits.PLAYERS, description="Any more wait. Blank for no limit."
    )

    def __init__(
        self, formdata: MultiDict[str, str] | None, owner_id: int, event: EventView | None = None
    ) -> None:
        seasons = {"": "None"} | {each.season.id: each.season.name for each in seasons_of(owner_id)}
        if event:
            super().__init__(
                formdata,
                name=event.name,
                held_on=event.held_on.isoformat(),
                season_id=event.season_id or "",
                scored_on=event.scored_on,
                link_only=not event.listed,
                signup_open=event.signup_open,
                signup_cap=event.signup_cap,
            )
        else:
            seasons[NEW_SEASON] = "A new one, named after this event"
            super().__init__(
                formdata,
                name=f"{clock.today():%A} Euchre",
                held_on=clock.today().isoformat(),
                season_id="",
                scored_on=last_scored_on(owner_id),
                link_only=not starts_listed(),
            )
        self.season_id.choices = choices(seasons)

    def read(self) -> Details:
        if not typed(self.name):
            refuse(self.name, "Give the event a name, such as “Friday Euchre”.")
        return Details(
            name=typed(self.name),
            held_on=self._date(),
            season_id=chosen(self.season_id) or None,
            listed=not self.link_only.data,
            signup_open=self.signup_open.data,
            signup_cap=self.signup_cap.read(),
            scored_on=cast(ScoredOn, chosen(self.scored_on)),
        )

    def _date(self) -> date:
        try:
            return date.fromisoformat(typed(self.held_on))
        except ValueError:
            refuse(self.held_on, f"Give the year, month and day, such as {clock.today()}.")
            return clock.today()
