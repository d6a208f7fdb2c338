"""Every movement is played to its end while people come and go and the desk changes its mind."""

from contextlib import suppress
from random import Random

import pytest

from engine.errors import EngineError
from engine.game import Ending
from engine.layout import BUCK_FOUR, BUCK_THREE, SIX, THREE, TWO
from engine.ledger.actions import Settle, Undo
from engine.movements import MOVEMENTS
from engine.seating import Format
from tests.evenings import WHO, from_desk, make_event
from tournament.errors import RefusedError
from tournament.queries._loading import load_view
from tournament.queries.events import event_view
from tournament.queries.view import Head
from tournament.reports.standings import results, standings
from tournament.services import roster, rounds
from tournament.services.rehearsal import play_round

FORMATS = [
    *(Format(name) for name in MOVEMENTS if name != "chart"),
    *(Format(layout=layout) for layout in (TWO, THREE, SIX, BUCK_THREE, BUCK_FOUR)),
    Format(short_tables=True),
    Format("ladder", short_tables=True),
    Format("knockout", double_elimination=True, best_of=3),
]


def upset(event, rng):
    view = event_view(event)
    one, other = rng.sample(list(view.players), 2)
    number = rng.choice(view.rounds).number
    game = rng.choice([*view.games()] or [None])
    upsets = [
        lambda: roster.add_players(event, ["Late Comer"] * rng.randint(1, 2), WHO),
        lambda: roster.leave(event, one, WHO),
        lambda: roster.come_back(event, one, WHO),
        lambda: roster.skip_round(event, one, number, WHO),
        lambda: rounds.swap_seats(event, number, one, other, WHO),
        lambda: from_desk(event, game.round, game.table, Undo()),
        lambda: from_desk(event, game.round, game.table, Settle(rng.choice(game.layout.sides))),
    ]
    with suppress(RefusedError, EngineError):
        rng.choice(upsets if game else upsets[:-2])()


def scored(view):
    return {(g.round, g.table, r.op_id) for g in view.games() for r in g.ledger.records}


@pytest.mark.usefixtures("app")
@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("format_", FORMATS, ids=lambda f: f"{f.movement}-{f.layout.name}")
def test_no_hand_and_no_player_is_lost(format_, seed):
    rng = Random(seed)
    event = make_event(14, 4, format_, ending=Ending(hands=3), rehearsal=True)
    saved, upsets = set(), 12
    while play_round(event):
        saved |= scored(event_view(event))
        for _ in range(min(upsets, 3)):
            upset(event, rng)
            upsets -= 1
    view = event_view(event)
    assert saved <= scored(view)
    for round_ in view.rounds:
        placed = [*(p for game in round_.games.values() for p in game.players), *round_.out]
        assert len(placed) == len(set(placed))
        assert round_.complete
    assert sorted(row.player for row in standings(view)) == list(view.players)
    assert results(view).payout.pot == 0
    from_scratch = load_view(event, Head(view.epoch, view.revision, view.setup_revision), None)
    assert standings(from_scratch) == standings(view)
