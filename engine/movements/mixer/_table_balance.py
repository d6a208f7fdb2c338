"""Shares out the first deal and the table numbers, which changes nobody's company."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace

from engine.movements._seeded_random import SeededRandom
from engine.movements._table_changes import keep_moving
from engine.movements.mixer._room import Room, Rounds
from engine.seating import Table

_SWEEPS = 3
_TRADES = 12
"""How many other tables one table's players may look at in a sweep."""


def share_out(room: Room, rounds: Rounds, free: Collection[int], rng: SeededRandom) -> Rounds:
    """Only the `free` rounds change; the others count as they are."""
    tables = {number: list(seating.tables) for number, seating in rounds.items()}
    _share_tables(room, tables, free, rng)
    _share_deals(tables, free)
    shared = {number: replace(rounds[number], tables=tuple(tables[number])) for number in rounds}
    return keep_moving(shared, free, room.request.wishes.fixed_tables)


def _share_tables(
    room: Room, rounds: dict[int, list[Table]], free: Collection[int], rng: SeededRandom
) -> None:
    fixed = room.request.wishes.fixed_tables
    visits: dict[int, Counter[int]] = defaultdict(Counter)
    loose: list[tuple[list[Table], list[int]]] = []
    for number, tables in rounds.items():
        if number in free:
            places = [at for at, t in enumerate(tables) if not any(p in fixed for p in t.players)]
            # Short tables come last, where they are easy to find.
            order = sorted(rng.shuffled(tables[at] for at in places), key=lambda t: -len(t.players))
            for at, table in zip(places, order, strict=True):
                tables[at] = Table(tables[at].number, table.players, table.layout)
            loose.append(
                (tables, [at for at in places if len(tables[at].players) == room.full_size])
            )
        for table in tables:
            visits[table.number].update(table.players)
    for tables, places in loose * _SWEEPS:
        for at in places:
            if any(visits[tables[at].number][player] > 1 for player in tables[at].players):
                first = rng.below(len(places))
                _trade(visits, tables, at, (places[first:] + places[:first])[:_TRADES])


def _trade(
    visits: dict[int, Counter[int]], tables: list[Table], at: int, others: list[int]
) -> None:
    """Two tables change places if their players have then been at them less often."""

    def gain(table: Table, to: Table) -> int:
        here, there = visits[table.number], visits[to.number]
        return sum([(here[p] - 1) ** 2 - there.get(p, 0) ** 2 for p in table.players])

    ours = tables[at]
    gains = [(gain(ours, tables[o]) + gain(tables[o], ours), o) for o in others if o != at]
    most, other = max(gains, default=(-1, at))
    if most >= 0:
        for place, players in (at, tables[other].players), (other, ours.players):
            number = tables[place].number
            visits[number].subtract(tables[place].players)
            visits[number].update(players)
            tables[place] = Table(number, players, ours.layout)


def _share_deals(rounds: dict[int, list[Table]], free: Collection[int]) -> None:
    """Turn each table so that first deals are as even as they can be."""
    deals = Counter(t.players[0] for n, tables in rounds.items() if n not in free for t in tables)
    games = [table.players for number in free for table in rounds[number]]
    dealt: dict[int, list[int]] = defaultdict(list)
    for game, players in enumerate(games):
        dealer = min(players, key=deals.__getitem__)
        deals[dealer] += 1
        dealt[dealer].append(game)
    while _pass_deals_down(games, dealt, deals):
        pass
    dealers = {game: dealer for dealer, own in dealt.items() for game in own}
    turned = (p[p.index(dealers[g]) :] + p[: p.index(dealers[g])] for g, p in enumerate(games))
    for number in free:
        rounds[number] = [Table(t.number, next(turned), t.layout) for t in rounds[number]]


def _pass_deals_down(
    games: list[tuple[int, ...]], dealt: dict[int, list[int]], deals: Counter[int]
) -> bool:
    """Hand a deal along a chain of tables to someone with two fewer, wherever there is a chain."""
    passed = False
    stuck: set[int] = set()
    for giver in sorted(dealt, key=lambda player: -deals[player]):
        if giver in stuck:
            continue
        came_from: dict[int, tuple[int, int]] = {giver: (giver, -1)}
        reached = [giver]
        for holder in reached:
            if deals[holder] < deals[giver] - 1:
                deals[giver] -= 1
                deals[holder] += 1
                while holder != giver:
                    previous, game = came_from[holder]
                    dealt[previous].remove(game)
                    dealt[holder].append(game)
                    holder = previous
                passed = True
                break
            for game in dealt[holder]:
                for player in games[game]:
                    if player not in came_from and player not in stuck:
                        came_from[player] = holder, game
                        reached.append(player)
        else:
            stuck.update(reached)
    return passed
