"""Door prizes and ticket draws, which the projector shows."""

from typing import Any

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, RadioField, StringField

from engine.prizes import MAX_TICKET
from tournament.names import tidy
from tournament.queries.events import event_view
from tournament.reports.cash_box import undrawn
from tournament.reports.standings.prize_lines import drawn_line
from tournament.services.money import draws
from tournament.web.common.access import organizer_only, who
from tournament.web.common.actions import act, attempt, done
from tournament.web.common.fields import WholeField, choices, chosen, typed
from tournament.web.money._blueprint import bp

_AMONG = {"players": "The players who are here", "tickets": "Ticket numbers", "hat": "A hat"}


class _DrawForm(Form):
    prize = StringField("Prize", description="Such as a fruit basket.")
    among = RadioField("Draw from", choices=choices(_AMONG), default="players")
    first = WholeField("First ticket", 0, MAX_TICKET)
    last = WholeField("Last ticket", 0, MAX_TICKET)
    winner = StringField("Who came out of the hat")

    def draw(self, event_id: str) -> None:
        prize, among = tidy(typed(self.prize)), chosen(self.among)
        first, last = (box.read(required=among == "tickets") for box in (self.first, self.last))
        if self.errors:
            return
        if among == "players":
            draws.draw_player(event_id, prize, who())
        elif among == "tickets":
            draws.draw_ticket(event_id, prize, first or 0, last or 0, who())
        else:
            draws.record_winner(event_id, prize, tidy(typed(self.winner)), who())


def _form_again(event_id: str, *kept: str) -> str:
    values: dict[str, Any] = {name: request.form.get(name) or None for name in kept}
    return url_for(".draw", event_id=event_id, **values)


@bp.route("/draw", methods=["GET", "POST"])
@organizer_only
def draw(event_id: str) -> ResponseReturnValue:
    form = _DrawForm(request.form or request.args)
    if request.method == "POST":
        with attempt(form):
            form.draw(event_id)
        if not form.errors:
            return done(_form_again(event_id, "among", "first", "last"))
    view = event_view(event_id)
    made = [(each, drawn_line(view, each)) for each in view.cash_book.draws]
    html = render_template("money/draw.html", event=view, form=form, made=made, due=undrawn(view))
    return html, 422 if form.errors else 200


@bp.post("/draw/unclaimed")
@organizer_only
def unclaimed(event_id: str) -> ResponseReturnValue:
    index = request.form.get("draw", -1, int)
    return act(
        lambda: draws.mark_unclaimed(event_id, index, who()),
        _form_again(event_id, "prize", "among", "first", "last"),
    )


@bp.post("/draw/take-down")
@organizer_only
def take_down(event_id: str) -> ResponseReturnValue:
    return act(lambda: draws.take_down(event_id, who()), url_for(".draw", event_id=event_id))
