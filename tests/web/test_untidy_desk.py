"""Changes that once left an event broken or moved people in silence, made by page and by API."""

import pytest

from engine.game import Totals
from engine.seating import Format
from engine.totals.own_cards import Card
from tests.evenings import WHO, finish_round, from_table, make_event
from tests.machine.checks import check_sound
from tests.web.desk.pages import Page
from tournament.queries.events import event_view
from tournament.queries.seating.cards import cards_to_reprint
from tournament.queries.seating.signs import signs_to_reprint
from tournament.reports.standings import knockout_bracket, standings
from tournament.services import stages
from tournament.services.roster import remove_players
from tournament.services.scoring.tallies import save_tally

LATE = "Ada Bower\nBert Kitty\nCora Loner"


class Desk:
    def __init__(self, client, *plan, **more):
        self.client, self.id = client, make_event(*plan, **more)

    @property
    def view(self):
        check_sound(view := event_view(self.id))
        return view

    def post(self, path, **form):
        reply = self.client.submit(f"/desk/{self.id}/{path}", form, follow_redirects=True)
        return Page(self.client, reply)

    def api(self, path, method="POST", **body):
        return self.client.open(f"/api/v1/events/{self.id}{path}", method=method, json=body)

    def swap(self, number):
        one, other = (game.players[0] for game in self.view.round(number).games.values())
        self.post(f"seating/{number}/swap", first=one, second=other)
        assert one in self.view.game(number, 2).players
        return one

    def print(self, sheet):
        assert self.client.get(f"/desk/{self.id}/print/{sheet}.pdf").status_code == 200

    def works(self):
        pages = ("", "/seating", "/print", "/files/event.headtable")
        return all(self.client.get(f"/desk/{self.id}{page}").status_code == 200 for page in pages)


@pytest.fixture
def desk(api, account):
    client = api.sign_in(account)
    return lambda *plan, **more: Desk(client, *plan, **more)


def test_someone_is_removed_from_a_ladder_after_a_swap(desk):
    at = desk(9, 3, "ladder")
    at.post(f"players/{at.swap(1)}", do="remove")
    assert (len(at.view.players), at.works()) == (8, True)
    assert at.api("/rounds/1/start").status_code == 200


def test_a_late_arrival_is_removed_after_the_end_is_taken_back(desk):
    at = desk(7, 3, "ladder")
    at.api("/rounds/1/start")
    at.post("players", names="Ada Bower")
    finish_round(at.id, 1)
    assert [at.api(path).status_code for path in ("/rounds/2/start", "/end", "/reopen")] == [
        200
    ] * 3
    at.post("players/8", do="remove")
    assert (len(at.view.players), at.works()) == (7, True)


def test_a_round_with_a_swap_follows_wishes_and_leavers(desk):
    at = desk(9)
    moved = at.swap(2)
    at.post(f"players/{moved}", do="wish", fixed_table=1)
    assert moved in at.view.game(2, 1).players
    gone = at.swap(3) if moved != at.view.game(3, 1).players[0] else moved
    at.api(f"/players/{gone}/leave", after_round=1)
    assert gone not in at.view.round(3).game_by_player


def test_a_substitute_for_someone_who_left_is_seated(desk):
    at = desk(8)
    finish_round(at.id, 1)
    at.post("players/3", do="leave")
    at.post("players/3", do="substitute", substitute="Ada Bower")
    assert 3 in at.view.round(2).game_by_player


def test_an_old_tab_cannot_remove_a_newcomer(desk):
    at = desk(13)
    at.post("players/13", do="remove")
    at.post("players", names="Ada Bower")
    assert at.post("players/13", do="remove").status == 404
    assert at.view.names[14] == "Ada Bower"


def test_an_absent_pair_is_removed(desk):
    at = desk(10, 3, "round_robin")
    at.post("players/3", do="remove")
    assert (sorted(at.view.players), at.works()) == ([1, 2, 5, 6, 7, 8, 9, 10], True)


