"""The order in which the mixer tries things, from the least upheaval to the most."""

from collections import Counter
from collections.abc import Collection, Iterator

from engine.layout import SIX
from engine.movements._seeded_random import SeededRandom
from engine.movements.mixer import (
    _assign_players,
    _placing,
    _search,
    _table_balance,
    _templates,
    _turns,
    _verdict,
)
from engine.movements.mixer._board import Board
from engine.movements.mixer._room import Room, Rounds
from engine.seating import UNDRAWN, Draw, Wishes

_RETRIES = 4
_SMALL_ROOM = 24
_MOST_SEATS_TO_RETRY = 300


def draw_room(room: Room) -> Draw:
    rounds = _redraw(room) if room.to_draw else room.kept
    warnings = _verdict.warnings(room, rounds) if room.to_draw else ()
    return Draw(tuple(rounds[number] for number in room.present), warnings)


def _redraw(room: Room) -> Rounds:
    told = room.request.printed
    printed = {n: told[n] for n in room.to_draw if n in told and told[n].tables}
    if not printed:
        return _afresh(room)
    intact = {number: seating for number, seating in printed.items() if room.fits(number, seating)}
    rounds = _fairest(room, _repairs(room, printed, intact))
    if room.kept or not room.steady:
        return rounds
    # Before play begins, a whole new chart may be fairer than any repair.
    found = _verdict.faults(room, rounds)
    if intact and not any(found):
        return rounds
    new = _afresh(room)
    if intact:
        return new if _verdict.faults(room, new) < found else rounds
    better = (_verdict.faults(room, new), _verdict.mixing(new)) < (found, _verdict.mixing(rounds))
    return new if better else rounds


def _repairs(room: Room, printed: Rounds, intact: Rounds) -> Iterator[Rounds]:
    if intact:
        rest = [number for number in room.to_draw if number not in intact]
        yield _attempt(room, intact, printed, rest, printed, -1)
    yield from _attempts(room, printed, printed)


def _afresh(room: Room) -> Rounds:
    if room.kept:
        return _carry_on(room)
    rng = SeededRandom(room.request.seed, "mixer")
    usual = _with_usual_attendance(room)
    hints = _assign_players.assign(usual, _templates.template(usual, rng), rng)
    if room.steady and _templates.is_catalogued(room):
        plain = room.request.wishes == Wishes()
        if plain or not _verdict.faults(room, hints).missed_wishes:
            return _table_balance.share_out(room, hints, room.to_draw, rng)
    return _fairest(room, _attempts(room, hints, {}))


def _carry_on(room: Room) -> Rounds:
    """A chart is built as a whole, so if play has followed one so far, it is the best way on."""
    starters = room.present[min(room.kept)]
    if len(starters) >= room.full_size:
        whole = _afresh(room.attended_by(starters))
        if all(whole[number] == seating for number, seating in room.kept.items()):
            return whole if room.steady else _fairest(room, _attempts(room, whole, {}))
    return _fairest(room, _attempts(room, {}, {}))


def _with_usual_attendance(room: Room) -> Room:
    """The room as if the people of most rounds were there in all of them."""
    if room.steady:
        return room
    counts = Counter(map(tuple, room.present.values()))
    return room.attended_by(max(counts, key=lambda people: counts[people] * len(people)))


def _attempts(room: Room, hints: Rounds, printed: Rounds) -> Iterator[Rounds]:
    """A small room has few ways to avoid a repeat partner, and who sits out when can decide it."""
    yield _attempt(room, {}, hints, room.to_draw, printed, 0)
    heads = [len(room.present[number]) for number in room.to_draw]
    small = max(heads) <= _SMALL_ROOM and sum(heads) <= _MOST_SEATS_TO_RETRY
    if small and room.request.format.layout != SIX:  # Its repeats are seldom avoidable.
        for attempt in range(1, _RETRIES + 1):
            yield _attempt(room, {}, printed if attempt % 2 else {}, room.to_draw, printed, attempt)


def _fairest(room: Room, candidates: Iterator[Rounds]) -> Rounds:
    """The first with the fewest faults. The later ones are not made if they cannot be better."""
    best = next(candidates)
    fewest, unavoidable = _verdict.faults(room, best), _verdict.unavoidable(room)
    while fewest > unavoidable and (rounds := next(candidates, None)):
        if (found := _verdict.faults(room, rounds)) < fewest:
            best, fewest = rounds, found
    return best


def _attempt(
    room: Room, intact: Rounds, hints: Rounds, free: Collection[int], printed: Rounds, attempt: int
) -> Rounds:
    rng = SeededRandom(room.request.seed, "mixer", attempt)
    rounds = room.kept | intact
    if not free:
        return rounds
    turns = _choose_turns(room, rounds, hints, rng)
    for number in free:
        hint = hints.get(number) or printed.get(number, UNDRAWN)
        rounds[number] = _placing.place(room, number, turns[number], hint, rng)
    board = Board(room, rounds, free, printed)
    _search.improve(board, rng)
    unprinted = [number for number in free if number not in printed]
    return _table_balance.share_out(room, board.seatings(), unprinted, rng)


def _choose_turns(
    room: Room, settled: Rounds, hints: Rounds, rng: SeededRandom
) -> dict[int, _turns.Turns]:
    """Hinted turns stand if they come out even in the end, though they may not be on the way."""
    queued = _turns.allot(room, settled, hints, rng)
    wishes = room.request.wishes
    if wishes.partners_first or room.second_colour is not None:
        return queued
    two_short_tables = any(len(groups) > 1 for groups in queued.values())
    if room.everyone_plays and (wishes.fixed_tables or two_short_tables):
        return queued
    fitting = {number: hint for number, hint in hints.items() if room.fits(number, hint)}
    if fitting.keys() <= settled.keys():
        return queued
    return min(
        _turns.allot(room, fitting | settled, hints, rng),
        queued,
        key=lambda turns: (_turns.unevenness(room, turns), _turns.back_to_back(room, turns)),
    )
