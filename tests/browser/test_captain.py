import time
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from engine.game import Ending, Totals
from engine.hand import Hand
from engine.layout import BUCK_FOUR
from engine.ledger.actions import TakeOver, Undo
from engine.rules import Rules
from engine.seating import Format
from tests.browser.captain import confirm, enter_hand, expect_saved, expect_score, press, take_over
from tests.browser.helpers import assert_accessible
from tests.evenings import WHO, finish_round, from_desk, from_table, make_event
from tournament.queries.events import event_view
from tournament.queries.late_scores import waiting_scores
from tournament.services.codes import replace_code
from tournament.services.roster import rename_player
from tournament.services.rounds import set_round_count, start_round


@pytest.fixture
def event(app):
    event = make_event(9, ending=Ending(hands=4))
    start_round(event, 1, WHO)
    return event


@pytest.fixture
def sit_down(site, phone):
    def sit(event, table=1, **options):
        page = phone(**options)
        page.goto(f"{site}/t/{event_view(event).codes[table]}")
        return page

    return sit


def saved(event, table=1):
    hands = event_view(event).game(1, table).game.played
    return [(played.hand.maker, played.hand.result) for played in hands]


def lose_requests(page):
    page.context.route(
        "**/t/**", lambda r: r.abort() if r.request.method == "POST" else r.fallback()
    )


def reconnect(page):
    page.context.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_round_from_first_hand_to_next_seats(event, sit_down, scripts):
    page = sit_down(event, java_script_enabled=scripts)
    enter_hand(page, "N")
    expect_score(page, 1, 0)
    expect(page.locator(".caller.dealer input")).to_have_value("E")
    enter_hand(page, "E", "march", alone=True)
    expect_score(page, 1, 4)
    expect_saved(page)
    press(page, "Undo")
    expect_score(page, 1, 0)
    for hands, seat in enumerate("SWN", 2):
        expect(page.locator("[data-progress]")).to_have_text(f"Hand {hands} of 4")
        enter_hand(page, seat, "euchred")
    expect_score(page, 3, 4)
    confirm(page)
    view = event_view(event)
    assert view.game(1, 1).ledger.confirmed
    for row, player in zip(
        page.locator(".next-seats li").all(), view.game(1, 1).players, strict=True
    ):
        game = view.round(2).game_by_player.get(player)
        expect(row).to_contain_text(f"Table {game.table}" if game else "Sits out")


def test_the_page_is_small_accessible_and_needs_no_scrolling(event, site, phone):
    from_table(event, 1, 1)
    page = phone()
    page.goto(f"{site}/t/{event_view(event).codes[1]}", wait_until="load")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.encodedBodySize || 0)")
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport(ratio=1)
    assert sum(sizes) < 100_000
    assert_accessible(page)


def test_hands_wait_through_lost_requests_a_reload_and_a_closed_tab(event, sit_down):
    page = sit_down(event)
    lose_requests(page)
    for seat in "NEW":
        enter_hand(page, seat)
    press(page, "Undo")
    expect(page.get_by_text("2 entries are waiting on this phone")).to_be_visible()
    assert_accessible(page)
    page.reload()
    expect_score(page, 1, 1)
    enter_hand(page, "S", "march")
    context, address = page.context, page.url
    page.close()
    assert saved(event) == []
    context.unroute_all(behavior="ignoreErrors")
    page = context.new_page()
    page.goto(address)
    expect_score(page, 3, 1)
    expect_saved(page)
    assert saved(event) == [("N", "made"), ("E", "made"), ("S", "march")]


def test_a_hand_whose_reply_is_lost_counts_once(event, sit_down):
    page, posts = sit_down(event), []

    def lose_every_other_reply(route):
        if route.request.method != "POST":
            return route.abort()
        posts.append(route.fetch())
        return route.abort() if len(posts) % 2 else route.fulfill(response=posts[-1])

    page.context.route("**/t/**", lose_every_other_reply)
    enter_hand(page, "N")
    enter_hand(page, "E", "march")
    expect_saved(page)
    assert (len(posts), saved(event)) == (4, [("N", "made"), ("E", "march")])