def test_an_ended_event_takes_nobody(desk):
    at = desk()
    finish_round(at.id, 1)
    at.api("/end")
    assert "Reopen" in at.post("players", names="Ada Bower").text
    assert at.api("/players", players=["Ada Bower"]).status_code == 409
    assert len(at.view.players) == 8


def test_paper_that_a_change_made_wrong_is_listed(desk):
    at = desk(12, 4)
    at.print("tally-cards")
    at.print("table-signs")
    at.post("players/1", do="leave", after_round=2)
    assert 1 in cards_to_reprint(at.view)
    assert signs_to_reprint(at.view)


def test_walk_ins_are_no_no_shows(desk):
    at = desk(9)
    for number in range(1, 9):
        at.post(f"players/{number}/mark", checked_in="yes")
    at.post("players", names=LATE)
    Page.at(at.client, f"/desk/{at.id}/players").press("without")
    assert sorted(at.view.players) == [*range(1, 9), 10, 11, 12]


def test_three_who_come_late_join_the_one_sitting_out(desk):
    at = desk(9)
    at.api("/rounds/1/start")
    (out,) = at.view.round(1).out
    at.post("players", names=LATE)
    at.post("players/late-table")
    assert set(at.view.game(1, 3).players) == {out, 10, 11, 12}


def test_someone_who_leaves_mid_game_is_replaced(desk):
    at = desk(9)
    at.api("/rounds/1/start")
    leaver, (out,) = from_table(at.id, 1, 1).players[0], at.view.round(1).out
    at.post(f"players/{leaver}", do="leave_mid_game", stand_in=out)
    assert (at.view.game(1, 1).players[0], at.view.game(1, 1).game.hands_played) == (out, 1)


def test_a_swap_that_breaks_a_wish_is_asked_about(desk):
    at = desk()
    at.post("players/1", do="wish", fixed_table=1)
    other = at.view.game(1, 2).players[0]
    question = at.post("seating/1/swap", first=1, second=other)
    assert "cannot move from table 1" in question.text
    question.press("Go ahead")
    assert 1 in at.view.game(1, 2).players


def test_same_as_last_week_twice_makes_one_evening(desk):
    at = desk(name="Week 3")
    for _ in range(2):
        at.post("again")
    listed = at.client.get("/api/v1/events").text
    assert listed.count("Week 4") == 1


def test_a_correction_by_the_api_and_a_playoff_removed_leave_a_started_round_alone(desk):
    at = desk(8, 3, "ladder")
    for number in (1, 2):
        finish_round(at.id, number)
    at.api("/rounds/3/start")
    told = at.view.round(3).seating
    last = at.view.game(2, 1).ledger.last
    reversed_ = Totals({"NS": 5, "EW": 9}).to_json()
    assert (
        at.api("/rounds/2/tables/1/totals", op_id="a", after=last, **reversed_).status_code == 201
    )
    assert at.view.round(3).seating == told
    stages.add_playoff(at.id, stages.StagePlan(1, Format("knockout")), [[1, 2], [3, 4]], WHO)
    at.post("playoff/remove")
    assert at.view.round(3).seating == told


@pytest.mark.parametrize("came", [3, 4], ids=["never drawn", "drawn, then one struck off"])
def test_a_knockout_that_waits_for_a_second_team_keeps_its_pages(desk, came):
    at = desk(came, 1, "knockout", signup_open=True, scored_on="own_cards")
    remove_players(at.id, range(4, came + 1), WHO)
    save_tally(at.id, "card", 2, Card((7,)), WHO)
    for page in ("/e/{}", "/e/{}/board", "/desk/{}", "/desk/{}/seating", "/desk/{}/standings"):
        assert at.client.get(page.format(at.id)).status_code == 200, page
    assert knockout_bracket(at.view) is None
    assert standings(at.view)[0].player in (1, 2)
