"""What is taken back leaves nothing behind."""

import pytest

from engine.game import Ending, Totals
from engine.seating import Format
from tests.evenings import MADE, WHO, finish_round, from_desk, make_event
from tests.own_cards import type_card
from tournament.errors import ConflictError, RefusedError
from tournament.queries.events import event_view
from tournament.queries.late_scores import waiting_scores
from tournament.reports.standings import results
from tournament.services import rounds, stages
from tournament.services.asking import Answer, QuestionError, asking_first
from tournament.services.ending import end_event, reopen_event
from tournament.services.scoring import tallies
from tournament.services.scoring.scores import Write, save_from_table

pytestmark = pytest.mark.usefixtures("app")


@pytest.mark.parametrize(
    ("steps", "left"),
    [
        ((7, 9, "back"), 7),
        ((7, 9, "back", "back"), None),
        ((7, 8, 9, "back", "back"), 7),
        ((7, "right", "back"), None),
        ((7, "right", 9, "right", "back"), 7),
        ((7, 9, 7, "back"), 9),
        ((7, "back", 9, "back"), None),
    ],
)
def test_a_card_taken_back_gives_way_to_the_one_that_it_replaced(steps, left):
    event = make_event(8, 1, scored_on="own_cards")
    for step in steps:
        if judge := {"back": tallies.take_back, "right": tallies.vouch_for}.get(step):
            judge(event, 1, event_view(event).tallies[1].op_id, WHO)
        else:
            type_card(event, 1, [step])
    card = event_view(event).tallies.get(1)
    assert (card and card.total) == left


def test_a_teams_card_goes_by_the_teams_number():
    event = make_event(8, 3, "round_robin", scored_on="own_cards")
    player = event_view(event).teams[2].players[0]
    with pytest.raises(RefusedError, match="Card 3 has 4 rounds"):
        type_card(event, player, [5, 5, 5, 5])
    type_card(event, player, [5, 5, 5])
    with pytest.raises(ConflictError, match="Card 3 has points in round 3"):
        rounds.set_round_count(event, 2, WHO)


def test_a_dropped_round_whose_start_is_taken_back_counts_when_it_is_played():
    event = make_event(8, 2)
    rounds.start_round(event, 1, WHO)
    rounds.drop_round(event, 1, WHO)
    rounds.take_back_start(event, 1, WHO)
    finish_round(event, 1)
    assert results(event_view(event)).rounds == (1,)


def test_a_held_hand_that_its_phone_sends_again_after_a_reopening_counts_once():
    event = make_event(8, 1)
    rounds.start_round(event, 1, WHO)
    save_from_table(event, 1, 1, Write("first", None, MADE))
    end_event(event, WHO)
    second = Write("second", "first", MADE)
    with pytest.raises(ConflictError, match="kept for them"):
        save_from_table(event, 1, 1, second)
    reopen_event(event, WHO)
    save_from_table(event, 1, 1, second)
    view = event_view(event)
    assert (view.game(1, 1).game.hands_played, waiting_scores(view)) == (2, [])


def test_a_lost_card_that_turns_up_says_who_would_not_have_qualified():
    event = make_event(12, 1)
    rounds.start_round(event, 1, WHO)
    for table in (1, 2):
        from_desk(event, 1, table, Totals({"NS": 12, "EW": 2}), why="As on the card")
    view = event_view(event)
    winners = [view.game(1, table).winners for table in (1, 2)]
    credited = view.game(1, 3).as_table().sides
    final = stages.StagePlan(1, Format("knockout"), Ending(hands=None), seed=1)
    stages.add_playoff(event, final, [*winners, *credited], WHO)
    with asking_first(Answer()), pytest.raises(QuestionError, match="would not have qualified"):
        from_desk(event, 1, 3, Totals({"NS": 11, "EW": 1}), why="The card turned up")
