"""Builds up the games of a sheet that says who played whom, row by row."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median

from engine.game import MAX_HANDS, Totals
from engine.layout import FOUR, fits_beside
from engine.rules import Rules
from engine.scoring import score_hand
from engine.seating import Seating, Table
from tournament import limits
from tournament.exchange.results._hands import HAND_FIELDS, TOTALS_FIELDS, hand_in, outcome_in
from tournament.exchange.results._players import Players
from tournament.exchange.results._sheet import Outcome, ResultsSheet, SheetGame, SheetHand
from tournament.exchange.tables.grid import quoted
from tournament.exchange.tables.seat_rows import Fields
from tournament.names import name_key

_FEWEST_TO_COMPARE = 4
_TIMES_THE_USUAL = 3


@dataclass
class _OpenGame:
    table: Table
    first: Fields
    seats: dict[str, str]
    """The seat of each player's `name_key`."""
    hands: list[tuple[int, bool, SheetHand]] = field(default_factory=list)
    """Each with its number and whether it counts, so that a redeal sorts before its hand."""
    numbered: dict[int, int] = field(default_factory=dict)
    """The row of each hand that counts."""
    outcome: Outcome | None = None


class GamesReader:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._players = Players()
        self._placed: dict[tuple[int, int], int] = {}
        self._out: dict[int, list[int]] = {}
        self._said: set[str] = set()
        self._games: dict[tuple[int, int], _OpenGame] = {}
        self.notes: list[str] = []

    def take(self, number: int, table: int | None, fields: Fields) -> None:
        if table is None:
            self._sit_out(number, fields)
            return
        game = self._games.get((number, table))
        if game is None:
            game = self._games[number, table] = self._open(number, table, fields)
        elif any(fields.seats) and fields.seats != game.first.seats:
            self._check_same_players(game, fields)
        outcome = outcome_in(fields, self._rules, game.table.layout, game.seats)
        is_a_hand = not outcome and fields.values.keys() & HAND_FIELDS
        if (game.outcome and (outcome or is_a_hand)) or (game.hands and outcome):
            line = fields.grid.line(game.first.row)
            cause = f"This round and table already has a score, from {line}. Remove one."
            raise fields.refusal("game_twice", cause)
        if outcome:
            game.outcome = outcome
        elif is_a_hand:
            self._add_hand(game, fields)
            self._note_points(fields, "beside hands are not used. The rules give the score")

    def _sit_out(self, number: int, fields: Fields) -> None:
        if "result" in fields.values:
            raise fields.refusal("bad_sit_out", "A row for sitting out cannot hold a hand.")
        players = [self._place(number, cell, fields) for cell in fields.seats if cell]
        self._out.setdefault(number, []).extend(players)
        self._note_points(fields, "for sitting out are not used. Set what a sit-out scores")

    def _note_points(self, fields: Fields, remark: str) -> None:
        if remark not in self._said and fields.values.keys() & TOTALS_FIELDS:
            self._said.add(remark)
            self.notes.append(f"{fields.grid.where(fields.row)}: The points {remark}.")

    def _open(self, number: int, table: int, fields: Fields) -> _OpenGame:
        layout = fields.layout() or FOUR
        cells = fields.seated(layout)
        players = tuple(self._place(number, cell, fields) for cell in cells)
        seats = dict(zip(map(name_key, cells), layout.seats, strict=True))
        return _OpenGame(Table(table, players, layout), fields, seats)

    def _place(self, number: int, cell: str, fields: Fields) -> int:
        player = self._players.number(cell, fields.refusal)
        if (number, player) in self._placed:
            earlier = self._placed[number, player]
            line = fields.grid.line(earlier)
            where = "twice in this row" if earlier == fields.row else f"in {line} as well"
            raise fields.refusal(
                "seated_twice",
                f"In round {number}, {quoted(cell)} is {where}. "
                "If they are two people, give them different names.",
            )
        self._placed[number, player] = fields.row
        return player

    def _check_same_players(self, game: _OpenGame, fields: Fields) -> None:
        for cell, earlier in zip(fields.seats, game.first.seats, strict=True):
            if name_key(cell) != name_key(earlier):
                raise fields.refusal(
                    "players_differ",
                    f"It has {quoted(cell) if cell else 'nobody'} where "
                    f"{fields.grid.line(game.first.row)}, for "
                    f"the same round and table, has {quoted(earlier) if earlier else 'nobody'}. "
                    "Make them agree.",
                )

    def _add_hand(self, game: _OpenGame, fields: Fields) -> None:
        layout = game.table.layout
        hand = hand_in(fields, layout, game.seats)
        # Nothing that a sheet says about a hand depends on who dealt it.
        counts = score_hand(self._rules, layout, layout.seats[0], hand).counts
        number = next(reversed(game.numbered), 0) + 1
        if "hand" in fields.values:
            number = fields.whole("hand", 1, MAX_HANDS)
        if counts and number in game.numbered:
            raise fields.refusal(
                "hand_twice",
                f"Hand {number} of this round and table is in row {game.numbered[number]} as well. "
                "Remove or renumber one.",
            )
        if len(game.hands) >= limits.RECORDS_PER_GAME or (counts and number > MAX_HANDS):
            raise fields.refusal("too_many_hands", f"A round has at most {MAX_HANDS} hands.")
        if counts:
            game.numbered[number] = fields.row
        game.hands.append((number, counts, SheetHand(fields.row, hand)))

    def sheet(self) -> ResultsSheet:
        numbers = sorted({number for number, _ in self._placed})
        tables: dict[int, list[Table]] = {number: [] for number in numbers}
        games = []
        for (number, _), game in sorted(self._games.items()):
            tables[number].append(game.table)
            hands = tuple(hand for _, _, hand in sorted(game.hands, key=lambda entry: entry[:2]))
            position = numbers.index(number) + 1
            games.append(SheetGame(position, game.table, game.first.row, hands, game.outcome))
        rounds = [Seating(tuple(tables[each]), tuple(self._out.get(each, ()))) for each in numbers]
        notes = (*self.notes, *self._oddities(numbers))
        sheet = ResultsSheet(tuple(self._players.names), tuple(rounds), tuple(games), notes)
        for game in self._games.values():
            if not fits_beside(game.table.layout, sheet.layout):
                raise game.first.refusal(
                    "mixed_games",
                    f"This table is {game.table.layout.label.lower()}, and others are "
                    f"{sheet.layout.label.lower()}. Give each game a sheet of its own.",
                )
        return sheet

    def _oddities(self, numbers: Sequence[int]) -> Iterator[str]:
        """What may be a slip in the sheet, and may be just what happened."""
        if numbers and numbers[-1] != len(numbers):
            yield f"Rounds {', '.join(map(str, numbers))} were renumbered from 1."
        counts = Counter(len(game.numbered) for game in self._games.values() if game.hands)
        usual, times = counts.most_common(1)[0] if counts else (0, 0)
        totals = {}
        for (number, table), game in self._games.items():
            where = f"{game.first.grid.where(game.first.row)}: round {number}, table {table}"
            if isinstance(game.outcome, Totals):
                totals[where] = sum(game.outcome.score.values())
            elif not (game.hands or game.outcome):
                yield f"{where} has no score."
            elif game.hands and len(game.numbered) != usual and times * 2 > counts.total():
                yield f"{where} has {len(game.numbered)} hands, where most have {usual}."
        yield from _outsized(totals)
        yield from self._players.doubts(self._placed)


def _outsized(totals: dict[str, int]) -> Iterator[str]:
    """Totals far above the other tables', as when a digit was typed twice. Keys say where."""
    if len(totals) < _FEWEST_TO_COMPARE:
        return
    usual = median(totals.values())
    for where, points in totals.items():
        if points > _TIMES_THE_USUAL * usual > 0:
            yield f"{where} has {points} points in all, where {round(usual)} is usual."
