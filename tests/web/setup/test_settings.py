import pytest

from engine.game import Ending
from engine.presets import PRESETS
from engine.prizes import PrizePlan
from engine.seating import Format
from engine.standings import Scoring
from tests.evenings import WHO, finish_round, from_table, make_event
from tests.web.setup.pages import Page, made
from tournament.queries.events import event_view
from tournament.services.rounds import start_round


@pytest.fixture
def save(organizer):
    """Post one section as the page shows it, with some fields changed."""

    def post(event_id, section, **changes):
        path = f"/desk/{event_id}/settings"
        fields = Page(organizer.get(path)).fields(f"settings/{section}")
        return organizer.post(f"{path}/{section}", data=fields | changes)

    return post


def settings_of(event):
    details = event.name, event.held_on, event.listed, event.signup_open, event.signup_cap
    rounds = [(round_.ending, round_.seating) for round_ in event.rounds]
    return details, event.stage, rounds, event.rules, event.scoring, event.prizes


@pytest.mark.parametrize(
    "movement",
    [Format("compass", compass_steps=(2, 1, -2)), Format("knockout", best_of=3)],
    ids=lambda format: format.movement,
)
def test_saving_each_section_untouched_changes_nothing(save, movement):
    event_id = make_event(
        12,
        movement=movement,
        ending=Ending(5, 7, 15, bell=True),
        stage={"first_dealer": "S", "ties_by_cut": movement.best_of > 1},
        rules=PRESETS["british"].rules,
        scoring=Scoring("wins", ("points", "cut"), "fixed", 0),
        prizes=PrizePlan(1050, 5, (120000, 705), "cents", {"booby": 0, "loners": 250}, "€"),
        listed=False,
        signup_open=True,
        signup_cap=40,
    )
    before = settings_of(event_view(event_id))
    for section in ("details", "format", "ending", "rules", "scoring", "prizes"):
        assert settings_of(made(save(event_id, section))) == before, section


def test_a_head_request_saves_nothing(organizer):
    event_id = make_event(listed=False)
    assert organizer.head(f"/desk/{event_id}/settings/details").status_code == 200
    assert not event_view(event_id).listed


def test_details_scoring_and_prizes_change_in_mid_play(save):
    event_id = make_event()
    finish_round(event_id, 1)
    assert made(save(event_id, "details", name="Gala", link_only="y")).name == "Gala"
    assert made(save(event_id, "scoring", tie_break_1="loners")).scoring.tie_breaks == ("loners",)
    assert made(save(event_id, "prizes", places="20\n7.50")).prizes.places == (2000, 750)
    assert [r.ending.hands for r in made(save(event_id, "ending", hands="4")).rounds] == [8, 4, 4]


def test_a_refused_section_keeps_what_was_typed(save):
    event_id = make_event(9)
    page = Page(save(event_id, "prizes", entry_fee="lots", places="20"))
    assert (page.status, list(page.errors)) == (422, ["entry_fee"])
    assert page.fields("prizes")["places"] == "20"
    page = Page(save(event_id, "format", movement="knockout"))
    assert "without a team" in page
    assert page.fields("format")["movement"] == "knockout"
    assert event_view(event_id).stage.format.movement == "mixer"


def test_the_format_changes_only_before_any_score(save, organizer):
    event_id = make_event()
    assert made(save(event_id, "format", movement="knockout")).rounds[0].ending.hands is None
    event = made(save(event_id, "format", movement="ladder", rounds="5"))
    assert [round_.ending.hands for round_ in event.rounds] == [8] * 5
    start_round(event_id, 1, WHO)
    from_table(event_id, 1, 1)
    page = Page(organizer.submit(f"/desk/{event_id}/settings/format", {"movement": "mixer"}))
    assert page.status == 409
    assert "can no longer be changed" in page
    assert event_view(event_id).stage.format.movement == "ladder"


def test_new_rules_show_their_effect_on_the_scores_first(save, organizer):
    event_id = make_event(4)
    assert made(save(event_id, "rules", preset="canadian")).rules == PRESETS["canadian"].rules
    start_round(event_id, 1, WHO)
    from_table(event_id, 1, 1)
    page = Page(save(event_id, "rules", rule_made="2"))
    assert "from “1” to “2”" in page
    assert "This touches 1 game, and the points or place of 2 players" in page
    assert "Round 1, table 11–02–0" in page
    assert event_view(event_id).game(1, 1).game.score["NS"] == 1
    agreed = page.fields() | {"agreed": "yes"}
    event = made(organizer.post(f"/desk/{event_id}/settings/rules", data=agreed))
    assert event.game(1, 1).game.score["NS"] == 2
    assert event.rules.canadian_loner == PRESETS["canadian"].rules.canadian_loner


def test_a_rehearsal_is_a_copy(organizer):
    event_id = make_event()
    copy = made(organizer.submit(f"/desk/{event_id}/rehearse"))
    assert copy.rehearsal
    assert copy.id != event_id
    assert copy.names == event_view(event_id).names
