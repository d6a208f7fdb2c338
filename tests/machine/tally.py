"""Everyone's points and wins as docs/standings.md gives them, without the standings' code.

It takes the seats, the stored records and the cards as facts. It borrows one figure: what a point
at a short table is worth, which is an estimate and has tests of its own.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import floor

from engine.game import Totals
from engine.short_tables import factor
from tests.machine.scorekeeper import Sheet

_HALF = Fraction(1, 2)


class DoubtfulCardError(Exception):
    """The desk would be asked about someone's own card, so there is no one right answer."""


@dataclass
class Box:
    """One player's round."""

    kind: str
    points: Fraction = 0
    win: Fraction = 0
    left: Fraction | None = 0
    table_mean: Fraction = 0


@dataclass
class Line:
    points: Fraction
    wins: int
    figure: Fraction
    """What the event ranks by."""


def _mean(figures):
    return Fraction(sum(figures), len(figures) or 1)


class Tally:
    def __init__(self, view):
        self.view = view
        self.sheets = {
            (round_.number, table): Sheet(game, view.rules, round_.ending)
            for round_ in view.rounds
            for table, game in round_.games.items()
        }
        self.on_cards = 0
        """The last round for which a player's own card is the only word."""
        self._alone, self._blanks = {}, {}
        """Both by round and player."""

    def read_cards(self):
        view = self.view
        cards = dict(view.tallies)
        for team in view.stages[0].teams:
            typed = [cards[player] for player in team if player in cards]
            cards = dict.fromkeys(team if typed else (), *typed[:1]) | cards
        for card in cards.values():
            figures = [points for points in card.rounds if points is not None]
            if card.loners or card.total not in (None, sum(figures) if figures else None):
                raise DoubtfulCardError
        written = {p: dict(enumerate(card.rounds, 1)) for p, card in cards.items()}
        first_stage = view.rounds_of(view.stages[0])[: view.last_round]
        for round_ in first_stage if cards else ():
            said = {p: n for p in written if (n := written[p].get(round_.number)) is not None}
            for game in round_.games.values():
                self._read_table(game, said)
            unseated = self._unseated(round_)
            if any(cards[p].vouched for p in said.keys() - unseated - round_.game_by_player.keys()):
                raise DoubtfulCardError
            if len(unseated - cards.keys()) <= 1 and 0 in (said.get(p) for p in unseated):
                raise DoubtfulCardError  # the 0 may stand for a blank
            for player in unseated & said.keys():
                self._alone[round_.number, player] = self._earned(said[player])
                self.on_cards = round_.number
        if cards:
            self._read_blanks(first_stage, cards, written)

    def _earned(self, points):
        is_buck = self.view.stages[0].format.layout.is_buck
        return self.view.rules.buck_start - points if is_buck else points

    def _read_table(self, game, said):
        sheet = self.sheets[game.round, game.table]
        if sheet.finished and sheet.basis != "none":
            return
        score = {}
        for seat, player in game.seats.items():
            if player in said:
                self.on_cards = game.round
                if score.setdefault(game.layout.side_of(seat), said[player]) != said[player]:
                    raise DoubtfulCardError
        if len(score) == len(game.layout.sides):
            sheet.enter(Totals(score))
            return
        for seat, player in game.seats.items():
            if (side := game.layout.side_of(seat)) in score:
                points = self._earned(score[side]) * self._worth(game, sheet)
                self._alone[game.round, player] = points + min(sheet.own(seat), 0)

    def _read_blanks(self, rounds, cards, written):
        """Nobody sits out twice running, nor when those who are there fill the tables.

        Someone on the list with no card may be there or not.
        """
        filled = [
            n for card in written.values() for n, points in card.items() if points is not None
        ]
        last = max([0, *filled, *(round_.number for round_ in rounds if round_.begun)])
        last = min(last, len(rounds))  # a blank in a round that does not count says nothing
        reached = [r.number for r in rounds[:last] if self._most_reach(r, cards)]
        last = max(reached, default=last)
        blanks = {
            player: {
                n
                for n in range(1, (last if filled else last or len(rounds)) + 1)
                if written[player].get(n) is None
                and (n in written[player] or card.total is not None)
                and player in self._unseated(rounds[n - 1])
            }
            for player, card in cards.items()
        }
        for round_ in rounds:
            n, due = round_.number, self._unseated(round_)
            blank = {player for player in due & blanks.keys() if n in blanks[player]}
            gone = {player for player in blank if blanks[player] & {n - 1, n + 1}}
            seats = len(round_.stage.format.layout.seats)
            spare = len(due - gone) % seats or len((due - gone) & cards.keys()) % seats
            for player in blank:
                self._blanks[n, player] = "sat out" if spare and player not in gone else "absent"

    def _most_reach(self, round_, cards):
        due = (self._unseated(round_) | round_.game_by_player.keys()) & cards.keys()
        reach = [cards[p].last_round >= round_.number for p in due if cards[p].last_round]
        return _mean(reach) >= _HALF

    def _here(self, round_):
        players = round_.stage.qualifiers or self.view.players
        return {n for n in players if self.view.players[n].attends(round_.number)}

    def _unseated(self, round_):
        if round_.games and round_.complete:
            return set()
        return self._here(round_) - {*round_.game_by_player, *round_.out}

    def _worth(self, game, sheet):
        if game.layout == game.stage_layout or sheet.basis == "forfeit":
            return 1
        return factor(self.view.rules, game.layout, sheet.ending, game.stage_layout)

    def _is_over(self, stage):
        return self.view.ended or stage.number < self.view.stage.number

    def _share_finished(self, round_):
        n, stage = round_.number, round_.stage
        due = {p for p in self._here(round_) - set(round_.out) if (n, p) not in self._blanks}
        if not round_.games:
            return _mean([(n, player) in self._alone for player in due])
        finished = [
            self.sheets[n, table].finished or any((n, p) in self._alone for p in game.players)
            for table, game in round_.games.items()
        ]
        all_seated = round_.complete or stage.movement.sets_own_length
        tables = 0 if all_seated else len(due) // len(stage.format.layout.seats)
        return Fraction(sum(finished), max(tables, len(finished)))

    def rounds_that_count(self, stage):
        view, rounds = self.view, self.view.rounds_of(stage)
        held = [r for r in rounds if not r.dropped and (r.started or r.number <= self.on_cards)]
        if not self._is_over(stage):
            return held
        last = view.last_round if view.ended else None
        if last is None or (last > rounds[-1].number and stage.number < view.stage.number):
            shares = {
                r.number: self._share_finished(r)
                for r in held
                if r.number <= self.on_cards
                or any(self.sheets[r.number, t].entries for t in r.games)
            }
            best = max(shares.values(), default=1)
            enough = best / 2 if best < _HALF and stage.number == 1 else _HALF
            last = max((n for n in shares if shares[n] >= enough), default=0)
        return [round_ for round_ in held if round_.number <= last]

    def _is_in_play(self, round_):
        """A card for it may yet come."""
        view, stage = self.view, round_.stage
        later = [r for r in view.rounds_of(stage) if r.number > round_.number]
        moved_on = not stage.movement.by_results and any(r.started for r in later)
        handed_in = round_.number < self.on_cards or not round_.started
        return not (self._is_over(stage) or moved_on or handed_in)

    def _boxes(self, round_):
        n, in_play, boxes = round_.number, self._is_in_play(round_), {}
        only_opened = round_.started and in_play and not round_.is_settled()
        if not (round_.stage.movement.sets_own_length or only_opened):
            teams = [set(team) for team in round_.stage.teams]
            whole = set().union(*(team for team in teams if team <= set(round_.out)))
            for player in [*self._unseated(round_), *(whole if teams else round_.out)]:
                waits = "absent" if in_play else "no card"
                kind = "sat out" if player in round_.out else self._blanks.get((n, player), waits)
                boxes[player] = Box(kind, win=_HALF * (kind != "absent"))
        for game in round_.games.values():
            for seat, player in game.seats.items():
                boxes[player] = self._box(game, seat, in_play)
        for player in self._here(round_):
            if (n, player) in self._alone:
                boxes[player] = Box("played", self._alone[n, player], _HALF)
        return boxes

    def _box(self, game, seat, in_play):
        sheet, side = self.sheets[game.round, game.table], game.layout.side_of(seat)
        earned = {side: n * self._worth(game, sheet) for side, n in sheet.earned.items()}
        box = Box(
            sheet.basis, earned[side] + sheet.own(seat), 0, sheet.left, _mean(earned.values())
        )
        if sheet.basis == "none":
            box.kind = "in play" if in_play and not sheet.finished else "no card"
        elif sheet.basis in ("hands", "totals"):
            goes_on = not (sheet.finished or self._is_over(self.view.round(game.round).stage))
            box.kind = "in play" if goes_on else "played" if sheet.left == 0 else "part played"
        if box.kind not in ("in play", "not_played"):
            level = not sheet.finished or side in sheet.leaders
            box.win = int(side == sheet.winner) if sheet.winner else _HALF * level
        return box

    def lines(self, stage):
        """By player, on this stage's rounds alone."""
        rounds = self.rounds_that_count(stage)
        boxes = [self._boxes(round_) for round_ in rounds]
        seen = {player for round_ in rounds for player in round_.game_by_player}
        seen |= {player for each in boxes for player in each if each[player].kind == "played"}
        boxes = [
            {player: box for player, box in each.items() if player in seen or box.kind != "no card"}
            for each in boxes
        ]
        played = [[b.points for b in each.values() if b.kind == "played"] for each in boxes]
        usual = _mean([points for each in played for points in each])
        averages = [
            _mean(points) if points or self._is_in_play(round_) else usual
            for round_, points in zip(rounds, played, strict=True)
        ]
        return {
            player: self._line(
                stage, player, [b.get(player, Box("absent")) for b in boxes], averages
            )
            for player in stage.qualifiers or self.view.players
        }

    def _line(self, stage, player, boxes, averages):
        scoring, first = self.view.scoring, stage.number == 1
        own = [box.points for box in boxes if box.kind == "played"]
        rounds = []
        for box, average in zip(boxes, averages, strict=True):
            points = box.points + self._credit(box, average, _mean(own) if own else average)
            points = floor(points + _HALF) if scoring.whole_points else points
            rounds.append((points, box.win, box.kind in ("played", "part played", "forfeit")))
        if first and scoring.drop_worst:  # only ever with a ranking by points, here
            for worst in sorted(rounds)[:-1][: scoring.drop_worst]:
                rounds.remove(worst)
        team = next((team for team in stage.teams if player in team), [player])
        given = sum(each.points for each in self.view.adjustments if each.number in team and first)
        averaged = [points for points, _, counts in rounds if counts]
        figures = {
            "points": given + sum(points for points, _, _ in rounds),
            "wins": sum(win for _, win, _ in rounds),
            "average": Fraction(given + sum(averaged), len(averaged) or 1),
        }
        wins = sum(box.win == 1 for box in boxes)
        return Line(figures["points"], wins, figures[scoring.rank_by])

    def _credit(self, box, average, own_average):
        scoring = self.view.scoring
        if box.kind == "sat out":
            policies = {"round_average": average, "own_average": own_average, "nothing": 0}
            return policies.get(scoring.sit_out, scoring.sit_out_points)
        if box.kind == "part played":
            return max(average - box.table_mean, 0) if box.left is None else average * box.left
        return average if box.kind == "no card" else 0
