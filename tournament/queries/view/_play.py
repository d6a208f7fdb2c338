"""The rounds and games of an `EventView`."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from engine.game import Basis, Ending, Game, Totals
from engine.layout import Layout
from engine.ledger import Ledger
from engine.seating import Seating, Table
from engine.standings.results import GameResult
from engine.tally import game_result
from tournament.queries.view._parts import StageView


@dataclass(frozen=True)
class Timer:
    """When time is up, for the room or for one table."""

    rung_at: datetime | None = None
    ends_at: datetime | None = None
    """None unless a clock is running."""
    paused_with: float | None = None
    """The seconds that were left when the clock was paused."""

    @property
    def bell_at(self) -> datetime | None:
        """When the bell rang or the clock runs out, whichever is first."""
        return min(filter(None, (self.rung_at, self.ends_at)), default=None)


@dataclass(frozen=True)
class GameView:
    id: int
    round: int
    table: int
    players: tuple[int, ...]
    label: str
    pinned: bool
    ledger: Ledger
    stage_layout: Layout
    """What most tables are; this one may be short."""
    added_seconds: int = 0
    """Given to this table beyond the room's time."""
    paused_after: int | None = None
    """The seconds that the round's clock had run when this table's was paused."""

    @property
    def game(self) -> Game:
        return self.ledger.game

    @property
    def layout(self) -> Layout:
        return self.ledger.start.layout

    @property
    def seats(self) -> dict[str, int]:
        return dict(zip(self.layout.seats, self.players, strict=True))

    @property
    def begun(self) -> bool:
        return bool(self.ledger.records)

    @cached_property
    def done(self) -> bool:
        """The room need not wait for this table."""
        return self.game.finished and not self.game.awaits_tie_break

    @property
    def has_no_score(self) -> bool:
        """Its card is still wanted, even if the desk has named a winner."""
        return self.game.basis is Basis.NOTHING

    @property
    def is_awaited(self) -> bool:
        """The desk has yet to get its result."""
        return self.has_no_score or not self.done

    @property
    def totals(self) -> Totals | None:
        """The score as a card would give it. None unless it comes from play."""
        if self.game.basis not in (Basis.HANDS, Basis.TOTALS):
            return None
        seats = zip(self.layout.seats, self.result.seats, strict=True)
        return Totals(self.game.score, {seat: each.loners for seat, each in seats if each.loners})

    @cached_property
    def winners(self) -> tuple[int, ...]:
        side = self.game.winner or ""
        return tuple(player for seat, player in self.seats.items() if seat in side)

    @cached_property
    def on_top(self) -> tuple[int, ...]:
        """Nobody until the game is done. Then its winners, or all who share a tie that stands."""
        seats = (self.game.winner or "".join(self.game.leaders)) if self.done else ""
        return tuple(player for seat, player in self.seats.items() if seat in seats)

    @cached_property
    def result(self) -> GameResult:
        return game_result(self.game, self.round, self.players, scale_to=self.stage_layout)

    def seat_of(self, player: int) -> str:
        return self.layout.seats[self.players.index(player)]

    def as_table(self) -> Table:
        return Table(self.table, self.players, self.layout, self.label)


@dataclass(frozen=True)
class RoundView:
    number: int
    stage: StageView
    ending: Ending
    games: Mapping[int, GameView]
    """By table number, in order."""
    out: tuple[int, ...]
    complete: bool
    """False while some tables wait on results."""
    dropped: bool
    started_at: datetime | None
    clock_at: datetime | None
    rung_at: datetime | None
    paused_at: datetime | None = None
    added_seconds: int = 0
    rung_by_head_table: bool = False

    @property
    def started(self) -> bool:
        return self.started_at is not None

    @property
    def counts(self) -> bool:
        return self.started and not self.dropped

    @cached_property
    def begun(self) -> bool:
        return any(game.begun for game in self.games.values())

    @property
    def open_games(self) -> list[GameView]:
        return [game for game in self.games.values() if not game.done]

    @cached_property
    def finished(self) -> bool:
        return self.started and self.complete and not self.open_games

    def is_settled(self, player: int | None = None) -> bool:
        """Whether the round, or this player's place in it, is past redrawing.

        Where results decide, a round opens by itself, so only the tables that have a score or
        that the organizer has started are settled.
        """
        if not self.started or not self.stage.movement.by_results:
            return self.started
        own = self.game_by_player.get(player or 0)
        return any(game.begun or game.pinned for game in ([own] if own else self.games.values()))

    def timer(self, game: GameView | None = None) -> Timer:
        """The room's, or that of one of its games."""
        if not (self.clock_at and self.ending.minutes):
            return Timer(self.rung_at)
        length = self.ending.minutes * 60 + self.added_seconds + (game.added_seconds if game else 0)
        if game and game.paused_after is not None:
            return Timer(self.rung_at, paused_with=length - game.paused_after)
        ends_at = self.clock_at + timedelta(seconds=length)
        if self.paused_at:
            return Timer(self.rung_at, paused_with=(ends_at - self.paused_at).total_seconds())
        return Timer(self.rung_at, ends_at)

    def bell_has_rung(self, now: datetime, game: GameView | None = None) -> bool:
        bell_at = self.timer(game).bell_at
        return bell_at is not None and bell_at <= now

    def is_paused(self, game: GameView | None = None) -> bool:
        return self.timer(game).paused_with is not None and not self.rung_at

    def seconds_left(self, now: datetime, game: GameView | None = None) -> float | None:
        """0 once time is up, and None if neither a clock nor the bell limits it."""
        timer = self.timer(game)
        if timer.bell_at is None:
            return timer.paused_with
        return max((timer.bell_at - now).total_seconds(), 0)

    @property
    def cut_short(self) -> list[GameView]:
        """The games that the bell or the clock has ended."""
        return [game for game in self.games.values() if game.ledger.ended_by_bell]

    @property
    def head_table(self) -> int:
        return next(iter(self.games)) if self.complete else 1

    @cached_property
    def game_by_player(self) -> dict[int, GameView]:
        return {player: game for game in self.games.values() for player in game.players}

    @cached_property
    def placed(self) -> frozenset[int]:
        """Those at a table, and those who sit out."""
        return frozenset((*self.game_by_player, *self.out))

    @cached_property
    def seating(self) -> Seating:
        tables = tuple(game.as_table() for game in self.games.values())
        return Seating(tables, self.out, self.complete)