def test_a_whole_game_with_no_network_arrives_when_it_returns(event, sit_down):
    page = sit_down(event)
    page.context.set_offline(True)
    for seat in "NESW":
        enter_hand(page, seat)
    press(page, "Yes, confirm the score")
    expect(page.get_by_text("Where to go next")).to_be_visible()
    expect(page.get_by_text("5 entries are waiting")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("The score is confirmed", exact=True)).to_be_visible()
    assert saved(event) == [(seat, "made") for seat in "NESW"]


@pytest.mark.parametrize(
    ("choice", "hands", "held"),
    [
        ("Keep what is saved", [("W", "march")], 0),
        ("Use mine instead", [("N", "made")], 0),
        ("Add all of mine after those", [("W", "march"), ("N", "made")], 0),
        ("Let the desk decide", [("W", "march")], 1),
    ],
)
def test_a_person_chooses_between_two_versions(event, sit_down, choice, hands, held):
    page = sit_down(event)
    lose_requests(page)
    enter_hand(page, "N")
    from_table(event, 1, 1, Hand("march", "W"))
    reconnect(page)
    expect(page.locator(".line-up td")).to_contain_text(["took all five", "made it"])
    press(page, choice)
    expect_saved(page)
    assert (saved(event), event_view(event).late_scores) == (hands, held)


def test_a_hand_begun_before_another_phones_arrived_is_not_doubled(event, sit_down):
    page = sit_down(event)
    page.locator("[name=maker][value=N]").check()
    from_table(event, 1, 1)
    expect_score(page, 1, 0)
    expect(page.get_by_role("heading", name="Another phone has entered a hand")).to_be_visible()
    expect(page.locator(".hand-picker")).to_be_hidden()
    assert_accessible(page)
    take_over(page)
    expect(page.locator("[name=maker]:checked")).to_have_count(0)
    enter_hand(page, "E")
    expect_saved(page)
    assert saved(event) == [("N", "made"), ("E", "made")]


def test_a_phone_learns_at_once_that_another_has_taken_over(event, sit_down):
    first, second = sit_down(event), sit_down(event)
    enter_hand(first, "N")
    expect(second.locator(".hand-list")).to_contain_text("From another phone")
    expect(second.locator(".hand-list button")).to_have_count(0)
    take_over(second)
    expect(first.get_by_role("heading", name="Another phone is keeping score")).to_be_visible()
    assert saved(event) == [("N", "made")]


def test_a_take_over_with_no_connection_does_not_double_the_hand_that_it_missed(event, sit_down):
    from_table(event, 1, 1, phone="other")
    page = sit_down(event)
    page.context.set_offline(True)
    take_over(page)
    enter_hand(page, "E")
    from_table(event, 1, 1, Hand("made", "E"), phone="other")
    page.context.set_offline(False)
    expect(page.get_by_text("entered twice")).to_be_visible()
    assert_accessible(page)
    press(page, "Keep what is saved")
    expect_score(page, 1, 1)
    assert saved(event) == [("N", "made"), ("E", "made")]


def test_waiting_hands_need_no_question_if_the_other_phone_only_took_over(event, sit_down):
    page = sit_down(event)
    enter_hand(page, "N")
    expect_saved(page)
    page.context.set_offline(True)
    enter_hand(page, "E")
    from_table(event, 1, 1, TakeOver(), phone="other")
    page.context.set_offline(False)
    expect_saved(page)
    assert saved(event) == [("N", "made"), ("E", "made")]


def test_two_lists_are_lined_up(event, site, phone):
    page = phone()
    page.goto(f"{site}/t")
    line_up = """async ([address, ...lists]) => {
        const lines = lists.map((keys) => [...keys].map((key) => ({ key, id: Symbol() })));
        const rows = (await import(address)).lineUp(...lines);
        return rows.map((row) => [row.theirs, row.mine].map((line) => line?.key ?? "-").join(""));
    }"""
    for theirs, mine, rows in [
        ("a", "abc", "aa -b -c"),
        ("a", "aab", "aa -a -b"),
        ("ac", "abc", "aa -b cc"),
        ("xb", "abc", "xa bb -c"),
        ("abc", "b", "a- bb c-"),
        ("", "a", "-a"),
    ]:
        found = page.evaluate(line_up, ["/static/js/table/line_up.js", theirs, mine])
        assert found == rows.split()


