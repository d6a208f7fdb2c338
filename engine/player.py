"""A rule-of-thumb player, for demonstrations and rehearsals. It looks only at its own cards."""

import random
from collections.abc import Mapping, Sequence
from functools import cache

from engine._frozen import FrozenMap
from engine.cards import BENNY, LOW, NO_TRUMP, SUITS, Ranking, ranking
from engine.deal import ALONE, PASS, STAY, TAKE, Deal, Phase
from engine.dealing import shuffled
from engine.hand import Hand
from engine.layout import Layout
from engine.rules import Rules

# Roughly the tricks that a card is good for.
_TRUMP_WORTH = {"A": 0.7, "K": 0.6, "Q": 0.55}
_SMALL_TRUMP, _LEFT_BOWER, _RIGHT_BOWER, _VOID = 0.5, 0.85, 1.0, 0.15
_SIDE_WORTH = {"A": 0.5, "K": 0.15}
_NO_TRUMP_WORTH = {"A": 0.7, "K": 0.3}
_LOW_WORTH = {"7": 0.6, "8": 0.5, "9": 0.5, "T": 0.25}

# The worth of hand that it takes. Those for four are set to give the results of club play.
_TO_CALL = {"four": 2.6, "three": 2.7, "two": 1.9, "six": 2.3, "buck_four": 3.0, "buck_three": 2.8}
_TO_GO_ALONE = 3.05
_TO_DEFEND_ALONE = 3.0
_TO_STAY_IN = 1.0
_TO_KEEP_HAND = 1.7


def play_hand(rules: Rules, layout: Layout, dealer: str, rng: random.Random) -> Hand:
    """Deal, play every seat, and report the hand."""
    deal = Deal(rules, layout, dealer, shuffled(rules, layout, rng))
    while not deal.over:
        deal.apply(choose(deal))
    return deal.hand()


def choose(deal: Deal) -> str:
    """A sensible action for the player whose turn it is, in a deal that is not over."""
    if len(deal.legal_actions) == 1:
        return deal.legal_actions[0]
    cards, phase = deal.hands[deal.turn], deal.phase
    if deal.trump is None:
        return _before_trump(deal, cards)
    if phase is Phase.PLAY:
        return _follow(deal, deal.trump) if deal.trick else _lead(deal, deal.trump)
    if phase is Phase.DISCARD:
        return _discard(cards, deal.trump)
    if phase is Phase.GO_ALONE:
        return ALONE if _bidding_worth(deal, deal.trump) >= _TO_GO_ALONE else PASS
    if phase is Phase.DEFEND_ALONE:
        return ALONE if _worth(cards, deal.trump) >= _TO_DEFEND_ALONE else PASS
    return STAY if _worth(cards, deal.trump) >= _TO_STAY_IN else PASS


def _before_trump(deal: Deal, cards: Sequence[str]) -> str:
    if deal.phase is Phase.FARMER:
        return TAKE
    if deal.phase is Phase.SWAP:
        return min(cards, key=ranking(NO_TRUMP).strength.__getitem__)
    if deal.phase is Phase.SPARE_HAND:
        return PASS if max(_worth(cards, suit) for suit in SUITS) >= _TO_KEEP_HAND else TAKE
    worths = {call: _bidding_worth(deal, call) for call in deal.legal_actions if call != PASS}
    call = max(worths, key=worths.__getitem__)
    needed = _TO_CALL[deal.layout.name]
    if deal.phase is Phase.FIRST_BID and deal.turn != deal.dealer:
        gift = _card_worths(call)[deal.dealt.up] / 3
        for_partner = deal.turn in deal.layout.side_of(deal.dealer)
        needed += -gift if for_partner else gift
        if for_partner and deal.rules.canadian_loner:
            needed = _TO_GO_ALONE
    return call if worths[call] >= needed or PASS not in deal.legal_actions else PASS


