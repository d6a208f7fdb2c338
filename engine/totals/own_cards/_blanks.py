"""What a blank means on the card of a room that seats itself."""

from collections.abc import Mapping

from engine.totals.own_cards._values import Card, Evening, Reading


def sort_blanks(evening: Evening, cards: Mapping[int, Card], played: int, into: Reading) -> None:
    """Nobody sits out twice running, nor when those present fill the tables."""
    blanks = {
        player: {n for n in _blanks(card, played) if player in evening.rounds[n - 1].unseated}
        for player, card in cards.items()
    }
    for number in range(1, played + 1):
        for player in _zeros_for_no_game(evening, cards, blanks, number):
            blanks[player].add(number)
    for number, round_ in enumerate(evening.rounds[:played], 1):
        blank = {player for player in round_.unseated if number in blanks.get(player, ())}
        away = {player for player in blank if blanks[player] & {number - 1, number + 1}}
        # Someone on the list with no card may have lost it, or may never have come.
        head_counts = (len(round_.unseated - away), len((round_.unseated - away) & cards.keys()))
        if all(count % len(evening.layout.seats) == 0 for count in head_counts):
            away = blank
        if away:
            into.away[number] = away
        if blank - away:
            into.sat_out[number] = blank - away


def _zeros_for_no_game(
    evening: Evening, cards: Mapping[int, Card], blanks: Mapping[int, set[int]], number: int
) -> set[int]:
    """Those who wrote 0, if they are just the ones that the tables had no room for."""
    playing = {p for p in evening.rounds[number - 1].unseated if number not in blanks.get(p, ())}
    figures = {p: n for p in playing & cards.keys() if (n := cards[p].written(number)) is not None}
    zeros, unknown = {p for p in figures if figures[p] == 0}, len(playing) - len(figures)
    left_over = len(playing) % len(evening.layout.seats)
    # In a real shut-out, a lone 0 has a partner and a sitter whose figures are both unknown.
    proved = not unknown or len(zeros) == unknown == 1
    return zeros if evening.layout.has_partners and len(zeros) == left_over and proved else set()


def _blanks(card: Card, played: int) -> set[int]:
    """A card that adds up is whole. Any other may stop short because it was typed early."""
    if not card.rounds:
        return set()
    whole = card.total == card.added_up
    last = played if whole else min(played, len(card.rounds))
    return {number for number in range(1, last + 1) if card.written(number) is None}
