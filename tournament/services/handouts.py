"""Remembers what was printed, so that the desk can say which paper has gone wrong."""

from collections.abc import Collection, Iterable, Mapping

from tournament.models.events import HandedOut
from tournament.queries.seating.cards import card_digests, seats_for_cards, wrong_cards
from tournament.queries.seating.signs import sign_digests
from tournament.services._editing import Edit, editing


def _handed_out(edit: Edit) -> HandedOut:
    row = edit.session.get(HandedOut, edit.view.id) or HandedOut(event_id=edit.view.id, cards={})
    edit.session.add(row)
    return row


def _updated(
    printed: Mapping[str, str], now: Mapping[str, str], only: Iterable[int] | None
) -> dict[str, str]:
    if only is None:
        return dict(now)
    return {**printed, **{key: now[key] for key in set(map(str, only)) & now.keys()}}


def remember_cards(
    edit: Edit, players: Collection[int] | None = None, *, seats_too: bool = True
) -> None:
    view = edit.view
    _handed_out(edit).cards = _updated(view.printed_cards, card_digests(view), players)
    if seats_too and (players is None or set(wrong_cards(view)) <= set(players)):
        _remember_seats(edit)


def _remember_seats(edit: Edit) -> None:
    _handed_out(edit).seats = [seating.to_json() for seating in seats_for_cards(edit.view)]


def note_cards_printed(event_id: str, who: str, players: Collection[int] | None = None) -> None:
    """These players' tally cards, or everyone's, now match the seating."""
    with editing(event_id, who) as edit:
        remember_cards(edit, players)


def note_signs_printed(event_id: str, who: str, tables: Iterable[int] | None = None) -> None:
    """These tables' signs, or all of them, now say what is so."""
    with editing(event_id, who) as edit:
        view = edit.view
        _handed_out(edit).signs = _updated(view.printed_signs, sign_digests(view), tables)


def note_address_printed(event_id: str, who: str, address: str) -> None:
    with editing(event_id, who) as edit:
        _handed_out(edit).address = address


def make_cards_final(edit: Edit) -> None:
    """From now on a redraw keeps the cards in people's hands right."""
    view = edit.view
    if not view.printed_seats or (view.stages[0].format.table_range and not view.started):
        _remember_seats(edit)
    edit.set_event(cards_final=True)


def cards_withdrawn(edit: Edit) -> None:
    """For a fresh draw, after which every card has to be printed again."""
    edit.set_event(cards_final=False)
    if edit.view.printed_seats:
        _handed_out(edit).seats = []


def set_cards_final(event_id: str, final: bool, who: str) -> None:
    with editing(event_id, who) as edit:
        if final and not edit.view.cards_final:
            make_cards_final(edit)
            edit.note("Made the cards final.")
        elif edit.view.cards_final and not final:
            edit.set_event(cards_final=False)
            edit.note("Allowed the cards to be drawn and printed again.")
