"""A playoff closes the rounds before it, whatever state they are in."""

import pytest

from engine.game import Ending, Totals
from engine.seating import Format
from tests.evenings import WHO, finish_round, from_desk, make_event
from tests.own_cards import type_card
from tournament.errors import ConflictError
from tournament.queries.events import event_view
from tournament.services import roster, rounds, stages
from tournament.services.club.repeating import same_again
from tournament.services.ending import end_event
from tournament.services.scoring import tallies

FINAL = stages.StagePlan(1, Format("knockout"), Ending(hands=None), seed=1)


def test_a_round_that_was_never_seated_does_not_hold_up_the_playoff(app):
    event = make_event(8, 3, "ladder")
    rounds.start_round(event, 1, WHO)
    from_desk(event, 1, 1, Totals({"NS": 9, "EW": 5}))
    type_card(event, event_view(event).game(1, 1).players[0], [9, 6])
    stages.add_playoff(event, FINAL, [(1, 2), (3, 4)], WHO)
    assert not event_view(event).round(2).games
    rounds.start_round(event, 3, WHO)
    assert event_view(event).current_round.number == 3


def test_someone_seated_before_the_playoff_is_marked_as_left_and_not_removed(app):
    event = make_event(8, 2, scored_on="own_cards")
    type_card(event, 8, [7, 6])
    stages.add_playoff(event, FINAL, [(1, 2), (3, 4)], WHO)
    tallies.take_back(event, 8, event_view(event).tallies[8].op_id, WHO)
    end_event(event, WHO)
    with pytest.raises(ConflictError, match="Mark them as left"):
        roster.remove_players(event, [8], WHO)


def test_a_playoff_is_removed_after_someone_left_an_earlier_game(app):
    event = make_event(9, 3)
    finish_round(event, 1)
    rounds.start_round(event, 2, WHO)
    from_desk(event, 2, 1, Totals({"NS": 9, "EW": 5}))
    rounds.start_round(event, 3, WHO)
    second = event_view(event).round(2)
    leaver, [stand_in] = second.games[2].players[0], second.out
    one, two, three, four = second.games[1].players
    stages.add_playoff(event, FINAL, [(one, two), (three, four)], WHO)
    roster.leave_mid_game(event, leaver, stand_in, WHO)
    stages.remove_playoff(event, WHO)
    assert [event_view(event).players[leaver].attends(n) for n in (1, 2, 3)] == [True, False, True]


def test_next_week_has_the_rounds_that_a_playoff_cut_short(account):
    event = make_event(8, 5)
    rounds.start_round(event, 1, WHO)
    finish_round(event, 1)
    stages.add_playoff(event, FINAL, [(1, 2), (3, 4)], WHO)
    assert len(event_view(event).rounds) == 2
    assert len(event_view(same_again(event, account.id, WHO).event_id).rounds) == 5
