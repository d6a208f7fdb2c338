"""Reads a room's cards round by round, then holds each card's total against its rounds."""

from collections import defaultdict
from collections.abc import Mapping
from math import inf
from statistics import median

from engine.short_tables import usual_points
from engine.totals.own_cards._blanks import sort_blanks
from engine.totals.own_cards._games import Games
from engine.totals.own_cards._possible import most_points, objection
from engine.totals.own_cards._values import Card, Evening, Question, Reading, Round

# Bare totals so many times the size of the other cards are for more rounds than those are.
_A_LONGER_EVENING = 1.5


def read_cards(evening: Evening, cards: Mapping[int, Card]) -> Reading:
    """What counts, who is missing and what to ask. A table's own report outweighs any card."""
    return _Reader(evening, cards).read()


class _Reader:
    def __init__(self, evening: Evening, cards: Mapping[int, Card]) -> None:
        self._evening, self._cards, self._reading = evening, cards, Reading()
        self._games = Games(evening, cards)
        self._by_round = {player: card for player, card in cards.items() if card.last_round}
        self._bare = [c.total for c in cards.values() if c.total is not None and not c.last_round]
        self._known: dict[int, dict[int, int]] = defaultdict(dict)
        """By player and round, the points that count."""
        self._unknown: dict[int, list[int]] = defaultdict(list)
        self._sit_outs: dict[int, list[int]] = defaultdict(list)

    def read(self) -> Reading:
        evening, reading = self._evening, self._reading
        reading.played, reading.played_by_most = self._rounds_played()
        sort_blanks(evening, self._cards, reading.played_by_most, reading)
        for number, round_ in enumerate(evening.rounds, 1):
            self._read_tables(number, round_)
            self._read_the_rest(number, round_)
        for player, card in self._cards.items():
            if card.total is not None:
                self._read_total(player, card, card.total, reading.played_by_most)
        for player in sorted(self._unknown.keys() - reading.totals.keys()):
            if rounds := sum(number <= reading.played for number in self._unknown[player]):
                reading.missing[player] = rounds
        self._find_written_bonuses()
        # Fixed partners share a card, and so would each raise its questions.
        asked = {each.message: each for each in (*reading.questions, *self._games.questions)}
        reading.questions = sorted(asked.values(), key=lambda q: (q.players, q.round or 0))
        return reading

    def _rounds_played(self) -> tuple[int, int]:
        """By anyone, and by most of the room."""
        evening, every = self._evening, len(self._evening.rounds)
        written = max((card.last_round for card in self._by_round.values()), default=0)
        if evening.last_is_chosen and len(self._bare) > len(self._by_round):
            return every, every
        # The card of someone who left does not show how long the others went on.
        to_the_end = evening.rounds[-1].playing | evening.rounds[-1].out
        if not written or (self._bare and to_the_end.isdisjoint(self._by_round)):
            started = max(evening.played, evening.started if self._cards else 0)
            stopped = 0 < started < every and not self._totals_go_beyond(started)
            played = min(max(started, written), every) if stopped else every
            return played, played
        if self._totals_came_later(written):
            return every, every
        played = min(max(evening.played, written), every)
        return played, max(filter(self._most_cards_reach, range(1, played + 1)), default=played)

    def _most_cards_reach(self, number: int) -> bool:
        playing = self._evening.rounds[number - 1].playing
        reach = [card.last_round >= number for p, card in self._by_round.items() if p in playing]
        return any(reach) and 2 * sum(reach) >= len(reach)

    def _totals_came_later(self, written: int) -> bool:
        """Rounds typed at half-time must not cut short the bare totals typed at the end."""
        so_far = [card.added_up for card in self._by_round.values()]
        return (
            bool(self._bare)
            and len(self._evening.rounds) >= written * _A_LONGER_EVENING
            and median(self._bare) >= median(so_far) * _A_LONGER_EVENING
        )

    def _totals_go_beyond(self, started: int) -> bool:
        """A desk may start every round that is played, or the first few and then not bother."""
        evening, bare = self._evening, self._bare
        last = evening.rounds[started - 1]
        if not bare or len(bare) < len(last.reported) * len(evening.layout.seats):
            return False
        usual = usual_points(evening.rules, evening.layout, last.ending)
        if usual is None or (started == 1 and not last.reported):
            return started == 1
        halfway = (started + len(evening.rounds)) / 2
        return median(bare) / usual > min(halfway, started * _A_LONGER_EVENING)

    def _find_written_bonuses(self) -> None:
        """In some clubs whoever goes alone writes the bonus into the round.

        It shows beside a partner's card, unless that is missing or has a bonus too.
        """
        each = self._evening.rules.points.loner_bonus
        due = {p: c.loners * each for p, c in self._cards.items() if c.loners and c.last_round}
        shown = {
            player: sum(
                max((self._cards[player].written(number) or 0) - points, 0)
                for number, points in self._known[player].items()
            )
            for player in due
        }
        if each and 2 * sum(map(bool, shown.values())) > len(due):
            self._reading.bonus_counted = {p: due[p] - n for p, n in shown.items() if n < due[p]}

    def _ask(self, number: int | None, player: int, words: str, swing: int) -> None:
        if not self._cards[player].vouched:
            card = self._evening.card_of(player)
            start = f"In round {number}, {card}" if number else card[0].upper() + card[1:]
            self._reading.questions.append(Question(number, (player,), f"{start} {words}", swing))

    def _read_tables(self, number: int, round_: Round) -> None:
        for table in round_.tables:
            score = self._games.score(number, table)
            whole = len(score) == len(table.sides)
            if whole and table.number not in round_.reported:
                self._reading.scores[number, table.number] = score
            for side, players in zip(table.layout.sides, table.sides, strict=True):
                for player in players:
                    self._note(number, player, score.get(side), alone=not whole)

    def _note(self, number: int, player: int, points: int | None, *, alone: bool) -> None:
        if points is None:
            self._unknown[player].append(number)
            return
        self._known[player][number] = points
        if alone:
            self._reading.points.setdefault(number, {})[player] = points

    def _read_the_rest(self, number: int, round_: Round) -> None:
        evening, reading = self._evening, self._reading
        out = round_.out | reading.sat_out.get(number, set())
        for player in out:
            self._sit_outs[player].append(number)
        for player in round_.unseated - out - reading.away.get(number, set()):
            points = self._cards[player].written(number) if player in self._cards else None
            self._note(number, player, points, alone=True)
            score = {evening.layout.sides[0]: points or 0}
            if reason := objection(evening.rules, evening.layout, round_.ending, score):
                self._ask(number, player, f"says {points}. {reason}", points or 0)
        for player in self._cards.keys() - round_.playing:
            points = self._cards[player].written(number)
            if not points or (player in out and points == evening.sit_out_points):
                continue
            if self._cards[player].vouched:
                self._note(number, player, points, alone=True)
            else:
                where = "sat out" if player in out else "were not playing"
                words = f"says {points}, but they {where}. For now it is left out."
                self._ask(number, player, words, points)

    def _read_total(self, player: int, card: Card, total: int, rounds: int) -> None:
        evening, known = self._evening, self._known[player]
        unknown = [number for number in self._unknown[player] if number <= rounds]
        sit_outs = [number for number in self._sit_outs[player] if number <= rounds]
        for_sitting = evening.sit_out_points * len(sit_outs)
        bonus = (card.loners or 0) * evening.rules.points.loner_bonus
        counted = sum(known.values())
        # People may or may not add in what the desk would add for them.
        extras = {0, for_sitting, bonus, for_sitting + bonus}
        # A slip that looks like a bonus is the one kind that no partner's card shows.
        hidden = bonus and card.added_up > total and not self._is_asked_about(player)
        # A bare total that the earlier rounds use up says nothing of later ones.
        fills_a_gap = not card.last_round and any(n < max(known, default=inf) for n in unknown)
        if total - counted in extras and not hidden and not fills_a_gap:
            return
        if card.last_round and total - card.added_up in extras:
            self._ask_about_blanks(player, card)
        elif unknown or (card.vouched and not card.last_round):
            self._take_total(player, max(total - for_sitting, 0), counted, unknown)
        elif card.last_round:
            words = f"has a total of {total}, but its rounds add up to {card.added_up}."
            now = "" if bonus else f" For now {counted} counts."
            self._ask(None, player, words + now, abs(total - (card.added_up if bonus else counted)))
        else:
            words = f"has a total of {total}, but its partners’ scores add up to {counted}."
            self._ask(None, player, f"{words} For now {counted} counts.", abs(total - counted))

    def _is_asked_about(self, player: int) -> bool:
        return any(player in question.players for question in self._games.questions)

    def _ask_about_blanks(self, player: int, card: Card) -> None:
        for number, points in self._known[player].items():
            if points and number <= len(card.rounds) and card.written(number) is None:
                words = f"is blank, but their side scored {points}, which counts."
                self._ask(number, player, words, points)

    def _take_total(self, player: int, total: int, counted: int, unknown: list[int]) -> None:
        evening = self._evening
        self._reading.totals[player] = total
        endings = (evening.rounds[number - 1].ending for number in unknown)
        most = counted + sum(most_points(evening.rules, evening.layout, each) for each in endings)
        said = f"has a total of {self._cards[player].total}, but"
        if total < counted:
            words = f"{said} {counted} is known from its rounds already."
            self._ask(None, player, words, most - total)
        elif total > most:
            self._ask(None, player, f"{said} its rounds can give at most {most}.", total - counted)
