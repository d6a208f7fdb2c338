"""Money in and out besides the fees and the prizes."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Form, RadioField, SelectField, StringField

from engine.prizes import FUNDS, MAX_COUNT, Line
from tournament.errors import NotFoundError
from tournament.names import tidy
from tournament.queries.events import event_view
from tournament.services.money import cash
from tournament.web.common.access import organizer_only, who
from tournament.web.common.actions import act, attempt, done
from tournament.web.common.fields import MoneyField, WholeField, choices, chosen, typed
from tournament.web.money._blueprint import bp, money_url


class _LineForm(Form):
    name = StringField("Name", description="Such as Fines, 50/50, Mulligans or The hall.")
    way = RadioField("Which way", choices=choices({"in": "Money in", "out": "Money out"}))
    cents = MoneyField("Amount")
    counted = BooleanField("That is for each one, and I will count them")
    count = WholeField("How many so far", 0, MAX_COUNT)
    fund = SelectField("Goes to, or comes from", choices=choices(FUNDS))
    half_drawn = BooleanField("Half goes to the winner of a draw")
    brought_in = MoneyField("Already in it from last time")

    def __init__(self, formdata: MultiDict[str, str] | None, line: Line | None) -> None:
        way = "out" if line and line.spent else "in"
        super().__init__(formdata, line, way=way, counted=bool(line and line.count is not None))

    def read(self) -> Line | None:
        cents, count, brought_in = self.cents.read(), self.count.read(), self.brought_in.read()
        spent, fund = chosen(self.way) == "out", chosen(self.fund)
        if self.errors:
            return None
        count = (count or 0) if self.counted.data else None
        name = tidy(typed(self.name))
        return Line(name, cents, count, spent, fund, self.half_drawn.data, brought_in)


@bp.route("/line", methods=["GET", "POST"])
@organizer_only
def line(event_id: str) -> ResponseReturnValue:
    view, name = event_view(event_id), request.args.get("name", "")
    old = view.cash_book.line(name)
    if name and old is None:
        raise NotFoundError("no_such_line", "That line has been renamed or removed.")
    form = _LineForm(request.form or None, old)
    if request.method == "POST":
        with attempt(form):
            if new := form.read():
                cash.save_line(event_id, new, who(), name)
                return done(money_url(event_id, "lines"))
    html = render_template("money/line.html", event=view, form=form, old=old)
    return html, 422 if form.errors else 200


@bp.post("/line/count")
@organizer_only
def count(event_id: str) -> ResponseReturnValue:
    name, step = request.form.get("name", ""), -1 if "fewer" in request.form else 1
    return act(lambda: cash.count_on(event_id, name, who(), step), money_url(event_id, "lines"))


@bp.post("/line/remove")
@organizer_only
def remove_line(event_id: str) -> ResponseReturnValue:
    name = request.form.get("name", "")
    return act(lambda: cash.remove_line(event_id, name, who()), money_url(event_id, "lines"))