def _bidding_worth(deal: Deal, trump: str) -> float:
    """The worth of the hand as it will be played, which for the dealer may be with the up-card."""
    cards = list(deal.hands[deal.turn])
    turned_down = deal.phase is Phase.SECOND_BID or deal.bidding_round == 2
    if deal.turn == deal.dealer and not turned_down:
        cards.append(deal.dealt.up)
        cards.remove(_discard(cards, trump))
    return _worth(cards, trump)


@cache
def _card_worths(trump: str) -> Mapping[str, float]:
    plain = _SIDE_WORTH if trump in SUITS else _LOW_WORTH if trump == LOW else _NO_TRUMP_WORTH
    worths = {}
    for card, suit in ranking(trump).suit.items():
        if card in (BENNY, "J" + trump):
            worths[card] = _RIGHT_BOWER
        elif suit != trump:
            worths[card] = plain.get(card[0], 0.0)
        elif card[0] == "J":
            worths[card] = _LEFT_BOWER
        else:
            worths[card] = _TRUMP_WORTH.get(card[0], _SMALL_TRUMP)
    return FrozenMap(worths)


def _worth(cards: Sequence[str], trump: str) -> float:
    worths, suit = _card_worths(trump), ranking(trump).suit
    suits = [suit[card] for card in cards]
    voids = len(SUITS) - len(set(suits)) if suits.count(trump) > 1 else 0
    # Rounded so that the order of adding cannot tip a hand over a threshold.
    return round(sum(worths[card] for card in cards) + voids * _VOID, 6)


def _discard(cards: Sequence[str], trump: str) -> str:
    strength = ranking(trump).strength

    def loss(card: str) -> tuple[float, int]:
        kept = list(cards)
        kept.remove(card)
        return -_worth(kept, trump), strength[card]

    return min(cards, key=loss)


def _lead(deal: Deal, trump: str) -> str:
    """The makers draw trump with a good one. Otherwise, the best card outside trump."""
    order = ranking(trump)
    cards = sorted(deal.legal_actions, key=order.strength.__getitem__)
    plain = [card for card in cards if order.suit[card] != order.trump_suit]
    if not plain:
        return cards[-1]
    held_trumps = len(cards) - len(plain)
    can_draw = held_trumps and _on_one_side(deal, deal.turn, deal.maker)
    if can_draw and (_is_boss(deal, order, cards[-1]) or (held_trumps > 1 and deal.alone)):
        return cards[-1]
    return plain[-1]


def _follow(deal: Deal, trump: str) -> str:
    """Win as cheaply as is safe, unless a partner has the trick."""
    order, trick = ranking(trump), deal.trick
    cards = sorted(deal.legal_actions, key=order.strength.__getitem__)
    position = order.winner(trick)
    best = trick[position]
    holder = deal.playing[deal.playing.index(deal.turn) - len(trick) + position]
    last = len(trick) == len(deal.playing) - 1
    winners = [card for card in cards if order.beats(card, best)]
    safe = last or _is_boss(deal, order, best) or order.suit[best] == order.trump_suit
    if not winners or (safe and _on_one_side(deal, deal.turn, holder)):
        return cards[0]
    following = order.suit[winners[0]] == order.suit[trick[0]]
    return winners[-1] if following and not last else winners[0]


def _is_boss(deal: Deal, order: Ranking, card: str) -> bool:
    """No higher card of its suit can still be in another hand."""
    seen = {played for trick in deal.tricks for played in trick.cards}.union(deal.hands[deal.turn])
    return all(
        other in seen or (other == BENNY and not deal.rules.benny)
        for other, suit in order.suit.items()
        if suit == order.suit[card] and order.strength[other] > order.strength[card]
    )


def _on_one_side(deal: Deal, seat: str, other: str | None) -> bool:
    """At a table of three, the two defenders are partners for the hand."""
    if other is None or deal.layout.is_buck or deal.maker is None:
        return seat == other
    makers = deal.layout.side_of(deal.maker)
    return (seat in makers) == (other in makers)