@pytest.mark.parametrize("scripts", [True, False])
def test_any_hand_is_changed_or_removed_by_tapping_it(event, sit_down, scripts):
    for seat in "NESW":
        from_table(event, 1, 1, Hand("made", seat))
    page = sit_down(event, java_script_enabled=scripts)
    page.locator(".hand-list li > *").nth(1).click()
    expect(page.get_by_text("Changing hand 2")).to_be_visible()
    expect(page.locator("[name=maker][value=E]")).to_be_checked()
    if scripts:
        assert_accessible(page)
    enter_hand(page, "E", "march", alone=True)
    expect_score(page, 2, 5)
    page.locator(".hand-list li > *").first.press("Enter")
    press(page, "Remove it")
    expect(page.locator("[data-progress]")).to_have_text("Hand 4 of 4")
    press(page, "Undo")
    expect_score(page, 2, 5)
    expect_saved(page)
    assert saved(event) == [("N", "made"), ("E", "march"), ("S", "made"), ("W", "made")]


def test_a_rename_while_a_caller_is_ticked_leaves_one_picker(event, sit_down):
    page = sit_down(event)
    page.locator("[name=maker][value=N]").check()
    rename_player(event, event_view(event).game(1, 1).players[0], "Zelda", WHO)
    expect(page.get_by_role("radio", name="Zelda")).to_be_visible()
    expect(page.locator(".hand-picker")).to_have_count(1)
    enter_hand(page, "N")
    expect(page.locator(".caller.dealer input")).to_have_value("E")
    expect(page.locator("#game")).not_to_contain_text("null")


def test_the_deal_passes_with_no_connection_as_the_rules_say(app, sit_down):
    event = make_event(rules=Rules(second_misdeal_passes_deal=True))
    start_round(event, 1, WHO)
    page = sit_down(event)
    page.context.set_offline(True)
    for dealer in "NEE":
        page.get_by_text("Misdeal or renege").click()
        press(page, "Misdeal No score")
        expect(page.locator(".caller.dealer input")).to_have_value(dealer)
    page.context.set_offline(False)
    expect_saved(page)
    assert event_view(event).game(1, 1).game.dealer == "E"


def test_a_phone_does_not_slip_into_scoring_a_table_that_its_owner_has_left(app, sit_down):
    event = make_event()
    finish_round(event, 1)
    view = event_view(event)
    seats = view.round(2).game_by_player
    mover = next(n for n in view.game(1, 1).players if n in seats and seats[n].table != 1)
    page = sit_down(event)
    sign = page.url.removesuffix("/2")
    page.goto(f"{sign}/1/next/{mover}")
    page.goto("about:blank")  # or it would follow its owner by itself, and race the scan
    start_round(event, 2, WHO)
    page.goto(sign)
    expect(page.get_by_role("heading", name="This is not your table")).to_be_visible()
    expect(page.locator(".hand-picker")).to_be_hidden()
    page.get_by_role("link", name="Go to my own table").click()
    expect(page.get_by_role("heading", name="Table 2 Round 2")).to_be_visible()
    expect(page.locator(".hand-picker")).to_be_visible()


def test_hands_that_come_after_the_desk_has_closed_the_game_are_kept(event, sit_down):
    page = sit_down(event)
    lose_requests(page)
    enter_hand(page, "N")
    enter_hand(page, "E")
    from_desk(event, 1, 1, Totals({"NS": 3, "EW": 2}), confirm=True)
    page.route(
        "**/t/**",
        lambda r: r.continue_() if "maker=N" in (r.request.post_data or "") else r.fallback(),
    )
    expect(page.get_by_text("1 entry is waiting")).to_be_visible()
    expect(page.get_by_text("kept for the desk")).to_be_hidden()
    reconnect(page)
    expect(page.get_by_text("kept for the desk")).to_be_visible()
    expect(page.locator("#waiting")).to_be_hidden()
    assert [held.action.maker for held in waiting_scores(event_view(event))] == ["N", "E"]


def test_waiting_hands_outlast_a_table_that_is_unseated_and_ask_if_it_has_new_people(app, sit_down):
    event = make_event(movement="ladder")
    start_round(event, 1, WHO)
    for table in (1, 2):
        from_desk(event, 1, table, Totals({"NS": 9, "EW": 5}))
    page = sit_down(event)
    lose_requests(page)
    enter_hand(page, "N")
    enter_hand(page, "E")
    from_desk(event, 1, 2, Undo())
    with page.expect_response(lambda reply: reply.status == 409):
        reconnect(page)
    from_desk(event, 1, 2, Totals({"NS": 5, "EW": 9}))
    expect(page.get_by_text("seats at this table have changed")).to_be_visible()
    assert not event_view(event).game(2, 1).begun
    press(page, "The people shown played these")
    expect_saved(page)
    assert event_view(event).game(2, 1).game.hands_played == 2


