"""Typing in the cards that players keep, and chasing those that matter."""

from dataclasses import dataclass

from flask import Response, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.totals.own_cards import Card
from tournament.errors import RefusedError
from tournament.queries.events import event_view
from tournament.queries.own_cards import Holder, card_holders, card_rounds
from tournament.queries.view import EventView, TallyView
from tournament.reports.event.card_checks import card_checks
from tournament.reports.event.consequences import consequences
from tournament.services.codes import new_id
from tournament.services.scoring import tallies
from tournament.web.common.access import desk_staff, who
from tournament.web.common.actions import act, attempt, done
from tournament.web.common.paging import required_number, typed_number
from tournament.web.desk._blueprint import bp, live_desk_page

_BLANK = ("-", "–", "x", "X")


@dataclass(frozen=True)
class _Boxes:
    """A card as text, right or wrong."""

    number: str = ""
    rounds: tuple[str, ...] = ()
    total: str = ""
    loners: str = ""

    @classmethod
    def posted(cls) -> "_Boxes":
        number, total, loners = (request.form.get(k, "") for k in ("number", "total", "loners"))
        rounds = tuple(text.strip() for text in request.form.getlist("round"))
        return cls(number.strip().removeprefix("#"), rounds, total.strip(), loners.strip())

    @classmethod
    def of(cls, holder: Holder, saved: TallyView | None) -> "_Boxes":
        if saved is None:
            return cls(str(holder.number))
        rounds = tuple("-" if points is None else str(points) for points in saved.rounds)
        total, loners = ("" if n is None else str(n) for n in (saved.total, saved.loners))
        return cls(str(holder.number), rounds, total, loners)

    def card(self) -> Card:
        filled = max((n for n, text in enumerate(self.rounds, 1) if text), default=0)
        rounds = (self._figure(t, f"round {n}") for n, t in enumerate(self.rounds[:filled], 1))
        total, loners = self._figure(self.total, "the total"), self._figure(self.loners, "loners")
        return Card(tuple(rounds), total, loners)

    def _figure(self, text: str, what: str) -> int | None:
        if not text or text in _BLANK:
            return None
        refusal = f"Card {self.number}: {what} has “{text:.20}”. Type a whole number."
        return required_number(text, refusal)


def _saved(view: EventView, holder: Holder) -> TallyView | None:
    return next((view.tallies[n] for n in holder.players if n in view.tallies), None)


def _holder(view: EventView, typed: str) -> Holder:
    if holder := card_holders(view).get(typed_number(typed) or 0):
        return holder
    raise RefusedError(
        "no_such_player",
        f"There is no card {typed:.20}. Check its number, or add them on the Players page."
        if typed
        else "Type the card’s number first.",
    )


@bp.get("/<event_id>/cards")
@desk_staff
def own_cards(event_id: str) -> Response:
    view = event_view(event_id)
    holder = card_holders(view).get(typed_number(request.args.get("card")) or 0)
    boxes = _Boxes.of(holder, _saved(view, holder)) if holder else _Boxes()
    return live_desk_page(view, lambda: _page(view, boxes))


@bp.post("/<event_id>/cards")
@desk_staff
def save_card(event_id: str) -> ResponseReturnValue:
    view, boxes = event_view(event_id), _Boxes.posted()
    from_script = "X-Card" in request.headers
    # The script has gone on to the next card, so it is told what this one did, and not asked.
    with attempt(ask=not from_script) as outcome:
        holder, card = _holder(view, boxes.number), boxes.card()
        saved = _saved(view, holder)
        player = saved.number if saved else holder.players[0]
        tallies.save_tally(event_id, request.form.get("op_id", ""), player, card, who())
    if not outcome:
        problem = {"problem": outcome.message}
        return problem if from_script else _page(view, boxes, outcome.message), outcome.status
    after = event_view(event_id)
    name = "" if holder.name == f"Player {holder.number}" else f", {holder.name}"
    said = f"Card {holder.number}{name}: {tallies.describe_card(card)}."
    asked = [each.question.message for each in card_checks(after).asked if holder in each.holders]
    if from_script:
        return {"saved": said, "questions": asked + consequences(view, after)}
    for message in asked:
        flash(message, "warning")
    return done(url_for(".own_cards", event_id=event_id), said)


@bp.post("/<event_id>/cards/<int:number>/<any(right, back):verdict>")
@desk_staff
def judge_card(event_id: str, number: int, verdict: str) -> ResponseReturnValue:
    service = tallies.vouch_for if verdict == "right" else tallies.take_back
    seen = request.form.get("seen", "")
    said = "That card stands." if verdict == "right" else "That card is taken back."
    page = url_for(".own_cards", event_id=event_id)
    return act(lambda: service(event_id, number, seen, who()), page, said)


def _page(view: EventView, boxes: _Boxes, problem: str = "") -> str:
    rounds, holders = card_rounds(view), card_holders(view).values()
    saved = {holder.number: card for holder in holders if (card := _saved(view, holder))}
    idle = {
        holder.number: [
            round_.number
            for round_ in rounds
            if holder.players[0] in round_.out
            or not view.players[holder.players[0]].attends(round_.number)
        ]
        for holder in holders
    }
    return render_template(
        "desk/own_cards.html",
        event=view,
        rounds=rounds,
        boxes=boxes,
        problem=problem,
        op_id=new_id(),
        checks=card_checks(view),
        saved=saved,
        shown=saved.get(typed_number(boxes.number) or 0),
        holders={h.number: [h.name, h.number in saved, idle[h.number]] for h in holders},
    )
