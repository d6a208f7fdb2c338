"""A club's scores as games, where every one of them is of two known pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.rules import Rules
from tournament import limits
from tournament.exchange.results._cells import name_keys
from tournament.exchange.results._games import GamesReader
from tournament.exchange.results._scores import Score
from tournament.exchange.results._sheet import ResultsSheet
from tournament.exchange.tables.seat_rows import Fields
from tournament.names import name_key

_Side = frozenset[str]
_SEATS = ("north", "south", "east", "west")


def games_sheet(scores: Sequence[Score], rules: Rules) -> ResultsSheet | None:
    """None if only cards can hold what the sheet says."""
    played = _with_opponents([score for score in scores if not score.out])
    if not played or not all(map(_is_a_game, played)) or any(s.out and s.points for s in scores):
        return None
    reader, games = GamesReader(rules), _each_game_once(played)
    for (score, loners), table in zip(games, _tables([s for s, _ in games]), strict=True):
        seats = dict(zip(_SEATS, (*score.side, *score.opponents), strict=True))
        figures = {"ns": score.points, "ew": score.against}
        figures |= {f"{seat}_loners": loners.get(name_key(name)) for seat, name in seats.items()}
        values = seats | {name: str(n) for name, n in figures.items() if n is not None}
        reader.take(score.round, table, Fields(score.grid, score.row, values))
    for score in filter(lambda score: score.out, scores):
        for name in score.side:
            reader.take(score.round, None, Fields(score.grid, score.row, {"north": name}))
    return reader.sheet()


def _is_a_game(score: Score) -> bool:
    if (score.points is None) != (score.against is None):
        return False
    two_pairs = len(score.side) == len(score.opponents) == 2
    return two_pairs and 0 < score.round <= limits.ROUNDS and not score.extra


def _with_opponents(scores: Sequence[Score]) -> list[Score]:
    """What a row leaves out about the other side, from their own rows or from the table."""
    points: dict[tuple[int, _Side], set[int | None]] = defaultdict(set)
    tables: dict[tuple[int, int | None], dict[_Side, tuple[str, ...]]] = defaultdict(dict)
    for score in scores:
        points[score.round, name_keys(score.side)].add(score.points)
        tables[score.round, score.table][name_keys(score.side)] = score.side
    found = []
    for score in scores:
        here = tables[score.round, score.table]
        if not score.opponents and score.table and len(here) == 2:
            other = next(names for side, names in here.items() if side != name_keys(score.side))
            score = replace(score, opponents=other)
        theirs = points.get((score.round, name_keys(score.opponents)), set())
        if score.against is None and len(theirs) == 1:
            score = replace(score, against=next(iter(theirs)))
        found.append(score)
    return found


def _each_game_once(scores: Sequence[Score]) -> list[tuple[Score, dict[str, int]]]:
    """Each with its players' loners. Rows about the same game must agree."""
    games: dict[tuple[int, frozenset[_Side]], tuple[Score, dict[str, int]]] = {}
    for score in scores:
        sides = name_keys(score.side), name_keys(score.opponents)
        first, loners = games.setdefault((score.round, frozenset(sides)), (score, {}))
        same_way = sides[0] == name_keys(first.side)
        told = (score.points, score.against) if same_way else (score.against, score.points)
        if told != (first.points, first.against):
            raise score.refusal(
                "scores_differ",
                f"It has this game as {told[0]} to {told[1]}, but {first.grid.line(first.row)} "
                f"has {first.points} to {first.against}. Make them agree.",
            )
        if score.loners:
            loners[name_key(score.side[0])] = score.loners
    return list(games.values())


def _tables(games: Sequence[Score]) -> Iterator[int]:
    """The sheet's own numbers if they are whole, and otherwise in the order of its rows."""
    own = {(game.round, game.table) for game in games if 0 < (game.table or 0) <= limits.PLAYERS}
    so_far = Counter[int]()
    for game in games:
        so_far[game.round] += 1
        yield game.table if game.table and len(own) == len(games) else so_far[game.round]