def test_hands_for_a_round_that_was_removed_are_shown_until_the_desk_has_them(event, sit_down):
    start_round(event, 2, WHO)
    page = sit_down(event)
    lose_requests(page)
    enter_hand(page, "N")
    enter_hand(page, "E")
    set_round_count(event, 1, WHO)
    reconnect(page)
    page.goto(page.url.removesuffix("/2"))
    expect(page.get_by_role("heading", name="Table 1 Round 1")).to_be_visible()
    expect(page.locator("#outbox li")).to_have_count(2)
    assert_accessible(page)
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "The desk has them")
    expect(page.locator("#outbox")).to_be_hidden()


def test_a_hand_undone_on_the_phone_is_not_handed_to_the_desk(event, sit_down):
    page = sit_down(event)
    lose_requests(page)
    enter_hand(page, "N")
    expect(page.locator("#waiting")).to_be_visible()
    press(page, "Undo")
    enter_hand(page, "E")
    from_table(event, 1, 1, Hand("march", "W"))
    reconnect(page)
    press(page, "Let the desk decide")
    expect(page.get_by_text("kept for the desk")).to_be_visible()
    expect_saved(page)
    assert [held.action.maker for held in waiting_scores(event_view(event))] == ["E"]


def test_a_phone_wakes_after_four_hours_with_no_cookie(event, sit_down, monkeypatch):
    page = sit_down(event)
    real = time.time
    monkeypatch.setattr("time.time", lambda: real() + timedelta(hours=4).total_seconds())
    enter_hand(page, "N")
    expect_saved(page)
    page.context.clear_cookies()
    enter_hand(page, "E")
    expect_saved(page)
    assert len(saved(event)) == 2


def test_waiting_hands_follow_a_table_to_its_new_code(event, sit_down, site):
    page = sit_down(event)
    page.context.set_offline(True)
    enter_hand(page, "N")
    code = replace_code(event, 1, WHO)
    page.context.set_offline(False)
    expect(page.locator("#refused")).to_contain_text("code has been replaced")
    expect(page.locator("#outbox li")).to_contain_text(["made it"])
    expect(page.locator(".offline:visible, .hand-picker:visible")).to_have_count(0)
    assert_accessible(page)
    page.goto(f"{site}/t/{code}")
    expect_saved(page)
    assert saved(event) == [("N", "made")]


def test_a_shaky_double_tap_undoes_one_hand(event, sit_down):
    from_table(event, 1, 1)
    from_table(event, 1, 1)
    page = sit_down(event)
    page.get_by_role("button", name="Undo").dblclick()
    expect_saved(page)
    assert len(saved(event)) == 1


def test_the_picker_appears_when_the_desk_starts_the_round(app, sit_down):
    event = make_event(movement="ladder", ending=Ending(hands=2))
    page = sit_down(event)
    expect(page.get_by_text("Take your seats")).to_be_visible()
    assert_accessible(page)
    start_round(event, 1, WHO)
    enter_hand(page, "N")
    enter_hand(page, "E")
    expect(page.locator("[data-when=tied]")).to_be_visible()
    enter_hand(page, "W")
    expect(page.locator("[data-when=decided]")).to_contain_text("won the extra hand")
    confirm(page)
    game = event_view(event).game(1, 1).game
    assert (game.score, game.winner) == ({"NS": 1, "EW": 1}, "EW")


def test_buck_is_scored_by_tricks(app, sit_down):
    event = make_event(4, 1, Format(layout=BUCK_FOUR))
    start_round(event, 1, WHO)
    page = sit_down(event)
    page.locator("[name=maker][value=N]").check()
    page.locator("[name=tricks_N]").select_option("3")
    press(page, "Save this hand")
    expect(page.get_by_text("must add up to five")).to_be_visible()
    page.locator("[name=tricks_E]").select_option("2")
    page.locator("[name=tricks_W]").select_option("")
    press(page, "Save this hand")
    expect_saved(page)
    expect_score(page, 22, 23, 30, 25)
