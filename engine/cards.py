"""The deck, and how cards rank once trump is fixed.

A card is its rank then its suit: "TH" is the ten of hearts. The Benny is "JK". A trump is a suit
letter, `NO_TRUMP` or `LOW`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from engine._frozen import FrozenMap
from engine._input import one_of, shown
from engine.errors import MalformedError
from engine.layout import FOUR, SIX, TWO, Layout
from engine.rules import Rules

SUITS = ("C", "D", "H", "S")
RANKS = ("A", "K", "Q", "J", "T", "9", "8", "7")
BENNY = "JK"
NO_TRUMP = "no_trump"
LOW = "low"
TRUMPS = (*SUITS, NO_TRUMP, LOW)
TRICKS = 5
TRICKS_TO_MAKE = 3

TRUMP_NAMES: Mapping[str, str] = FrozenMap(
    {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades", NO_TRUMP: "no trump", LOW: "low"}
)
SAME_COLOUR: Mapping[str, str] = FrozenMap({"C": "S", "S": "C", "D": "H", "H": "D"})

_RANK_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "T": "10"}
_CARDS = (*(rank + suit for suit in SUITS for rank in RANKS), BENNY)
_SPELLINGS = {card: card for card in _CARDS} | {"10" + s: "T" + s for s in SUITS} | {"2S": BENNY}


def parse_card(text: object) -> str:
    """A card in its usual spelling. Lower case, "10H", and "2S" for the Benny are understood."""
    card = _SPELLINGS.get(text.strip().upper()) if isinstance(text, str) else None
    if card is None:
        raise MalformedError(
            "unknown_card",
            f"{shown(text)} is not a card. Write the rank, then the suit: TH is the 10 of hearts.",
        )
    return card


def card_name(card: str) -> str:
    """As it is said after "the": "jack of hearts", "Benny"."""
    if card == BENNY:
        return "Benny"
    return f"{_RANK_NAMES.get(card[0], card[0])} of {TRUMP_NAMES[card[1]]}"


def pack(rules: Rules, layout: Layout = FOUR) -> tuple[str, ...]:
    """Every card in play, suit by suit. Two decks have one Benny between them."""
    size, copies = rules.deck, 1
    if layout.is_buck:
        size = 24
    elif layout == TWO:
        size = 32 if rules.two_handed_pack == "32" else 24
    elif layout == SIX:
        size, copies = (32, 1) if rules.six_handed_pack == "32" else (24, 2)
    cards = tuple(rank + suit for suit in SUITS for rank in RANKS[: size // len(SUITS)]) * copies
    return (*cards, BENNY) if rules.benny else cards


def trumps(rules: Rules) -> tuple[str, ...]:
    """Everything that can be called under these rules."""
    allowed = {NO_TRUMP: rules.no_trump, LOW: rules.low}
    return tuple(call for call in TRUMPS if allowed.get(call, True))


@dataclass(frozen=True)
class Ranking:
    """Each card's suit and strength under one trump.

    With no trump suit the Benny is a suit of its own, and still beats everything.
    """

    trump_suit: str
    suit: Mapping[str, str]
    """The suit that a card follows and leads, which for the left bower is trump."""
    strength: Mapping[str, int]
    """Higher is better within a suit, and every trump is above every other card."""

    def playable(self, hand: Sequence[str], led: str | None) -> tuple[str, ...]:
        """The cards of `hand` that may be played when the card `led` opened the trick."""
        if led is None:
            return tuple(hand)
        following = [card for card in hand if self.suit[card] == self.suit[led]]
        return tuple(following or hand)

    def winner(self, trick: Sequence[str]) -> int:
        """The position of the best card. Of two that are the same, the first is higher."""
        best = 0
        for position in range(1, len(trick)):
            if self.beats(trick[position], trick[best]):
                best = position
        return best

    def beats(self, card: str, best: str) -> bool:
        """Whether `card` takes the lead in a trick from `best`, the best card so far."""
        can_win = self.suit[card] in (self.suit[best], self.trump_suit)
        return can_win and self.strength[card] > self.strength[best]


@cache
def ranking(trump: str) -> Ranking:
    one_of(trump, "Trump", "unknown_trump", TRUMPS)
    weakest_first = RANKS if trump == LOW else RANKS[::-1]
    suit = {card: card[1] for card in _CARDS}
    strength = {rank + s: weakest_first.index(rank) for s in SUITS for rank in RANKS}
    trump_suit, trump_cards = BENNY, [BENNY]
    if trump in SUITS:
        plain = [rank + trump for rank in weakest_first if rank != "J"]
        trump_suit, trump_cards = trump, [*plain, "J" + SAME_COLOUR[trump], "J" + trump, BENNY]
    for place, card in enumerate(trump_cards, start=len(RANKS)):
        suit[card], strength[card] = trump_suit, place
    return Ranking(trump_suit, FrozenMap(suit), FrozenMap(strength))


def card_order(rules: Rules, trump: str, layout: Layout = FOUR) -> dict[str, tuple[str, ...]]:
    """Each suit's cards, best first, with trump as the first suit.

    Under no trump or low, the Benny comes first under the key `BENNY`.
    """
    order = ranking(trump)
    cards = sorted(dict.fromkeys(pack(rules, layout)), key=lambda card: -order.strength[card])
    suits = dict.fromkeys((order.trump_suit, *SUITS))
    by_suit = {suit: tuple(card for card in cards if order.suit[card] == suit) for suit in suits}
    return {suit: held for suit, held in by_suit.items() if held}
