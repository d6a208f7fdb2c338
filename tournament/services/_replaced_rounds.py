"""The rounds that a playoff takes the place of. They wait in its stage, in case it is removed."""

from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import update

from engine.game import Ending
from engine.seating import Seating
from tournament.models.play import Game
from tournament.queries.view import EventView, RoundView
from tournament.services._editing import Edit
from tournament.services._round_rows import add_rounds, store_seating


class _Round(msgspec.Struct):
    ending: dict[str, Any]
    seating: dict[str, Any]
    pinned: list[int]
    """The numbers of the tables."""
    resting: list[int]
    dropped: bool
    started_at: datetime | None
    clock_at: datetime | None


class _Replaced(msgspec.Struct):
    rounds: list[_Round] = []
    leaving: list[tuple[int, int]] = []
    """Each qualifier who was to leave after one of these rounds, and its number."""


def set_aside(edit: Edit, first: int, qualifiers: list[int]) -> dict[str, Any]:
    """Rests and plans to leave go with their rounds, and do not fall on the playoff's."""
    view = edit.view
    leaving = []
    for player in view.players.values():
        if any(number >= first for number in player.absent):
            edit.set_player(player.number, absent=sorted(n for n in player.absent if n < first))
    for player in map(view.player, qualifiers):
        if player.left_after is not None and player.left_after >= first:
            leaving.append((player.number, player.left_after))
            edit.set_player(player.number, left_after=None)
            edit.cautions.append(
                f"{player.name} was to leave after round {player.left_after}, and would now be"
                " down for the whole playoff."
            )
    rounds = [_written(view, round_) for round_ in view.rounds[first - 1 :]]
    stored: dict[str, Any] = msgspec.to_builtins(_Replaced(rounds, leaving))
    return stored


def _written(view: EventView, round_: RoundView) -> _Round:
    return _Round(
        round_.ending.to_json(),
        round_.seating.to_json(),
        [game.table for game in round_.games.values() if game.pinned],
        [player.number for player in view.players.values() if round_.number in player.absent],
        round_.dropped,
        round_.started_at,
        round_.clock_at,
    )


def replaced_seatings(stored: object) -> list[Seating]:
    """Raises the engine's refusal or msgspec's, if an archive's copy has been tampered with."""
    rounds = msgspec.convert(stored, _Replaced).rounds
    for round_ in rounds:
        Ending.from_json(round_.ending)
    return [Seating.from_json(round_.seating) for round_ in rounds]


def put_back(edit: Edit, first: int) -> None:
    """With the same seats, so that hands which waited on phones still fit their tables."""
    view = edit.view
    replaced = msgspec.convert(view.stage.replaced, _Replaced)
    rounds = dict(enumerate(replaced.rounds, first))
    for number, round_ in rounds.items():
        add_rounds(edit, view.stage.number - 1, [number], Ending.from_json(round_.ending))
    blank = edit.reload()
    in_play = {}
    for number, round_ in rounds.items():
        seating = Seating.from_json(round_.seating)
        if not view.players.keys() >= {*seating.seated, *seating.out}:
            break  # someone has been removed since, so the rest are drawn again
        store_seating(edit, blank.round(number), seating)
        games = update(Game).filter_by(event_id=view.id, round_number=number)
        edit.session.execute(games.where(Game.table_number.in_(round_.pinned)).values(pinned=True))
        times = {"started_at": round_.started_at, "clock_at": round_.clock_at}
        edit.set_round(number, dropped=round_.dropped, **times)
        if round_.started_at and seating.complete:
            in_play[number] = {*seating.seated, *seating.out}
        elif round_.started_at:
            in_play[number] = view.players.keys() - set(round_.resting)
    _restore_attendance(edit, first, replaced, in_play)


def _restore_attendance(
    edit: Edit, first: int, replaced: _Replaced, in_play: dict[int, set[int]]
) -> None:
    """Whoever came or went during the playoff did so after the rounds that had started."""
    leaving = dict(replaced.leaving)
    for player in edit.view.players.values():
        number = player.number
        absent = {n for n in player.absent if n < first}
        absent |= {n for n, each in enumerate(replaced.rounds, first) if number in each.resting}
        left_after = leaving.get(number) if player.left_after is None else player.left_after
        for round_number, placed in in_play.items():
            gone = left_after is not None and left_after < round_number
            if number in placed and gone:
                absent.update(range((left_after or 0) + 1, round_number))
                left_after = round_number
            elif number not in placed and not gone:
                absent.add(round_number)
        if absent != player.absent or left_after != player.left_after:
            edit.set_player(number, absent=sorted(absent), left_after=left_after)
