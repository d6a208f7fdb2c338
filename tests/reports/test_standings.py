import pytest

from engine.game import Totals
from engine.ledger.actions import Settle
from engine.prizes import PrizePlan
from engine.seating import Format
from engine.standings import Scoring, rows_of
from tests.evenings import WHO, finish_round, from_desk, from_table, make_event
from tournament.queries.events import event_view
from tournament.reports.paper.results import standing_lines
from tournament.reports.standings import results, row_by_player, standings
from tournament.services import roster
from tournament.services.rounds import start_round
from tournament.services.scoring.cuts import record_cut
from tournament.services.stages import StagePlan, add_playoff

pytestmark = pytest.mark.usefixtures("app")

BY_CUT = Scoring(tie_breaks=("cut",))


def tied_players(event):
    places = results(event_view(event)).places
    return [[row.player for row in place.rows] for place in places if place.needs_cut]


def cut_every_tie(event):
    for players in tied_players(event):
        record_cut(event, players, WHO)


@pytest.mark.parametrize("begin", [from_table, lambda event, n, _: start_round(event, n, WHO)])
def test_a_ladder_sit_out_scores_once_its_round_is_under_way(begin):
    event = make_event(5, movement="ladder", scoring=Scoring(sit_out="fixed", sit_out_points=7))
    finish_round(event, 1)
    (player,) = event_view(event).round(2).out
    assert row_by_player(event_view(event))[player].sat_out == ()
    begin(event, 2, 1)
    assert row_by_player(event_view(event))[player].by_round[2] == 7


@pytest.mark.parametrize("policy", ["round_average", "own_average"])
def test_a_lost_card_does_not_lower_what_a_sit_out_scores(policy):
    event = make_event(9, 3, scoring=Scoring(sit_out=policy))
    view = event_view(event)
    (player,) = view.round(1).out
    lost = {(1, 1), (2, view.round(2).game_by_player[player].table)}
    for number in (1, 2, 3):
        start_round(event, number, WHO)
        for table in (1, 2):
            card = Settle("NS") if (number, table) in lost else Totals({"NS": 6, "EW": 6})
            from_desk(event, number, table, card)
    assert row_by_player(event_view(event))[player].by_round == {1: 6, 2: 6, 3: 6}


def test_cards_from_different_cuts_settle_nothing():
    event = make_event(4, 1, scoring=BY_CUT)
    finish_round(event, 1)
    cut_every_tie(event)
    assert [row.rank for row in standings(event_view(event))] == [1, 2, 3, 4]
    from_desk(event, 1, 1, Totals({"NS": 7, "EW": 7}))
    assert tied_players(event) == [[1, 2, 3, 4]]
    record_cut(event, [4, 2, 3, 1], WHO)
    assert [row.player for row in standings(event_view(event))] == [4, 2, 3, 1]


def test_a_tie_in_a_play_off_asks_for_its_cut():
    event = make_event(8, 1, scoring=BY_CUT)
    finish_round(event, 1)
    top = [(row.player,) for row in standings(event_view(event))[:4]]
    add_playoff(event, StagePlan(1), top, WHO)
    finish_round(event, 2)
    assert list(map(len, tied_players(event))) == [2, 2, 4]
    cut_every_tie(event)
    assert [row.rank for row in standings(event_view(event))] == list(range(1, 9))


def test_a_cut_counts_only_in_the_stage_that_was_tied():
    event = make_event(8, 1, scoring=BY_CUT)
    finish_round(event, 1, 7, 7)
    record_cut(event, [8, 7, 6, 5, 4, 3, 2, 1], WHO)
    add_playoff(event, StagePlan(1), [(8,), (7,), (6,), (5,)], WHO)
    finish_round(event, 2, 7, 7)
    assert tied_players(event) == [[5, 6, 7, 8]]
    record_cut(event, [5, 6, 7, 8], WHO)
    view = event_view(event)
    assert [row.player for row in standings(view)] == [5, 6, 7, 8, 4, 3, 2, 1]
    assert [row.player for row in rows_of(results(view).stages[0])] == [8, 7, 6, 5, 4, 3, 2, 1]


@pytest.fixture
def final():
    """Four teams, of which the best two are drawn for a final."""
    prizes = PrizePlan(places=(800, 600, 400, 200), side_prizes={"booby": 0})
    event = make_event(8, 1, "round_robin", prizes=prizes)
    finish_round(event, 1)
    from_desk(event, 1, 2, Totals({"NS": 8, "EW": 6}))
    order = [row.player for row in standings(event_view(event))]
    add_playoff(event, StagePlan(1, Format("knockout")), [order[:2], order[2:4]], WHO)
    return event


def test_partners_who_miss_the_play_off_still_take_one_place(final):
    finish_round(final, 2)
    view = event_view(final)
    places = [(a.label, a.cents) for a in results(view).payout.awards if a.prize == "place"]
    assert places == [
        ("1st place", 800),
        ("2nd place", 600),
        ("3rd place", 400),
        ("4th place", 200),
    ]
    assert [line.rank for line in standing_lines(view)] == [1, 2, 3, 4]


def test_going_home_before_other_peoples_play_off_is_not_leaving_early(final):
    last = standings(event_view(final))[-1].player
    roster.leave(final, last, WHO)
    finish_round(final, 2)
    assert last in [
        n for a in results(event_view(final)).payout.awards if a.prize == "booby" for n in a.players
    ]
