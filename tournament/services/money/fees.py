"""What each player pays, and one fee that covers two events."""

from collections.abc import Collection
from dataclasses import replace

from engine.prizes import Line, Payment, SharedFee, fee_of, pot_of, prize_list
from tournament.errors import RefusedError
from tournament.queries.events import event_view
from tournament.queries.linked_events import on_both_lists, other_event
from tournament.reports.standings.fees import fees
from tournament.services._editing import Edit, checked_writing, editing
from tournament.services.asking import Choice
from tournament.services.money.draws import draws_without

_DID_NOT_PLAY = "Paid and did not play"
_KEEP = Choice("keep", "Remove, and keep the money")
_GIVE_BACK = Choice("give_back", "Remove, and give it back")


def record_payment(
    event_id: str, number: int, who: str, *, price: int | None = None, paid: int | None = None
) -> None:
    """`price` defaults to the usual one, and `paid`, their total so far, to the whole of it."""
    with editing(event_id, who) as edit:
        view = edit.view
        name, usual = view.player(number).name, view.prizes.entry_fee
        price = usual if price is None else price
        paid = price if paid is None else paid
        payments = {n: each for n, each in view.cash_book.payments.items() if n != number}
        payment = Payment(None if price == usual else price, 0 if paid == price else paid)
        if payment != Payment():
            payments[number] = payment
        edit.set_player(number, paid=paid >= price)
        of = "" if paid == price else f", for a price of {edit.view.money(price)}"
        edit.set_cash_book(payments=payments)
        edit.note(f"{name} has paid {view.money(paid)}{of}.")


def take_off_the_books(edit: Edit, leaving: Collection[int]) -> None:
    """Call before players are taken off the list, since their numbers may be given again."""
    book = edit.view.cash_book
    edit.set_cash_book(
        lines=_lines_with_their_fees(edit, leaving),
        payments={n: payment for n, payment in book.payments.items() if n not in leaving},
        groups={
            name: tuple(n for n in members if n not in leaving)
            for name, members in book.groups.items()
        },
        draws=draws_without(edit.view, leaving),
    )


def _lines_with_their_fees(edit: Edit, leaving: Collection[int]) -> tuple[Line, ...]:
    view, book = edit.view, edit.view.cash_book
    paid = sum(fee_of(view.prizes, book, n, ticked=view.players[n].paid).paid for n in leaving)
    if not paid:
        return book.lines
    edit.cautions.append(f"They have paid {view.money(paid)}.")
    if edit.choose(_KEEP, _GIVE_BACK) == _GIVE_BACK:
        edit.note(f"Gave back {view.money(paid)} of entry fees.")
        return book.lines
    edit.note(f"Kept {view.money(paid)} of entry fees.")
    line = book.line(_DID_NOT_PLAY) or Line(_DID_NOT_PLAY, fund="cause")
    others = (each for each in book.lines if each is not line)
    return (*others, replace(line, cents=line.taken + paid, count=None))


def share_fee(event_id: str, other_id: str, cents: int | None, who: str) -> None:
    """This event's fee covers the other too, whose pot gets `cents`, or else what its prizes need.

    Those who are on both lists owe nothing at the other.
    """
    if other_id == event_id:
        raise RefusedError("same_event", "Choose the other event that this fee covers.")
    with editing(event_id, who) as here, editing(other_id, who) as there:
        for edit, other in ((here, other_id), (there, event_id)):
            shared = edit.view.cash_book.shared_fee
            if shared and (shared.event_id != other or shared.collected_here != (edit is here)):
                raise RefusedError(
                    "already_shared",
                    f"“{edit.view.name}” already shares a fee with “{shared.event_name}”. "
                    "Part them on its Money page first.",
                )
        covered = on_both_lists(there.view, here.view) if there.view.prizes.has_fee else []
        cents = _needed(there, covered) if cents is None else cents
        for number in covered:
            there.set_player(number, paid=True)
        note = f"One fee covers “{here.view.name}” and “{there.view.name}”"
        note += f", whose pot gets {here.view.money(cents)}."
        here.set_cash_book(shared_fee=SharedFee(other_id, there.view.name, cents, True))
        there.set_cash_book(
            shared_fee=SharedFee(event_id, here.view.name, cents, collected_here=False),
            payments={**there.view.cash_book.payments, **dict.fromkeys(covered, Payment(0))},
        )
        here.note(note)
        there.note(note)


def _needed(edit: Edit, covered: Collection[int]) -> int:
    plan, book, free = edit.view.prizes, edit.view.cash_book, set(covered)
    if plan.places_in == "percent":
        raise RefusedError(
            "no_sum", "Its prizes are shares of its pot, so type the sum that goes into it."
        )
    prices = [0 if fee.player in free else fee.price for fee in fees(edit.view)]
    pot = pot_of(plan, replace(book, shared_fee=None), prices)
    return max(prize_list(plan, pot).cents - pot.cents, 0)


def part_fees(event_id: str, who: str) -> None:
    """Each of the two events has its own fee again."""
    with checked_writing():
        other = other_event(event_view(event_id))
        for each in (event_id, other.id) if other else (event_id,):
            with editing(each, who) as edit:
                book = edit.view.cash_book
                if book.shared_fee is None:
                    continue
                free = {n for n, payment in book.payments.items() if payment == Payment(0)}
                covered = set() if book.shared_fee.collected_here else free
                for number in covered:
                    edit.set_player(number, paid=False)
                payments = {n: p for n, p in book.payments.items() if n not in covered}
                edit.set_cash_book(shared_fee=None, payments=payments)
                edit.note("The fee covers one event only.")
