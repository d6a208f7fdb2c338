"""Settles arguments at the table, and says why."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.cards import (
    BENNY,
    LOW,
    SUITS,
    TRICKS,
    TRUMP_NAMES,
    Ranking,
    card_name,
    pack,
    parse_card,
    ranking,
)
from engine.errors import IllegalError, MalformedError
from engine.layout import FOUR, Layout
from engine.rules import Rules
from engine.scoring.legality import check_call
from engine.words import listed


@dataclass(frozen=True)
class TrickRuling:
    position: int
    """Of the winning card, from 0 for the card led."""
    card: str
    reason: str


@dataclass(frozen=True)
class RenegeRuling:
    renege: bool
    playable: tuple[str, ...]
    """The cards that the player was allowed to play."""
    reason: str


def who_took(rules: Rules, trump: str, cards: Sequence[str], layout: Layout = FOUR) -> TrickRuling:
    """The best of `cards`, given in the order played. The trick need not be complete."""
    return _best_card(rules, trump, cards, layout, "takes the trick")


def who_is_ahead(
    rules: Rules, trump: str, cards: Sequence[str], layout: Layout = FOUR
) -> TrickRuling:
    """As `who_took`, in the words for a trick with cards still to come."""
    return _best_card(rules, trump, cards, layout, "is the best so far")


def _best_card(
    rules: Rules, trump: str, cards: Sequence[str], layout: Layout, verdict: str
) -> TrickRuling:
    order = _ranking(rules, trump)
    trick = [parse_card(card) for card in cards]
    if not 1 <= len(trick) <= len(layout.seats):
        raise MalformedError(
            "bad_trick", f"A trick has from 1 to {len(layout.seats)} cards, not {len(trick)}."
        )
    check_cards(rules, layout, trick)
    position = order.winner(trick)
    best = trick[position]
    sentences = [f"The {card_name(best)} {verdict}: {_why_best(order, trump, trick, best)}."]
    if trick.count(best) > 1:
        sentences.append("Of two cards that are the same, the first played is the higher.")
    sentences += _left_bower_note(order, trump, (card for card in trick if card != best))
    return TrickRuling(position, best, " ".join(sentences))


def was_renege(
    rules: Rules, trump: str, led: str, played: str, held: Sequence[str], layout: Layout = FOUR
) -> RenegeRuling:
    """Whether `played` was a renege on the lead `led`. `held` is the hand, with or without it."""
    order = _ranking(rules, trump)
    led, played = parse_card(led), parse_card(played)
    hand = [parse_card(card) for card in held]
    if played not in hand:
        hand.append(played)
    if len(hand) > TRICKS:
        raise MalformedError(
            "bad_hand", "A player holds at most five cards, counting the one played."
        )
    check_cards(rules, layout, [led, *hand])
    playable = order.playable(hand, led)
    suit = TRUMP_NAMES.get(order.suit[led])
    if played not in playable:
        return RenegeRuling(
            True, playable, f"That is a renege. {why_renege(trump, led, played, hand)}"
        )
    if suit is None:
        why = "With no trump suit the Benny has no suit to follow, so any card may be played."
    elif order.suit[played] == order.suit[led]:
        why = f"{suit.capitalize()} were led, and the {card_name(played)} follows suit."
    else:
        why = f"{suit.capitalize()} were led and the player had none, so any card may be played."
    notes = _left_bower_note(order, trump, [led, *hand])
    return RenegeRuling(False, playable, " ".join(["That is not a renege.", why, *notes]))


def why_renege(trump: str, led: str, played: str, hand: Sequence[str]) -> str:
    """The explanation of a play that is known to be a renege."""
    order = ranking(trump)
    playable = order.playable(hand, led)
    owed = listed((f"the {card_name(card)}" for card in dict.fromkeys(playable)), "or")
    suit = TRUMP_NAMES[order.suit[led]].capitalize()
    why = f"{suit} were led, so the player had to play {owed}, not the {card_name(played)}."
    return " ".join([why, *_left_bower_note(order, trump, [led, played, *playable])])


def check_cards(rules: Rules, layout: Layout, cards: Iterable[str]) -> None:
    """Refuse cards that cannot all come from one deck."""
    whole_pack = pack(rules, layout)
    for card, times in Counter(cards).items():
        if card not in whole_pack:
            raise IllegalError(
                "card_not_in_pack", f"The {card_name(card)} is not in the deck under these rules."
            )
        if times > whole_pack.count(card):
            raise IllegalError(
                "duplicate_card",
                f"The {card_name(card)} appears {times} times, and the deck has only "
                f"{whole_pack.count(card)}.",
            )


def _ranking(rules: Rules, trump: str) -> Ranking:
    order = ranking(trump)
    check_call(rules, trump, None, None)
    return order


def _why_best(order: Ranking, trump: str, trick: list[str], best: str) -> str:
    if best == BENNY:
        return "it is the highest card of all"
    suit = TRUMP_NAMES[order.suit[best]]
    if trump not in SUITS:
        end = "lowest" if trump == LOW else "highest"
        return f"there is no trump, {suit} were led, and it is the {end} of them played"
    if order.suit[best] != trump:
        return f"nobody played trump, {suit} were led, and it is the highest of them played"
    if best == "J" + trump:
        return "it is the right bower, the best card in the trump suit"
    if best[0] == "J":
        return f"it is the left bower, which counts as one of the {suit} and beats their ace"
    if sum(order.suit[card] == trump for card in trick) == 1:
        return f"{suit} are trump, and it is the only trump played"
    return f"{suit} are trump, and it is the highest trump played"


def _left_bower_note(order: Ranking, trump: str, cards: Iterable[str]) -> list[str]:
    return [
        f"The {card_name(card)} is the left bower, so it counts as one of the "
        f"{TRUMP_NAMES[trump]}, not the {TRUMP_NAMES[card[1]]}."
        for card in dict.fromkeys(cards)
        if card != BENNY and order.suit[card] != card[1]
    ]
