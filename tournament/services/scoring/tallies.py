"""Saves the cards that players keep for themselves. A later one replaces an earlier one."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from sqlalchemy import select

from engine.game import MAX_SCORE
from engine.totals.own_cards import Card
from engine.words import counted
from tournament import clock
from tournament.errors import ConflictError, NotFoundError, RefusedError
from tournament.models.results import Tally
from tournament.queries.own_cards import card_rounds
from tournament.queries.view import EventView
from tournament.services._editing import Edit, editing
from tournament.services.codes import new_id
from tournament.services.handouts import make_cards_final
from tournament.services.scoring.scores import check_op_id


def save_tally(event_id: str, op_id: str, number: int, card: Card, who: str) -> bool:
    """False for a retry. Figures that only look wrong are kept, and become questions."""
    check_op_id(op_id)
    with editing(event_id, who) as edit:
        if earlier := edit.session.scalar(select(Tally).filter_by(event_id=event_id, op_id=op_id)):
            if (earlier.number, _card(earlier)) == (number, card):
                return False
            raise RefusedError(
                "op_id_reused", "Another card was already saved from this form. Type it afresh."
            )
        which = _card_of(edit.view, number)
        shown = edit.view.card_numbers.get(number, number)
        _check(card, f"Card {shown}", len(card_rounds(edit.view)))
        was = edit.view.tallies.get(number)
        instead = f" It was {describe_card(was)}." if was else ""
        _append(edit, op_id, number, card)
        edit.note(f"Typed {which}: {describe_card(card)}.{instead}")
        if edit.view.scored_on != "phones" and not edit.view.tallies:
            make_cards_final(edit)
        edit.set_event(signup_open=False)
        return True


def save_tallies(event_id: str, cards: Mapping[int, Card], who: str) -> None:
    """A whole room's cards at once, for a rehearsal."""
    with editing(event_id, who) as edit:
        for number, card in cards.items():
            _append(edit, new_id(), number, card)
        edit.note(f"Filled in {counted(len(cards), 'card')}.")
        edit.set_event(signup_open=False)


def vouch_for(event_id: str, number: int, seen: str, who: str) -> None:
    """The desk has looked at the card again, and it is right."""
    with editing(event_id, who) as edit:
        card = _as_seen(edit, number, seen)[-1]
        _append(edit, new_id(), number, replace(card, vouched=True))
        edit.note(f"Checked {_card_of(edit.view, number)}, and it stands.")


def take_back(event_id: str, number: int, seen: str, who: str) -> None:
    """For a card typed under the wrong number. Whatever it replaced counts again."""
    with editing(event_id, who) as edit:
        *_, earlier, card = _as_seen(edit, number, seen)
        _append(edit, new_id(), number, earlier, put_back=True)
        edit.note(f"Took back {_card_of(edit.view, number)}: {describe_card(card)}.")


def describe_card(card: Card) -> str:
    parts = [" ".join("–" if points is None else str(points) for points in card.rounds)]
    if card.total is not None:
        parts.append(f"total {card.total}")
    if card.loners is not None:
        parts.append(counted(card.loners, "loner"))
    return ", ".join(filter(None, parts))


def _card_of(view: EventView, number: int) -> str:
    """Fixed partners have one card, under their team's number."""
    team = next((team for team in view.teams_in(view.stages[0]) if number in team.players), None)
    holder = team or view.player(number)
    return f"the card of {holder.name} (no. {holder.number})"


def _check(card: Card, which: str, rounds: int) -> None:
    if not card.rounds and card.total is None:
        raise RefusedError("empty_card", f"{which}: give its rounds, its total or both.")
    if len(card.rounds) > rounds:
        raise RefusedError(
            "too_many_rounds",
            f"{which} has {len(card.rounds)} rounds, and the event has {rounds}. "
            "If more were played, add them on the Seating page first.",
        )
    figures = [(f"round {n}", points, MAX_SCORE) for n, points in enumerate(card.rounds, 1)]
    figures += [("the total", card.total, MAX_SCORE * rounds), ("loners", card.loners, MAX_SCORE)]
    for what, figure, most in figures:
        if figure is not None and not 0 <= figure <= most:
            raise RefusedError("bad_card", f"{which}: {what} must be from 0 to {most:,}.")


def _as_seen(edit: Edit, number: int, seen: str) -> list[Card]:
    name = edit.view.player(number).name
    if number not in edit.view.tallies:
        raise NotFoundError("no_card", f"No card has been typed for {name}.")
    if edit.view.tallies[number].op_id != seen:
        raise ConflictError("stale", f"The card of {name} has been typed again since. Check it.")
    return _typed(edit, number)


def _typed(edit: Edit, number: int) -> list[Card]:
    """A blank card, then each that was typed and not taken back. The last one counts."""
    query = select(Tally).filter_by(event_id=edit.view.id, number=number).order_by(Tally.id)
    cards: list[Card] = []
    for row in edit.session.scalars(query):
        if row.put_back:
            del cards[-2:]  # the one taken back, and the one that this row repeats
        elif row.vouched:
            del cards[-1:]
        cards.append(_card(row))
    return [Card(), *cards]


def _card(row: Tally) -> Card:
    return Card(tuple(row.rounds), row.total, row.loners, row.vouched)


def _append(edit: Edit, op_id: str, number: int, card: Card, *, put_back: bool = False) -> None:
    typing = {"op_id": op_id, "who": edit.who, "at": clock.now(), "put_back": put_back}
    edit.add(Tally, number=number, **typing, **asdict(card))
