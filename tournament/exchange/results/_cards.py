"""A card for each player, from scores that do not say who played whom."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from statistics import median

from engine.seating import Seating
from engine.totals.own_cards import Card
from tournament import limits
from tournament.exchange.results._cells import name_keys
from tournament.exchange.results._players import Players
from tournament.exchange.results._scores import Score
from tournament.exchange.results._sheet import ResultsSheet
from tournament.exchange.tables.grid import quoted
from tournament.names import name_key

_TIMES_THE_USUAL = 4


class CardsReader:
    def __init__(self, scores: Sequence[Score]) -> None:
        self._players = Players()
        self._notes: list[str] = []
        self._scores: dict[int, dict[int, Score]] = defaultdict(dict)
        """By player and round. A whole card is under round 0."""
        self._grid = scores[0].grid
        scored = list(filter(self._has_figures, scores))
        for score in scored:
            self._take(score.side[0], score)
        own_rows = {(p, number) for p, rounds in self._scores.items() for number in rounds}
        for score in scored:
            for name, told in _of_the_others(score):
                self._take(name, told, own_rows)
        listed = {(score.round, key) for score in scores for key in name_keys(score.side)}
        for score in scored:
            lost = [name for name in score.opponents if (score.round, name_key(name)) not in listed]
            if lost and score.against is None:
                self._leave_out(score, lost)

    def _has_figures(self, score: Score) -> bool:
        if score.points is not None or score.out or score.total or score.extra:
            return True
        if score.total == 0 and not score.parts:
            return True
        self._leave_out(score, score.side)
        return False

    def _leave_out(self, score: Score, names: Sequence[str]) -> None:
        self._notes.append(f"{score.where}: left out {quoted(' & '.join(names))}, with no score.")

    def _take(self, name: str, score: Score, own_rows: Set[tuple[int, int]] = frozenset()) -> None:
        """A player's own row outweighs what a partner's or an opponent's says of them."""
        player = self._players.number(name, score.refusal)
        earlier = self._scores[player].setdefault(score.round, score)
        if earlier is score:
            return
        when = f"In round {score.round}, " if score.round else ""
        line = earlier.grid.line(earlier.row)
        agree = name_keys(earlier.side) == name_keys(score.side) and _sum(earlier) == _sum(score)
        if (player, score.round) not in own_rows and not (agree and own_rows):
            raise score.refusal(
                "seated_twice",
                f"{when}{quoted(name)} is in {line} as well. "
                "If they are two people, give them different names.",
            )
        if not agree and score.round:
            self._notes.append(
                f"{score.where}: {when}it has {score.who} on {_sum(score)}, "
                f"but {line} has {earlier.who} on {_sum(earlier)}. Each player’s own row counts."
            )

    def sheet(self) -> ResultsSheet:
        written = {player: _by_round(scores) for player, scores in self._scores.items()}
        numbers = sorted({number for points in written.values() for number in points})
        if len(numbers) > limits.ROUNDS:
            cause = f"An event can have at most {limits.ROUNDS} rounds."
            raise self._grid.refusal("too_many_rounds", cause)
        cards, extras = {}, {}
        for player, scores in self._scores.items():
            if extra := sum(score.extra for score in scores.values()):
                extras[player] = extra
            loners = [score.loners for score in scores.values() if score.loners is not None]
            rounds = tuple(map(written[player].get, numbers)) if written[player] else ()
            total = None if rounds else max(sum(map(_sum, scores.values())) - extra, 0)
            cards[player] = Card(rounds, total, sum(loners) if loners else None, vouched=True)
        notes = (*self._notes, *self._oddities(cards, numbers))
        unseated = (Seating(()),) * (len(numbers) or 1)
        return ResultsSheet(tuple(self._players.names), unseated, (), notes, cards, extras)

    def _oddities(self, cards: dict[int, Card], numbers: Sequence[int]) -> Iterator[str]:
        names = self._players.names
        figures = [
            (player, points)
            for player, card in cards.items()
            for points in (card.rounds if numbers else [card.total])
            if points
        ]
        usual = median(points for _, points in figures) if figures else 0
        for player, points in figures:
            if points > _TIMES_THE_USUAL * usual + _TIMES_THE_USUAL:
                yield f"{names[player - 1]} has a score of {points}, where {usual:.0f} is usual."
        placed = [(number, p) for p, scores in self._scores.items() for number in scores if number]
        if placed:
            yield from self._players.doubts(placed)
        for player, card in cards.items():
            rounds = zip(numbers, card.rounds, strict=False)
            if blank := [str(number) for number, points in rounds if points is None]:
                yield f"{names[player - 1]} has no score in round {', '.join(blank)}."


def _of_the_others(score: Score) -> Iterator[tuple[str, Score]]:
    """What a row says of the partner and the opponents. Its loners are its first player's."""
    told = replace(score, loners=None)
    yield from ((name, told) for name in score.side[1:])
    if score.against is not None:
        theirs = Score(score.grid, score.row, score.opponents, (score.against,), round=score.round)
        yield from ((name, theirs) for name in score.opponents)


def _sum(score: Score) -> int:
    return (score.total or 0) if score.points is None else score.points


def _by_round(scores: dict[int, Score]) -> dict[int, int]:
    if 0 in scores:
        figures = dict(enumerate(scores[0].parts, 1))
    else:
        figures = {number: score.points for number, score in scores.items()}
    return {number: points for number, points in figures.items() if points is not None}
