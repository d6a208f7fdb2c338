"""Teams and regulars stay who they are while a season changes round them."""

import pytest

from engine.seating import Format
from tests.evenings import WHO, finish_round, make_event
from tests.leagues import TEAMS, entry, play_night
from tests.web.club.test_leagues import League, team_names
from tests.web.setup.pages import made
from tests.web.test_asking import send_again
from tournament.queries.archiving import archived_event
from tournament.queries.club.people import names_of_people
from tournament.queries.events import event_view
from tournament.services import roster, teams
from tournament.services.archives import open_archive
from tournament.services.club.people import rename_person
from tournament.services.club.repeating import same_again
from tournament.services.deleting import bin_event, restore_event

PAIRS = [entry(name) | {"name": ""} for name in TEAMS[:4]]


@pytest.fixture
def league(api):
    return League(api)


@pytest.mark.parametrize(("came", "names"), [([], "Ann Bo Cy Di"), (["Ann"], "Sam Bo Cy Di Ann")])
def test_a_regular_who_was_replaced_before_the_start_is_back_once(account, came, names):
    event_id = make_event(["Ann", "Bo", "Cy", "Di"], 2)
    roster.substitute(event_id, 1, "Sam", WHO)
    finish_round(event_id, 1)
    for name in came:
        roster.add_players(event_id, [name], WHO)
    following = event_view(same_again(event_id, account.id, WHO).event_id)
    assert list(following.names.values()) == names.split()


def test_a_partner_who_is_there_for_good_is_in_the_table_and_the_playoff(league, organizer):
    play_night(week := league.night(PAIRS, 1))
    play_night(week := league.again(week))
    for number, name in ((1, "Abe"), (2, "Al")):
        week = league.again(week)
        asked = organizer.submit(f"/desk/{week}/players/{number}", {"do": "rename", "name": name})
        send_again(organizer, asked, "other")
        play_night(week)
    rows = league.rows("name", "wins", "losses")
    assert (len(rows), rows[0]) == (4, ("Abe & Al", 4, 0))
    playoff = made(organizer.submit(f"{league.desk}/play-off", {"places": 4}))
    assert team_names(playoff.id)[0] == "Abe & Al"


@pytest.mark.parametrize("how", ["misses a night", "drops out"])
def test_teams_whose_players_have_no_names_keep_their_own_records(league, organizer, how):
    week = make_event(
        [f"Player {number}" for number in range(1, 7)],
        3,
        Format("round_robin"),
        people=[None] * 6,
        teams=[(1, 2), (3, 4), (5, 6)],
        team_names=TEAMS[:3],
        season_id=league.id,
    )
    play_night(week)
    if how == "drops out":
        league.arrange(organizer, dropped_out=["Aces"])
        week, aces = league.again(week), (2, 0)
    else:
        roster.remove_players(week := league.again(week), [1, 2], WHO)
        aces = (2, 3)
    play_night(week)
    records = {name: tuple(record) for name, *record in league.rows("name", "wins", "losses")}
    assert records == {"Aces": aces, "Bowers": (4, 1), "Clubs": (0, 5)}
    following = league.again(week)
    assert team_names(following) == TEAMS[how == "drops out" : 3]
    play_night(following)
    assert sorted(league.rows("name")) == [("Aces",), ("Bowers",), ("Clubs",)]


def test_a_team_that_dropped_out_stays_out_when_names_are_corrected(league, organizer, account):
    play_night(first := league.night(TEAMS[:4], 3))
    league.arrange(organizer, dropped_out=["Aces"])
    play_night(league.again(first))
    teams.name_team(first, 1, "Top Aces", WHO)
    rename_person(account.id, event_view(first).players[1].person_id, "Abe")
    assert ("Top Aces", 3, 0) in league.rows("name", "wins", "losses")


def test_a_player_whose_team_dropped_out_can_start_another(league, organizer):
    play_night(league.night(PAIRS, 3))
    with_a_substitute = [{"players": ["Aces One", "Al"]}, *PAIRS[1:]]
    play_night(week := league.night(with_a_substitute, 3))
    league.arrange(organizer, dropped_out=["Aces One & Aces Two"])
    teams.add_teams(week := league.again(week), [("", ["Aces One", "Abe"])], WHO)
    play_night(week)
    rows = [row for row in league.rows("name", "wins", "losses") if "Aces" in row[0]]
    assert rows == [("Aces One & Aces Two", 6, 0), ("Aces One & Abe", 3, 0)]
    assert "Aces One & Abe" in team_names(league.again(week))


def test_a_player_who_stands_in_for_another_team_is_still_one_person(league, account):
    week = league.night(PAIRS, 1)
    for number in (1, 2):
        roster.leave(week, number, WHO, 0)
    teams.substitute(week, 3, "Aces One", WHO)
    play_night(week)
    assert len(names_of_people(account.id)) == 8
    assert team_names(league.again(week)) == [" & ".join(each["players"]) for each in PAIRS]


def test_an_evening_imported_and_then_brought_out_of_the_bin_counts_once(league, account):
    play_night(night := league.night(TEAMS[:4], 3))
    table, archive = league.rows("name", "wins", "points"), archived_event(night)
    bin_event(night, WHO)
    open_archive(account.id, archive, WHO, "a file")
    restore_event(night, WHO)
    assert league.rows("name", "wins", "points") == table
