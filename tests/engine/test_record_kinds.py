"""Any run of score records, of every kind, leaves a ledger that can be stored and read."""

import json
import random
from contextlib import suppress
from typing import get_args

import pytest

from engine.choices import choices
from engine.errors import EngineError
from engine.game import Ending, Game, Totals
from engine.layout import BUCK_THREE, FOUR, THREE
from engine.ledger import Ledger, Record, actions
from engine.rules import Rules

RULES = Rules(second_misdeal_passes_deal=True)


def one_of_each(ledger, rng):
    layout = ledger.start.layout
    hand = rng.choice(choices(RULES, layout, "N")).hand
    side = rng.choice(layout.sides)
    target = rng.choice(ledger.records).op_id if ledger.records else "none"
    return [
        hand,
        Totals({each: rng.randint(4, 6) for each in layout.sides}),
        actions.Penalty("N", 1),
        actions.Settle(side),
        actions.Forfeit(side, rng.choice([0, 10])),
        actions.Correction(target, rng.choice([hand, None])),
        actions.Stop(),
        actions.NotPlayed(),
        actions.Undo(),
        actions.Confirm(),
        actions.Reopen(),
        actions.Resume(),
        actions.TakeOver(),
    ]


def test_every_kind_reads_back_as_it_was_stored():
    samples = one_of_each(Ledger.replay(Game(RULES, FOUR, Ending())), random.Random(0))
    assert {type(action) for action in samples} == set(get_args(actions.Action))
    for action in samples:
        stored = json.dumps([action.kind, action.to_json()])
        assert actions.action_from_json(*json.loads(stored)) == action


@pytest.mark.parametrize("layout", [FOUR, THREE, BUCK_THREE], ids=lambda layout: layout.name)
def test_any_run_of_records_replays_and_a_resumed_game_is_free_of_the_bell(layout):
    rng = random.Random(1)
    for _ in range(60):
        ledger = Ledger.replay(Game(RULES, layout, Ending(hands=4), needs_winner=True))
        for step in range(20):
            offered = one_of_each(ledger, rng)
            action = rng.choice([offered[0]] * 10 + [actions.Undo()] * 4 + offered)
            with suppress(EngineError):
                ledger = ledger.append(Record(str(step), action, at_bell=rng.random() < 0.2))
            game = ledger.game
            assert Ledger.replay(ledger.start, ledger.records).game == game
            assert len(ledger.hands) <= len(game.played)
            assert game.forfeited not in game.leaders
            if ledger.ended_by_bell:
                resumed = ledger.append(Record("resume", actions.Resume()))
                assert (resumed.game.finished, resumed.confirmed) == (False, False)


def test_a_winner_named_before_the_end_is_told_from_one_named_after_it():
    game = Game(RULES, FOUR, Ending())
    assert game.settle("NS").settle("EW").named_early
    assert not game.stop().settle("NS").named_early
    assert not game.settle("NS").with_totals(Totals({"NS": 9, "EW": 5})).named_early
