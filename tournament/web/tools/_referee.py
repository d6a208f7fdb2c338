"""The referee's two questions. The cards tapped so far are in the address."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flask import render_template, request

from engine.cards import BENNY, TRICKS, TRUMP_NAMES, card_order, pack, parse_card, trumps
from engine.referee import check_cards, was_renege, who_is_ahead, who_took
from tournament.errors import RefusedError
from tournament.web.common.access import public
from tournament.web.tools._blueprint import bp
from tournament.web.tools._variant import Variant, asked_variant

_LED_AND_PLAYED = 2


@dataclass(frozen=True)
class _Offer:
    card: str
    title: str
    """What the card is known as under this trump, if anything."""
    free: bool


@bp.get("/referee")
@public
def referee() -> str:
    variant = asked_variant()
    rules, layout = variant.rules, variant.layout
    renege = request.args.get("ask") == "renege"
    playing = request.args.get("playing", type=int)
    if renege or playing not in _short_tricks(variant):
        playing = None
    most = 1 + TRICKS if renege else playing or len(layout.seats)
    trump, cards = _asked_trump(variant), _asked_cards(variant, most)
    ruling: object = None
    if trump and cards and not renege:
        judge = who_took if len(cards) == most else who_is_ahead
        ruling = judge(rules, trump, cards, layout)
    elif trump and len(cards) >= _LED_AND_PLAYED:
        ruling = was_renege(rules, trump, cards[0], cards[1], cards[1:], layout)
    return render_template(
        "tools/referee.html",
        variant=variant,
        ask="renege" if renege else None,
        trumps={each: TRUMP_NAMES[each].capitalize() for each in trumps(rules)},
        trump=trump,
        cards=cards,
        most=most,
        playing=playing,
        may_be_whole=not renege and len(cards) < most and len(cards) in _short_tricks(variant),
        ruling=ruling,
        suits=list(_suits(variant, trump, cards, most)) if trump else [],
    )


def _short_tricks(variant: Variant) -> range:
    """How many cards a trick may have when somebody goes alone, or drops out in buck."""
    layout = variant.layout
    return range(2, len(layout.seats)) if layout.has_partners or layout.is_buck else range(0)


def _asked_trump(variant: Variant) -> str | None:
    trump = request.args.get("trump") or None
    if trump and trump not in trumps(variant.rules):
        raise RefusedError(
            "unknown_trump", "That cannot be trump under these rules. Go back and tap a suit."
        )
    return trump


def _asked_cards(variant: Variant, most: int) -> list[str]:
    asked = request.args.getlist("card")
    if len(asked) > most:
        raise RefusedError(
            "too_many_cards", f"That is more than {most} cards. Go back and clear some."
        )
    cards = [parse_card(card) for card in asked]
    check_cards(variant.rules, variant.layout, cards)
    return cards


def _suits(
    variant: Variant, trump: str, cards: Sequence[str], most: int
) -> Iterator[tuple[str, list[_Offer]]]:
    whole = pack(variant.rules, variant.layout)
    for suit, order in card_order(variant.rules, trump, variant.layout).items():
        titles = _titles(suit, order)
        free = {c for c in order if len(cards) < most and cards.count(c) < whole.count(c)}
        yield suit, [_Offer(c, titles.get(c, ""), c in free) for c in order]


def _titles(suit: str, order: Sequence[str]) -> dict[str, str]:
    """The engine's order shows the bowers: the card that has changed suit, and the one above."""
    titles = {BENNY: "Benny"}
    for place, card in enumerate(order):
        if card != BENNY and not card.endswith(suit):
            titles |= {order[place - 1]: "Right bower", card: "Left bower"}
    return titles
