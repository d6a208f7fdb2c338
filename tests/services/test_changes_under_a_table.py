"""The event changes while a table's hands are on their way, or after they were counted."""

from dataclasses import replace

import pytest

from engine.game import Ending, Totals
from engine.hand import Hand
from engine.ledger.actions import Correction, Penalty, Settle, Undo
from engine.rules import Points, Rules
from engine.seating import Format
from tests.evenings import MADE, WHO, finish_round, from_desk, from_table, make_event
from tournament.errors import ConflictError
from tournament.queries.events import event_view
from tournament.queries.late_scores import waiting_scores
from tournament.services import events, roster, rounds, stages
from tournament.services.ending import end_event, reopen_event
from tournament.services.scoring.late_scores import hold, settle_late_score
from tournament.services.scoring.scores import Write, close_round, save_from_table

pytestmark = pytest.mark.usefixtures("app")


def tied_ladder(**stage):
    event = make_event(4, movement="ladder", ending=Ending(2), stage=stage)
    rounds.start_round(event, 1, WHO)
    first = from_table(event, 1, 1).ledger.last
    from_table(event, 1, 1, Hand("made", "E", alone=True))
    return event, first


@pytest.mark.parametrize("decider", [Settle("EW"), Hand("march", "E", alone=True)])
def test_a_tie_break_lapses_when_a_correction_ends_the_tie(decider):
    event, first = tied_ladder(ties_by_cut=isinstance(decider, Settle))
    assert from_table(event, 1, 1, decider).game.winner == "EW"
    assert from_desk(event, 1, 1, Correction(first, Hand("made", "S"))).game.winner == "EW"
    game = from_desk(event, 1, 1, Correction(first, Hand("march", "N")))
    assert (game.game.score, game.game.winner) == ({"NS": 2, "EW": 1}, "NS")
    assert len(game.ledger.hands) == 2
    assert from_desk(event, 1, 1, Undo()).game.winner == "EW"


@pytest.mark.parametrize("decider", [Settle("NS"), Hand("march", "N", alone=True)])
def test_a_tie_break_lapses_when_new_rules_end_the_tie(decider):
    event, _ = tied_ladder(ties_by_cut=isinstance(decider, Settle))
    assert from_table(event, 1, 1, decider).game.winner == "NS"
    events.change_rules(event, Rules(points=Points(lone_made=2)), WHO)
    game = event_view(event).game(1, 1).game
    assert (game.score, game.winner, game.problems) == ({"NS": 1, "EW": 2}, "EW", ())
    events.change_rules(event, Rules(), WHO)
    assert event_view(event).game(1, 1).game.winner == "NS"


def test_a_short_table_in_a_ladder_may_end_level_and_holds_nobody_up():
    event = make_event(7, 2, Format("ladder", short_tables=True), ending=Ending(1))
    rounds.start_round(event, 1, WHO)
    from_table(event, 1, 1)
    assert not event_view(event).round(2).complete
    game = from_table(event, 1, 2, Hand("euchred", "N"))
    assert (game.game.tied, game.done) == (True, True)
    assert event_view(event).round(2).complete


def test_a_forfeit_outlasts_a_correction():
    event, first = tied_ladder()
    from_table(event, 1, 1, Undo())
    from_desk(event, 1, 1, Settle("EW"))
    assert from_desk(event, 1, 1, Correction(first, Hand("march", "N"))).game.winner == "EW"


def test_rules_that_change_a_winner_seat_the_next_table():
    event, _ = tied_ladder()
    events.change_rules(event, Rules(points=Points(lone_made=2)), WHO)
    assert event_view(event).round(2).games


def test_a_waiting_hand_is_not_credited_to_a_reseated_table():
    event = make_event(movement="ladder")
    finish_round(event, 1)
    write = Write("waiting", None, MADE, players=event_view(event).game(2, 1).players)
    for table in (1, 2):
        from_desk(event, 1, table, Totals({"NS": 5, "EW": 9}))
    with pytest.raises(ConflictError, match="seats at this table have changed"):
        save_from_table(event, 2, 1, write)
    assert save_from_table(event, 2, 1, replace(write, players=None)).new


def test_hands_follow_the_seats_through_a_swap_in_mid_game():
    event = make_event()
    rounds.start_round(event, 1, WHO)
    players = event_view(event).game(1, 1).players
    first = Write("a", None, MADE, players=players)
    save_from_table(event, 1, 1, first)
    rounds.swap_seats(event, 1, *players[:2], WHO)
    assert not save_from_table(event, 1, 1, first).new
    assert save_from_table(event, 1, 1, Write("b", "a", MADE, players=players)).new


@pytest.mark.parametrize(
    "change",
    [
        lambda event: rounds.set_round_count(event, 1, WHO),
        lambda event: stages.add_playoff(event, stages.StagePlan(1), [[1], [2], [3], [4]], WHO),
        lambda event: roster.leave(event, event_view(event).game(2, 1).players[0], WHO),
        lambda event: rounds.take_back_start(event, 2, WHO),
    ],
)
def test_a_late_score_is_dealt_with_before_its_table_goes(change):
    event = make_event()
    finish_round(event, 1)
    rounds.start_round(event, 2, WHO)
    end_event(event, WHO)
    with pytest.raises(ConflictError):
        from_table(event, 2, 1)
    reopen_event(event, WHO)
    with pytest.raises(ConflictError, match="late score from table 1 in round 2"):
        change(event)
    (late,) = waiting_scores(event_view(event))
    settle_late_score(event, late.id, WHO, count=False)
    change(event)


def test_a_table_with_a_late_score_keeps_its_seats():
    event = make_event(movement="ladder")
    finish_round(event, 1)
    players = event_view(event).game(2, 1).players
    hold(event, 2, 1, "late", None, MADE)
    from_desk(event, 1, 1, Totals({"NS": 5, "EW": 9}))
    assert [late.game.players for late in waiting_scores(event_view(event))] == [players]


def test_a_late_hand_that_its_table_undid_is_withdrawn():
    event = make_event()
    finish_round(event, 1)
    for write in (Write("a", None, MADE), Write("b", "a", Undo()), Write("c", "b", MADE)):
        with pytest.raises(ConflictError):
            save_from_table(event, 1, 1, write)
    view = event_view(event)
    _, still_waiting = waiting_scores(view, include_settled=True)
    assert waiting_scores(view) == [still_waiting]


def test_a_penalty_alone_is_no_result():
    event = make_event()
    rounds.start_round(event, 1, WHO)
    from_desk(event, 1, 1, Penalty("N", 2))
    close_round(event, 1, WHO)
    assert not event_view(event).game(1, 1).game.finished


def test_a_table_that_is_seated_first_is_not_the_head_table():
    event = make_event(16, movement="ladder", ending=Ending(bell=True))
    rounds.start_round(event, 1, WHO)
    for table in (3, 4):
        from_desk(event, 1, table, Totals({"NS": 9, "EW": 5}))
    (table,) = event_view(event).round(2).games
    from_desk(event, 2, table, Totals({"NS": 9, "EW": 5}))
    assert event_view(event).round(2).rung_at is None
