"""Whose cards are still wanted, what to ask about those that are in, and what a prize hangs on."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from engine.standings import rows_of
from engine.standings.results import Points
from engine.totals.own_cards import Question, most_points
from tournament.queries.own_cards import Holder, card_holders, card_reading, card_rounds
from tournament.queries.view import EventView, per_revision
from tournament.reports.standings import results

_PODIUM = 3


@dataclass(frozen=True)
class Wanted:
    holder: Holder
    worked_out: bool
    """Its points are known from other cards, so only its loners are not."""
    decides_a_prize: bool
    part_way: bool = False
    """It was typed while play was still going on."""


@dataclass(frozen=True)
class Asked:
    question: Question
    holders: tuple[Holder, ...]
    decides_a_prize: bool


@dataclass(frozen=True)
class CardChecks:
    """In each list, what could change a prize comes first."""

    cards: int
    typed: int
    wanted: tuple[Wanted, ...]
    asked: tuple[Asked, ...]
    last_round: int | None
    """The last one on the cards. None if bare totals, which do not tell, may be for more."""
    hidden_sit_outs: bool
    """The room left people over, who are owed points, and bare totals do not say who."""

    @property
    def to_chase(self) -> int:
        doubts: tuple[Wanted | Asked, ...] = (*self.wanted, *self.asked)
        return sum(each.decides_a_prize for each in doubts)


def prize_places(view: EventView) -> int:
    """Where no place wins a prize, those on the podium still matter."""
    return len(view.prizes.places) or _PODIUM


@per_revision
def card_checks(view: EventView) -> CardChecks:
    reading, holders = card_reading(view), card_holders(view)
    holder_of = {player: holder for holder in holders.values() for player in holder.players}
    behind = _typed_part_way(view)
    in_doubt = _prizes_in_doubt(view, behind)
    for_loners = "loners" in view.prizes.side_prizes or "loners" in view.scoring.tie_breaks
    rounds, has_bonus = card_rounds(view), view.rules.points.loner_bonus > 0
    present = {n for n, p in view.players.items() if any(p.attends(r.number) for r in rounds)}
    playing = [holder for holder in holders.values() if not present.isdisjoint(holder.players)]
    whole = view.tallies.keys() - behind.keys()
    typed = {h.number for h in playing if not whole.isdisjoint(h.players)}
    open_ = reading.missing.keys() | {p for p in behind if _is_away(view, p)}
    wanted = []
    for holder in playing:
        unknown = not open_.isdisjoint(holder.players)
        untyped = holder.number not in typed
        if unknown or untyped:
            decides = (unknown or has_bonus) and not in_doubt.isdisjoint(holder.players)
            early = not behind.keys().isdisjoint(holder.players)
            wanted.append(Wanted(holder, not unknown, decides or (untyped and for_loners), early))
    asked = [
        Asked(
            question,
            tuple(dict.fromkeys(holder_of[p] for p in question.players if p in holder_of)),
            not in_doubt.isdisjoint((*question.players, *question.partners)),
        )
        for question in reading.questions
    ]
    return CardChecks(
        len(playing),
        len(typed),
        tuple(sorted(wanted, key=lambda each: not each.decides_a_prize)),
        tuple(sorted(asked, key=lambda each: not each.decides_a_prize)),
        reading.played if _cards_show_the_last_round(view) else None,
        _hides_sit_outs(view),
    )


def _cards_show_the_last_round(view: EventView) -> bool:
    reach = [card.last_round for card in view.tallies.values()]
    return len(card_rounds(view)) in reach or (any(reach) and 2 * reach.count(0) <= len(reach))


def _typed_part_way(view: EventView) -> dict[int, int]:
    """By player, the rounds left off a card that was typed before any went as far as now."""
    rounds, behind = card_rounds(view)[: card_reading(view).played], {}
    for number, card in view.tallies.items():
        if not card.rounds or len(card.rounds) >= len(rounds):
            break
        rest = rounds[len(card.rounds) :]
        attends = view.players[number].attends
        if left := sum(attends(r.number) and number not in r.out for r in rest):
            behind[number] = left
    return behind


def _is_away(view: EventView, player: int) -> bool:
    """Where the room seats itself, a card that stops short reads as a leaver's."""
    reading = card_reading(view)
    return any(player in each.get(reading.played, ()) for each in (reading.away, reading.sat_out))


def _hides_sit_outs(view: EventView) -> bool:
    reading, seats = card_reading(view), len(view.stages[0].format.layout.seats)
    if view.scoring.sit_out in ("fixed", "nothing") or not reading.totals:
        return False
    for round_ in card_rounds(view)[: reading.played]:
        number = round_.number
        here = sum(player.attends(number) for player in view.players.values())
        not_playing = len(reading.away.get(number, ())) + len(reading.sat_out.get(number, ()))
        if not round_.games and (here - not_playing) % seats:
            return True
    return False


def _prizes_in_doubt(view: EventView, behind: Mapping[int, int]) -> set[int]:
    """The players whose open figures reach past a rival's, in or at the edge of the prizes."""
    rows, (points, games) = rows_of(results(view).stages[0]), _doubts(view, behind)
    by_wins = view.scoring.rank_by == "wins"
    swing = games if by_wins else points
    figure = {row.player: row.figure for row in rows}
    places = prize_places(view) * max(map(len, view.stage.teams), default=1)
    found = _contenders(figure, swing, places)
    prizes = view.prizes
    # A prize that its winner cannot take passes down, at most past all the other winners.
    limited = prizes.side_prizes_for != "anyone" or prizes.one_side_prize
    deep = 1 + places + len(prizes.side_prizes) + len(prizes.group_prizes) if limited else 1
    for prize in prizes.group_prizes:
        members = figure.keys() & set(view.cash_book.groups.get(prize.group, ()))
        sign = -1 if prize.lowest else 1
        found |= _contenders({player: sign * figure[player] for player in members}, swing, deep)
    if "booby" in view.prizes.side_prizes:
        found |= _contenders({row.player: -row.points for row in rows}, points, deep)
    if "best_round" in view.prizes.side_prizes:
        found |= _contenders({row.player: row.best_round for row in rows}, points, deep)
    return found


def _doubts(view: EventView, behind: Mapping[int, int]) -> tuple[Counter[int], Counter[int]]:
    """By player, how many points and how many games could still go either way."""
    reading, layout = card_reading(view), view.stages[0].format.layout
    # Half of the most possible is still far beyond any real round.
    a_round = most_points(view.rules, layout, card_rounds(view)[0].ending) // 2
    games = Counter({p: n for p, n in behind.items() if _is_away(view, p)} | reading.missing)
    points = Counter({player: rounds * a_round for player, rounds in games.items()})
    # Partners' cards do not show a missing one's loners. One a round is plenty.
    bonus = view.rules.points.loner_bonus * reading.played
    points.update(dict.fromkeys(view.players.keys() - view.tallies.keys(), bonus))
    for question in reading.questions:
        for player in {*question.players, *question.partners}:
            points[player] += question.swing
            games[player] += 1
    return points, games


def _contenders(figure: dict[int, Points], swing: Counter[int], places: int) -> set[int]:
    lows = sorted((figure[player] - swing[player] for player in figure), reverse=True)
    cut = min(lows[:places], default=0)
    close = [player for player in figure if figure[player] + swing[player] >= cut]

    def overlaps(one: int, other: int) -> bool:
        reach = swing[one] + swing[other]
        return one != other and -reach <= figure[one] - figure[other] <= reach

    return {p for p in close if swing[p] and any(overlaps(p, other) for other in close)}
