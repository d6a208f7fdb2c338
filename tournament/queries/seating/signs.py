"""Which tables have a sign that no longer says what is so."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

from tournament._digests import short_digest
from tournament.queries.view import EventView, RoundView, per_revision


@per_revision
def sign_digests(view: EventView) -> Mapping[str, str]:
    """By table number, a digest of what a sign printed now would say."""
    stage, rounds = view.stages[0], view.rounds_of(view.stages[0])
    any_size = stage.format.table_range or not stage.movement.draws_seats
    tables = sorted({table for round_ in rounds for table in round_.games})
    latest = next((round_ for round_ in reversed(rounds) if round_.complete), rounds[0])
    full = sum(game.layout == game.stage_layout for game in latest.games.values())
    lists_moves = view.scored_on == "phones" and stage.movement.in_advance and not any_size
    moves = _moves(rounds) if lists_moves else {}
    shared = (view.rules.to_json(), rounds[-1].ending.to_json(), view.own_rules, view.sponsors)
    digest = short_digest(shared)
    if any_size:
        tables = list(view.codes) or [1]
    digests = {}
    for table in tables:
        code = view.codes.get(table) if view.scored_on == "phones" else None
        move = stage.movement.next_move(stage.format, table, None if any_size else full)
        name = view.table_names[table - 1 : table]
        digests[str(table)] = short_digest((digest, code, name, move or moves.get(table)))
    return digests


def _moves(rounds: tuple[RoundView, ...]) -> dict[int, list[object]]:
    """By table, where each of its seats goes after each round."""
    moves: dict[int, list[object]] = defaultdict(list)
    for now, then in pairwise(rounds):
        for game in now.games.values():
            for player in game.players:
                goal = then.game_by_player.get(player)
                moves[game.table].append(goal and (goal.table, goal.players.index(player)))
    return moves


def signs_to_reprint(view: EventView) -> list[int]:
    """The tables whose sign is wrong or missing. None before any was printed."""
    if not view.printed_signs or view.ended or view.stage.number > 1:
        return []
    digests = sign_digests(view).items()
    return [int(table) for table, digest in digests if view.printed_signs.get(table) != digest]
