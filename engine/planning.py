"""What an organizer wants to know before the start: how many rounds, and how long."""

from dataclasses import dataclass
from math import ceil, gcd

from engine.movements import movement_named
from engine.seating import MAX_ROUNDS, Format
from engine.words import counted, listed

_USUAL_ROUNDS = 8
_SENSIBLE_ROUNDS = range(5, 13)
_MOST_LISTED = 20

# Rules of thumb for a sociable room.
_USUAL_HANDS = 8
_MINUTES_A_HAND = 2.5
_MINUTES_TO_MOVE = 4
_HANDS_TO_A_POINT = 1.3
"""A side scores about three points in four hands."""


@dataclass(frozen=True)
class EqualRounds:
    rounds: tuple[int, ...]
    """The numbers of rounds, up to 20, after which everybody has had the same."""
    sentence: str


@dataclass(frozen=True)
class Suggestion:
    rounds: int
    sentence: str


@dataclass(frozen=True)
class Duration:
    minutes: int
    sentence: str


def table_sizes(players: int, format: Format | None = None) -> tuple[int, ...]:
    """How many sit at each table that the room needs, the full tables first."""
    format = format or Format()
    seats = len(format.layout.seats)
    if players < seats:
        return ()
    layouts, _ = movement_named(format.movement).tables(players, format)
    return tuple(len(layout.seats) for layout in layouts)


def equal_rounds(players: int, format: Format | None = None) -> EqualRounds:
    """Which numbers of rounds give everyone as many sit-outs, or turns at a short table."""
    format = format or Format()
    movement = movement_named(format.movement)
    seats = len(format.layout.seats)
    if players < seats:
        return EqualRounds((), f"A table needs {seats} players.")
    if movement.sets_own_length:
        return EqualRounds((), "The bracket sets the number of rounds. Top seeds get any byes.")
    if movement.fixed_partners and format.divisions > 1:
        return EqualRounds((), "In a division with an odd number of teams, byes go round.")
    each_round, short = _turns(players, format)
    period = _period(players, format)
    rounds = tuple(range(period, _MOST_LISTED + 1, period))
    if not each_round:
        return EqualRounds(rounds, f"With {players} players, nobody sits out.")
    if short:
        fact, turns = f"{each_round} play at a short table", "turns there"
    else:
        fact, turns = f"{each_round} {'sits' if each_round == 1 else 'sit'} out", "sit-outs"
    opening = f"With {players} players, {fact} each round."
    if period == 1:
        return EqualRounds(rounds, opening)
    if rounds:
        when = listed(rounds[:4], "or")
        return EqualRounds(rounds, f"{opening} Everyone has equal {turns} after {when} rounds.")
    return EqualRounds(
        rounds,
        f"{opening} Nobody has to do so twice unless you play more than {players // each_round} "
        f"rounds. It would take {period} to give everyone equal {turns}.",
    )


def suggested_rounds(players: int, format: Format | None = None) -> Suggestion:
    """A number of rounds that fills an evening and, if one can, comes out even."""
    format = format or Format()
    movement = movement_named(format.movement)
    seats, side = len(format.layout.seats), len(format.layout.sides[0])
    usual = Suggestion(_USUAL_ROUNDS, f"{_USUAL_ROUNDS} rounds make a usual evening.")
    teams = players // side
    if players < seats:
        return usual
    if movement.sets_own_length:
        depth = (teams - 1).bit_length()
        steps = 2 * depth + 1 if format.double_elimination else depth
        return _suggest(steps * format.best_of, "At most {} will find the champions.")
    if "chart" in movement.options and format.chart:
        return _suggest(min(len(format.chart), MAX_ROUNDS), "Your chart has {}.")
    largest = ceil(teams / format.divisions)
    if movement.fixed_partners and (cycle := largest - 1 + largest % 2) <= _SENSIBLE_ROUNDS[-1]:
        within = " in its division" if format.divisions > 1 else ""
        return _suggest(cycle, f"In {{}} every team meets every other{within} once.")
    period = _period(players, format)
    even = [rounds for rounds in _SENSIBLE_ROUNDS if rounds % period == 0]
    if period > 1 and even:
        nearest = min(even, key=lambda rounds: abs(rounds - _USUAL_ROUNDS))
        turns = "turns at a short table" if _turns(players, format)[1] else "sit-outs"
        return _suggest(nearest, f"In {{}} everyone has equal {turns}.")
    if movement.name == "mixer" and side == 2 and players == seats * 2:
        return _suggest(players - 1, "In {} everyone partners everyone else once.")
    return usual


def duration(
    rounds: int, *, hands: int | None = None, target: int | None = None, minutes: int | None = None
) -> Duration:
    """About how long it takes if each round ends at the first of the limits given."""
    limits = [
        hands and hands * _MINUTES_A_HAND,
        target and target * _HANDS_TO_A_POINT * _MINUTES_A_HAND,
        minutes,
    ]
    each = min(filter(None, limits), default=_USUAL_HANDS * _MINUTES_A_HAND)
    exact = max(rounds, 0) * each + max(rounds - 1, 0) * _MINUTES_TO_MOVE
    total = ceil(exact / 5) * 5
    hours, rest = divmod(total, 60)
    parts = (counted(count, unit) for count, unit in ((hours, "hour"), (rest, "minute")) if count)
    spoken = " ".join(parts) or "no time"
    return Duration(total, f"Allow about {spoken} for {counted(rounds, 'round')}, plus breaks.")


def _suggest(rounds: int, sentence: str) -> Suggestion:
    return Suggestion(rounds, sentence.format(counted(rounds, "round")))


def _turns(players: int, format: Format) -> tuple[int, bool]:
    """How many miss a full table each round, and whether they play at a short one."""
    layouts, out = movement_named(format.movement).tables(players, format)
    short = sum(len(layout.seats) for layout in layouts if layout != format.layout)
    return short or out, bool(short)


def _period(players: int, format: Format) -> int:
    return players // gcd(players, _turns(players, format)[0])
