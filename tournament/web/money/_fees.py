"""What one player pays."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from wtforms import Form

from engine.prizes import fee_of
from tournament.queries.events import event_view
from tournament.services.money.fees import record_payment
from tournament.web.common.access import organizer_only, who
from tournament.web.common.actions import act
from tournament.web.common.fields import MoneyField
from tournament.web.money._blueprint import bp, money_url


class _PaymentForm(Form):
    price = MoneyField("Their price", description="0 lets them in free.")
    paid = MoneyField("Paid so far", description="Anything over their price goes to the cause.")


@bp.route("/players/<int:number>", methods=["GET", "POST"])
@organizer_only
def payment(event_id: str, number: int) -> ResponseReturnValue:
    view = event_view(event_id)
    fee = fee_of(view.prizes, view.cash_book, number, ticked=view.player(number).paid)
    form = _PaymentForm(request.form, price=fee.price, paid=fee.paid)
    if request.method == "POST":
        price = form.price.read_if_typed()
        # The buttons on the Money page send only a price, and mean that it is paid.
        paid = form.paid.read() if "paid" in request.form else None
        if not form.errors:
            return act(
                lambda: record_payment(event_id, number, who(), price=price, paid=paid),
                money_url(event_id, "fees"),
            )
    html = render_template("money/payment.html", event=view, number=number, form=form)
    return html, 422 if form.errors else 200
