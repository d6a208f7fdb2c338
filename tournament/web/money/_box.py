"""The Money page, from which the cash box is closed."""

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Form, SelectField

from tournament.errors import NotFoundError
from tournament.queries.events import event_view
from tournament.queries.linked_events import (
    earlier_event,
    events_that_week,
    on_both_lists,
    other_event,
)
from tournament.queries.view import EventView
from tournament.reports import cash_box as report
from tournament.reports.event.name_lists import alphabetical, matching
from tournament.reports.standings.fees import marked_fees
from tournament.services.money import cash, fees
from tournament.web.common.access import can_organize, organizer_only, who
from tournament.web.common.actions import act, attempt, done
from tournament.web.common.fields import MoneyField, choices, chosen
from tournament.web.common.paging import requested_page
from tournament.web.money._blueprint import bp, money_url

_FEES_ON_A_PAGE = 100


class _CloseForm(Form):
    counted = MoneyField("Money in the box", description="Count it once everyone has been paid.")
    carries_pot = BooleanField("Keep what the prizes leave in the pot for next time")


class _ShareForm(Form):
    other = SelectField("This event’s fee also covers")
    cents = MoneyField(
        "Sum for its pot", description="Leave it blank to send what its prizes need."
    )

    def __init__(self, formdata: MultiDict[str, str] | None, view: EventView) -> None:
        other = other_event(view)
        super().__init__(formdata, other=other.id if other else None)
        events = {other.id: other.name} if other else events_that_week(view)
        self.offered = {key: name for key, name in events.items() if can_organize(key)}
        self.other.choices = choices(self.offered)


@bp.get("")
@organizer_only
def page(event_id: str) -> str:
    return _page(event_view(event_id))


@bp.post("/close")
@organizer_only
def close(event_id: str) -> ResponseReturnValue:
    view = event_view(event_id)
    form = _CloseForm(request.form, view.cash_book)
    counted = form.counted.read_if_typed()
    if form.errors:
        return _page(view, close=form), 422
    return act(
        lambda: cash.close_box(event_id, who(), counted=counted, carries_pot=form.carries_pot.data),
        money_url(event_id),
        "Saved.",
    )


@bp.post("/bring-over")
@organizer_only
def bring_over(event_id: str) -> ResponseReturnValue:
    earlier = _earlier(event_view(event_id))
    if earlier is None:
        raise NotFoundError("nothing_carried", "There is no earlier event to bring money from.")
    return act(lambda: cash.bring_over(event_id, earlier.id, who()), money_url(event_id, "lines"))


@bp.post("/share")
@organizer_only
def share(event_id: str) -> ResponseReturnValue:
    view = event_view(event_id)
    form = _ShareForm(request.form, view)
    if not form.offered:
        raise NotFoundError("no_such_event", "Make the other event first, in the same week.")
    other, cents = chosen(form.other), form.cents.read_if_typed()
    if not form.errors:
        with attempt(form.cents):
            fees.share_fee(event_id, other, cents, who())
    if form.errors:
        return _page(view, share=form), 422
    return done(money_url(event_id), "One fee covers both events.")


@bp.post("/part")
@organizer_only
def part(event_id: str) -> ResponseReturnValue:
    other = other_event(event_view(event_id))
    if other and not can_organize(other.id):
        raise NotFoundError("not_your_event", "Ask an organizer of both events to part them.")
    return act(lambda: fees.part_fees(event_id, who()), money_url(event_id))


def _earlier(view: EventView) -> EventView | None:
    earlier = earlier_event(view)
    return earlier if earlier and can_organize(earlier.id) else None


def _page(view: EventView, close: Form | None = None, share: Form | None = None) -> str:
    marked = {fee.player: fee for fee in marked_fees(view)}
    found = matching(view, alphabetical(view), request.args.get("name", ""))
    listed = sorted((marked[n] for n in found if n in marked), key=lambda fee: not fee.owed)
    earlier, other = _earlier(view), other_event(view)
    carried = brought_in = sum(line.brought_in for line in view.cash_book.lines)
    if earlier and earlier.ended:
        carried = sum(report.cash_box(earlier).carried.values())
    covered = set(on_both_lists(view, other)) if other else view.players
    return render_template(
        "money/page.html",
        event=view,
        box=report.cash_box(view),
        problems=list(report.problems(view)),
        notes=list(report.notes(view)),
        payouts=report.payouts(view),
        fees=requested_page(listed, _FEES_ON_A_PAGE),
        owing=sum(bool(fee.owed) for fee in marked.values()),
        earlier=earlier,
        carried=carried,
        brought_in=brought_in,
        not_covered=[name for n, name in view.labels.items() if n not in covered],
        close=close or _CloseForm(None, view.cash_book),
        share=share or _ShareForm(None, view),
    )
