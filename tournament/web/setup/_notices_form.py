"""What the organizer has to say on the signs and the rules page."""

from wtforms import Form, StringField

from tournament.services.notices import Notices, checked_line, checked_lines
from tournament.web.common.actions import attempt
from tournament.web.common.fields import LinesField


class NoticesForm(Form):
    """Its `obj` is a `Notices`."""

    venue = StringField("Place")
    start_time = StringField("Time", render_kw={"placeholder": "7 pm"})
    own_rules = LinesField("Your own rules", description="One on each line.")
    sponsors = LinesField("Sponsors", description="One on each line.")
    table_names = LinesField(
        "Names for the tables", description="One on each line, from table 1 on."
    )

    def read(self) -> Notices:
        return Notices(
            _line(self.venue),
            _line(self.start_time),
            tuple(filter(None, _lines(self.own_rules))),
            tuple(filter(None, _lines(self.sponsors))),
            _lines(self.table_names),
        )


def _line(field: StringField) -> str:
    with attempt(field):
        return checked_line(field.data or "")
    return ""


def _lines(field: LinesField) -> tuple[str, ...]:
    """Blank ones are kept, since one stands for a table with no name."""
    with attempt(field):
        return checked_lines((field.data or "").rstrip().splitlines())
    return ()
