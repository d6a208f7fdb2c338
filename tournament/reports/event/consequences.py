"""What a change does that the person making it may not expect, as sentences."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.words import counted, listed
from tournament.names import name_key
from tournament.queries.seating.wishes import broken_wishes
from tournament.queries.view import EventView, GameView, StageView
from tournament.reports.standings import as_ended, standings


def consequences(before: EventView, after: EventView) -> list[str]:
    if not before.stages:  # the event is being made
        return []
    kinds = (_overturned, _qualifiers, _taken_back, _moved, _wishes, _namesakes)
    return list(dict.fromkeys(sentence for kind in kinds for sentence in kind(before, after)))


def _names(view: EventView, players: Iterable[int]) -> str:
    return listed(view.named(players))


def _line_up(view: EventView, game: GameView) -> str:
    return " against ".join(view.side_names(game).values())


def _same_table(view: EventView, game: GameView) -> GameView | None:
    exists = game.round <= len(view.rounds)
    return view.round(game.round).games.get(game.table) if exists else None


def _overturned(before: EventView, after: EventView) -> Iterator[str]:
    """A knockout's results. Elsewhere a changed result shows in the tables that it moves."""
    for game in before.games():
        stage = before.round(game.round).stage
        now = _same_table(after, game)
        if not (stage.movement.sets_own_length and game.on_top and now):
            continue
        if now.players == game.players and now.on_top != game.on_top:
            title = game.label or f"Round {game.round}, table {game.table}"
            instead = f"{_names(after, now.on_top)} would win" if now.on_top else "nobody would win"
            yield f"{title}: {instead}, in place of {_names(before, game.on_top)}."


def _qualifiers(before: EventView, after: EventView) -> Iterator[str]:
    for old, new in zip(before.stages[1:], after.stages[1:], strict=False):
        earned, earns = _within_the_cut(before, old), _within_the_cut(after, new)
        playing = set(new.qualifiers or ())
        if passed_over := sorted(earns - earned - playing):
            yield f"{_names(after, passed_over)} would have qualified. The playoff stays as drawn."
        if lucky := sorted((earned - earns) & playing):
            yield f"{_names(after, lucky)} would not have qualified. The playoff stays as drawn."


def _within_the_cut(view: EventView, playoff: StageView) -> set[int]:
    """Those with a place in the playoff, or a share of one, on the rounds before it."""
    first = view.rounds_of(playoff)[0].number
    earlier = replace(
        view, stages=view.stages[: playoff.number - 1], rounds=view.rounds[: first - 1]
    )
    qualifiers = set(playoff.qualifiers or ())
    rows = [
        row
        for row in standings(as_ended(earlier))
        if row.player in qualifiers or view.players[row.player].attends(first)
    ]
    last = rows[len(qualifiers) - 1].rank
    return {row.player for row in rows if row.rank <= last}


def _still_started(after: EventView, number: int, stage: StageView) -> bool:
    if number > len(after.rounds):
        return False
    return after.round(number).started and after.round(number).stage.number == stage.number


def _taken_back(before: EventView, after: EventView) -> Iterator[str]:
    """Taking back a start on purpose leaves the seats as they are, and is not asked about."""
    for round_ in before.rounds:
        if not round_.started or _still_started(after, round_.number, round_.stage):
            continue
        tables = ((game, _same_table(after, game)) for game in round_.games.values())
        if any(now is None or now.players != game.players for game, now in tables):
            yield (
                f"Round {round_.number} has started at {counted(len(round_.games), 'table')}."
                " Its start would be taken back, and those games would not be played."
            )


def _moved(before: EventView, after: EventView) -> Iterator[str]:
    """A pinned table was seated by hand, so its changes are what was asked for."""
    for round_ in before.rounds:
        if not (round_.started and _still_started(after, round_.number, round_.stage)):
            continue
        for game in round_.games.values():
            now = _same_table(after, game)
            told = f"Table {game.table} has been told to play round {game.round}"
            if now is None:
                yield f"{told}. {_names(before, game.players)} would have to stop."
            elif now.players != game.players and not now.pinned:
                yield (f"{told}: {_line_up(before, game)}. It would become {_line_up(after, now)}.")


def _wishes(before: EventView, after: EventView) -> Iterator[str]:
    """Those broken by hand. The draw gives its own warning for one that it cannot meet."""
    for game in after.games():
        was = _same_table(before, game)
        if game.pinned and (was is None or was.players != game.players):
            known = was and after.players.keys() >= set(was.players)
            already = broken_wishes(after, was) if was and known else []
            yield from (each for each in broken_wishes(after, game) if each not in already)


def _place(view: EventView, player: int) -> str:
    number = view.card_numbers.get(player)
    if number is None:
        return "on the list"
    return f"number {number}" if view.team_size == 1 else f"in team {number}"


def _namesakes(before: EventView, after: EventView) -> Iterator[str]:
    if (before.names, before.waiting) == (after.names, after.waiting):
        return
    was, now = (
        Counter(map(name_key, (*view.names.values(), *view.waiting.values())))
        for view in (before, after)
    )
    places = {name_key(name): (name, "on the waiting list") for name in before.waiting.values()}
    places |= {name_key(name): (name, _place(before, n)) for n, name in before.names.items()}
    for key, (name, place) in places.items():
        if now[key] > was[key]:
            yield f"{name} is already {place}. This would add another person of that name."
