"""Wishes that cannot all hold, and wishes that a draw has missed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

from engine.errors import ImpossibleError
from engine.layout import FOUR
from engine.movements._movement import Movement
from engine.movements._table_shapes import shapes
from engine.movements._teams import teams_of
from engine.movements._words import in_rounds, people
from engine.seating import DrawRequest, Seating, Wishes
from engine.words import counted


def check_wishes(request: DrawRequest, movement: Movement) -> None:
    """Refuse the first conflict. One that comes only of people leaving is warned of instead."""
    if request.wishes == Wishes():
        return
    for conflict in _conflicts(request, movement):
        raise ImpossibleError("wishes_conflict", conflict)


def unmet_wishes(request: DrawRequest, rounds: Sequence[Seating]) -> list[str]:
    """A sentence for each wish that is missed at a table where play has not begun."""
    if request.wishes == Wishes():
        return []
    missed: dict[str, list[int]] = defaultdict(list)
    for number, seating in enumerate(rounds, 1):
        for clause in _missed(request, number, seating):
            missed[clause].append(number)
    return [f"{clause} {in_rounds(numbers)}." for clause, numbers in missed.items()]


def _missed(request: DrawRequest, number: int, seating: Seating) -> Iterator[str]:
    wishes = request.wishes
    begun = set(request.kept[number].seated) if number in request.kept else set()
    side_of: dict[int, tuple[int, ...]] = {}
    for table in seating.tables:
        if table.players[0] in begun:
            continue
        side_of.update((player, side) for side in table.sides for player in side)
        for player in table.players:
            if (wanted := wishes.fixed_tables.get(player, table.number)) != table.number:
                yield f"{request.name(player)} cannot stay at table {wanted}"
    for a, b in wishes.never_partners:
        if b in side_of.get(a, ()):
            yield f"{people(request, (a, b))} asked never to be partners, but are"
    for a, b in wishes.partners_first if number == 1 else ():
        if (a in side_of or b in side_of) and b not in side_of.get(a, ()):
            yield f"{people(request, (a, b))} cannot be partners"


def _conflicts(request: DrawRequest, movement: Movement) -> Iterator[str]:
    wishes = request.wishes
    for a, b in (*wishes.partners_first, *wishes.never_partners):
        if a == b:
            yield f"A wish about partners names {request.name(a)} twice. Choose two people."
    to_draw = {
        present
        for number, present in enumerate(request.attendance, 1)
        if movement.by_results or number not in request.kept
    }
    for present in sorted(to_draw):
        yield from _crowded_tables(request, present)
    if request.kept or request.mending:
        return
    if not movement.sets_own_length:
        # A play-off is held in a room that was set for more, so any table may be used.
        yield from _missing_tables(request)
    yield from _first_partners(request)
    yield from _nobody_left(request)
    if movement.fixed_partners:
        yield from _fixed_teams(request)


def _crowded_tables(request: DrawRequest, present: tuple[int, ...]) -> Iterator[str]:
    fixed, layout = request.wishes.fixed_tables, request.format.layout
    for table, players in _by_table({p: fixed[p] for p in present if p in fixed}).items():
        who = people(request, players)
        if table < 1:
            yield f"{who} cannot stay at table {table}: tables are numbered from 1."
        if len(players) > len(layout.seats):
            yield (
                f"{who} are all to stay at table {table}, which has {len(layout.seats)} seats. "
                "Give some of them another table."
            )
        if layout == FOUR and len(players) == 4 and not _can_split(players, request.wishes):
            yield (
                f"{who} are all to stay at table {table}, but too many of them are never to be "
                "partners. Drop one of those wishes."
            )


def _by_table(table_of: Mapping[int, int]) -> dict[int, list[int]]:
    players = defaultdict(list)
    for player, table in table_of.items():
        players[table].append(player)
    return players


def _can_split(four: list[int], wishes: Wishes) -> bool:
    return any(wishes.never.isdisjoint([(a, b), (c, d)]) for a, b, c, d in permutations(four))


def _missing_tables(request: DrawRequest) -> Iterator[str]:
    fullest = max(request.attendance, key=len)
    tables = len(shapes(len(fullest), request.format)[0])
    charted = {table.number for seating in request.format.chart for table in seating.tables}
    for player in fullest:
        table = request.wishes.fixed_tables.get(player, 1)
        if table > tables and table not in charted:
            yield (
                f"{request.name(player)} is to stay at table {table}, but {len(fullest)} players "
                f"fill only {counted(tables, 'table')}. Choose a lower table."
            )


def _first_partners(request: DrawRequest) -> Iterator[str]:
    wishes, layout = request.wishes, request.format.layout
    present = set(request.attendance[0])
    mate: dict[int, int] = {}
    at_table = {p: table for p, table in wishes.fixed_tables.items() if p in present}
    for a, b in filter(present.issuperset, wishes.partners_first):
        couple = f"{people(request, (a, b))} are to be partners first"
        if len(layout.sides[0]) == 1:
            yield f"{couple}, but this game has no partners. Drop that wish."
        if (a, b) in wishes.never:
            yield f"{couple}, and also never to be partners. Drop one of the two wishes."
        for one, other in ((a, b), (b, a)):
            if mate.setdefault(one, other) != other:
                both = people(request, (mate[one], other))
                yield f"{request.name(one)} is to start with both {both}. Choose one."
            if one in at_table and at_table.setdefault(other, at_table[one]) != at_table[one]:
                yield (
                    f"{couple}, but are to stay at different tables "
                    f"({at_table[a]} and {at_table[b]}). Drop one of those wishes."
                )
    for table, players in _by_table(at_table).items():
        if len(players) > len(layout.seats):
            yield (
                f"With the partners that they are to start with, {people(request, players)} "
                f"would all be at table {table} in round 1. Drop one of those wishes."
            )


def _nobody_left(request: DrawRequest) -> Iterator[str]:
    everyone = request.everyone
    refused = defaultdict(set)
    for a, b in filter(everyone.issuperset, request.wishes.never_partners):
        refused[a].add(b)
        refused[b].add(a)
    for player, others in refused.items():
        if len(everyone) - len(others) < len(request.format.layout.sides[0]):
            yield (
                f"{request.name(player)} is never to partner {people(request, sorted(others))}, "
                "which leaves too few to play with. Drop one of those wishes."
            )


def _fixed_teams(request: DrawRequest) -> Iterator[str]:
    fixed = request.wishes.fixed_tables
    teams = teams_of(request)
    holder: dict[int, int] = {}
    for team in teams:
        staying = [player for player in team if player in fixed]
        if len({fixed[player] for player in staying}) > 1:
            yield (
                f"{people(request, staying)} are a team, but are to stay at different tables. "
                "Give them the same table."
            )
        for player in staying[:1] if len(teams) > 2 else ():
            if (other := holder.setdefault(fixed[player], player)) != player:
                yield (
                    f"{people(request, (other, player))} are both to stay at table "
                    f"{fixed[player]}, so their teams could play nobody else. "
                    "Give one of them another table."
                )
