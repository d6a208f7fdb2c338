"""Referees a deal that was written down."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine._input import flag, mapping, one_of, shown
from engine.cards import TRUMPS, parse_card
from engine.deal import ALONE, PASS, STAY, TAKE, Deal, Phase
from engine.dealing import laid_out, parse_cards
from engine.errors import IllegalError, ImpossibleError, MalformedError
from engine.layout import LAYOUTS, Layout
from engine.rules import Rules, check_rules_for
from engine.scoring import legality

_CODE = "bad_deal"
_BIDS = {bid.lower(): bid for bid in (PASS, *TRUMPS)}
_BIDDING = (Phase.FIRST_BID, Phase.SECOND_BID, Phase.NAME_TRUMP)


@dataclass(frozen=True)
class _Record:
    """What the players did, known to be well formed."""

    took_spare: tuple[str, ...]
    farmer: str | None
    swapped: tuple[str, ...]
    bids: tuple[str, ...]
    alone: bool
    discard: str | None
    lone_defender: str | None
    dropped: tuple[str, ...]
    plays: tuple[str, ...]


def replay(data: object) -> dict[str, Any]:
    """The maker, trump, first leader, legal plays, trick winners and points of a written deal.

    Raises IllegalError at the first broken rule, and MalformedError if `data` is not a whole deal.
    """
    given = mapping(data, "A deal", _CODE)
    for key in ("dealer", "hands", "up", "bids"):
        if given.get(key) is None:
            raise MalformedError(_CODE, f"The deal has no “{key}”.")
    given = {key: value for key, value in given.items() if value is not None}
    layout = LAYOUTS[one_of(given.get("layout", "four"), "The layout", _CODE, LAYOUTS)]
    rules = _rules(given.get("rules", {}), layout)
    dealer = _seat(given["dealer"], "The dealer", layout)
    record = _record(given, layout)
    cards = (given["hands"], given["up"], given.get("hidden", ()), given.get("spares"))
    deal = Deal(rules, layout, dealer, laid_out(rules, layout, *cards))
    _before_bidding(deal, record)
    _bid(deal, record.bids)
    _declare(deal, record)
    legal = []
    for card in record.plays:
        legal.append(sorted(set(deal.legal_actions)))
        deal.apply(card)
    if not deal.over:
        raise MalformedError(
            _CODE, f"The plays stop after {len(legal)} cards, before the deal ends."
        )
    return {
        "maker": deal.maker,
        "trump": deal.trump,
        "leader": deal.leader,
        "legal": legal,
        "trick_winners": [trick.winner for trick in deal.tricks],
        "points": dict(deal.outcome().sides),
    }


def _rules(data: object, layout: Layout) -> Rules:
    try:
        rules = Rules.from_json(data)
        check_rules_for(rules, layout)
    except ImpossibleError as refusal:
        raise MalformedError(refusal.code, refusal.message) from None
    return rules


def _seat(value: object, what: str, layout: Layout) -> str:
    return one_of(value, what, _CODE, layout.seats)


def _list(given: Mapping[str, Any], key: str) -> list[Any]:
    value = given.get(key, [])
    if not isinstance(value, list):
        raise MalformedError(_CODE, f"“{key}” must be a list, not {shown(value)}.")
    return value


def _record(given: Mapping[str, Any], layout: Layout) -> _Record:
    def seat(key: str) -> str | None:
        return _seat(given[key], f"“{key}”", layout) if key in given else None

    def seats(key: str) -> tuple[str, ...]:
        return tuple(_seat(each, f"A seat in “{key}”", layout) for each in _list(given, key))

    bids = (
        _BIDS.get(b.strip().lower(), b) if isinstance(b, str) else b for b in _list(given, "bids")
    )
    return _Record(
        took_spare=seats("took_spare"),
        farmer=seat("farmer"),
        swapped=parse_cards(given.get("swapped", ()), "The swapped cards"),
        bids=tuple(one_of(bid, "A bid", _CODE, _BIDS.values()) for bid in bids),
        alone=flag(given.get("alone", False), "“alone”", _CODE),
        discard=parse_card(given["discard"]) if "discard" in given else None,
        lone_defender=seat("lone_defender"),
        dropped=seats("dropped"),
        plays=parse_cards(given.get("plays", ()), "The plays"),
    )


def _before_bidding(deal: Deal, record: _Record) -> None:
    if record.took_spare and not deal.dealt.spares:
        raise MalformedError(_CODE, "A spare hand was taken, but the deal has no “spares”.")
    swaps = record.farmer is not None and deal.rules.farmers_hand == "swap"
    if len(record.swapped) != (3 if swaps else 0) or (swaps and len(deal.dealt.hidden) < 3):
        raise MalformedError(
            _CODE,
            "A swap needs the rule, a “farmer”, three “swapped” cards and three “hidden” ones.",
        )
    while deal.phase is Phase.SPARE_HAND:
        deal.apply(TAKE if deal.turn in record.took_spare else PASS)
    while deal.phase is Phase.FARMER and deal.turn != record.farmer:
        deal.apply(PASS)
    if record.farmer is not None:
        if deal.phase is not Phase.FARMER:
            raise IllegalError(
                "no_farmers_hand", f"{record.farmer} has no farmer’s hand under these rules."
            )
        for action in (TAKE, *record.swapped):
            deal.apply(action)


def _bid(deal: Deal, bids: tuple[str, ...]) -> None:
    # When the Benny is up nobody else bids, but a record may show them as passing.
    if deal.phase is Phase.NAME_TRUMP and bids[:-1] == (PASS,) * (len(deal.playing) - 1):
        bids = bids[-1:]
    for bid in bids:
        if deal.phase not in _BIDDING:
            raise IllegalError("bidding_over", "There is a bid after the bidding was over.")
        deal.apply(bid)
    if deal.phase in _BIDDING:
        raise MalformedError(_CODE, "The bids stop before trump is called or everyone has passed.")


def _declare(deal: Deal, record: _Record) -> None:
    """Everything between the bidding and the first lead."""
    if deal.maker is None and (record.alone or record.lone_defender):
        raise IllegalError("no_maker", "Nobody called trump, so nobody can play alone.")
    if record.alone:
        legality.check_may_go_alone(deal.layout)
    if deal.phase is Phase.GO_ALONE:
        deal.apply(ALONE if record.alone else PASS)
    _discard(deal, record.discard)
    if deal.maker is not None and record.lone_defender is not None:
        legality.check_lone_defender(
            deal.rules, deal.layout, deal.maker, deal.alone, record.lone_defender
        )
    while deal.phase is Phase.DEFEND_ALONE:
        deal.apply(ALONE if deal.turn == record.lone_defender else PASS)
    while deal.phase is Phase.STAY_IN:
        deal.apply(PASS if deal.turn in record.dropped else STAY)
    for seat in record.dropped:
        if seat in deal.playing or not deal.layout.is_buck:
            raise IllegalError("cannot_drop_out", f"{seat} cannot drop out of this hand.")


def _discard(deal: Deal, card: str | None) -> None:
    if deal.phase is not Phase.DISCARD:
        if card is not None:
            raise IllegalError("no_discard", "The dealer did not pick up, so cannot discard.")
    elif card is None:
        raise MalformedError(_CODE, "The dealer picked up, but the deal has no “discard”.")
    else:
        deal.apply(card)
