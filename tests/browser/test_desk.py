from playwright.sync_api import expect

from engine.game import Totals
from tests.browser.helpers import assert_accessible
from tests.browser.signing_in import signed_in
from tests.clients import PASSWORD
from tests.evenings import WHO, finish_round, from_table, make_event
from tournament.queries.events import event_view, no_such_event
from tournament.services.deleting import delete_event
from tournament.services.rounds import start_round


def totals(event):
    return {table: game.game.totals for table, game in event_view(event).round(1).games.items()}


def scored(ns, ew, **loners):
    return Totals({"NS": ns, "EW": ew}, loners)


def test_a_pile_of_cards_is_typed_without_the_mouse_and_none_is_lost(site, laptop, account):
    event = make_event(28, rounds=2, movement="random")
    start_round(event, 1, WHO)
    from_table(event, 1, 4)
    page = signed_in(laptop(), f"{site}/desk/{event}/rounds/1/totals")
    keys, questions = page.keyboard, page.locator("#questions form:visible")
    view = event_view(event)

    keys.type("2\n")
    expect(page.get_by_label(view.side_names(view.game(1, 2))["NS"])).to_be_focused()
    # No pause between cards, though the second and third raise questions.
    keys.type("0\n12\n" + "3 91 5\n" + "4 7 5\n" + "1 9 5l1\n")
    expect(questions).to_have_count(2)
    expect(page.locator("#receipts li")).to_have_count(2)
    assert_accessible(page)
    keys.press("a")
    expect(questions).to_have_count(1)
    keys.press("u")
    keys.type("5 3 2\n")
    expect(questions).to_contain_text("does not add up")
    keys.type("rFire drill\n" + "66 8 4\n")
    expect(questions).to_contain_text("no table 66")
    keys.type("f6\n")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    expect(page.locator("#receipts")).to_contain_text("Table 6 is saved")
    page.route("**/totals", lambda r: lose_the_reply(r) if r.request.post_data else r.fallback())
    keys.type("7 6 6\n")
    expect(questions).to_contain_text("not saved yet")
    page.unroute_all(behavior="wait")
    keys.press("a")
    expect(page.locator("#receipts")).to_contain_text("Table 7 is saved")
    expect(page.get_by_role("heading", name="Every table is in")).to_be_visible()
    assert totals(event) == {
        1: scored(9, 5, N=1),
        2: scored(0, 12),
        3: scored(19, 5),
        4: scored(7, 5),
        5: scored(3, 2),
        6: scored(8, 4),
        7: scored(6, 6),
    }
    assert len(event_view(event).game(1, 7).ledger.entries) == 1


def test_a_question_outlives_esc_at_the_till_but_not_its_card_typed_again(site, laptop, account):
    event = make_event(12, movement="random")
    start_round(event, 1, WHO)
    page = signed_in(laptop(), f"{site}/desk/{event}/rounds/1/totals")
    keys, questions = page.keyboard, page.locator("#questions form:visible")
    keys.type("1 91 5\n" + "2 81 5\n")
    expect(questions).to_have_count(2)
    keys.type("3 7")
    keys.press("Escape")
    keys.type("2 8 5\n")
    expect(page.locator("#receipts")).to_contain_text("Table 2 is saved")
    expect(questions).to_contain_text("Table 1’s card")
    keys.press("x")
    expect(questions).to_have_count(0)

    start_round(event, 2, WHO)
    keys.type("1 9 5\n")
    expect(questions).to_contain_text("Which round")
    assert_accessible(page)
    keys.press("a")
    expect(page.locator("#receipts")).to_contain_text("Table 1 is saved for round 2")
    assert totals(event) == {1: None, 2: scored(8, 5), 3: None}


def test_a_card_that_would_reseat_a_ladder_asks_first(site, laptop, account):
    event = make_event(movement="ladder")
    finish_round(event, 1)
    page = signed_in(laptop(), f"{site}/desk/{event}/rounds/1/totals")
    page.keyboard.type("1 5 9\n")
    expect(page.get_by_text("already has a score")).to_be_visible()
    page.keyboard.press("u")
    expect(page.locator("#questions [data-question]")).to_be_visible()
    assert totals(event)[1] == scored(9, 5)
    page.keyboard.press("a")
    expect(page.locator("#receipts")).to_contain_text("Table 1 is saved")
    assert totals(event)[1] == scored(5, 9)


def test_each_tables_whole_night_is_typed_without_the_mouse(site, laptop, account):
    event = make_event(scored_on="table_cards")
    page = signed_in(laptop(), f"{site}/desk/{event}/sheets")
    expect(page.locator("[name=score_1]")).to_be_focused()
    page.keyboard.type("7 5\n" + "8 5\n" + "9 5\n")
    expect(page.get_by_role("heading", name="Every round is in")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="The sheet for table 2")).to_be_visible()
    assert [event_view(event).game(n, 1).game.score["NS"] for n in (1, 2, 3)] == [7, 8, 9]


def test_a_refused_card_is_not_blamed_on_the_connection(site, laptop, account):
    event = make_event()
    start_round(event, 1, WHO)
    page = signed_in(laptop(), f"{site}/desk/{event}/rounds/1/totals")
    delete_event(event)
    page.keyboard.type("1 9 5\n")
    expect(page.locator("[data-why]")).to_have_text(no_such_event().message)


def test_cards_are_typed_without_javascript(site, laptop, account):
    event = make_event()
    start_round(event, 1, WHO)
    page = signed_in(laptop(java_script_enabled=False), f"{site}/desk/{event}/rounds/1/totals")
    for card, answer in ((("2", "9", "5"), "Table 2 is saved"), (("1", "91", "5"), "not add up")):
        expect(page.get_by_label("Table", exact=True)).to_be_focused()
        for box, after in zip(card, ("Tab", "Tab", "Enter"), strict=True):
            page.keyboard.type(box)
            page.keyboard.press(after)
        expect(page.locator("main")).to_contain_text(answer)
    page.get_by_role("button", name="Save 19–5").click()
    expect(page.locator("main")).to_contain_text("Every table is in")
    assert totals(event) == {1: scored(19, 5), 2: scored(9, 5)}


def test_the_desk_follows_the_room_from_the_start_to_a_corrected_result(site, phone, account):
    event = make_event(9, rounds=1)
    page = signed_in(phone(), f"{site}/desk/{event}")
    page.get_by_role("button", name="Start round 1").click()
    page.get_by_label("Announcement").fill("Pie at ni")
    for _ in range(8):
        from_table(event, 1, 1)
    page.evaluate("document.dispatchEvent(new CustomEvent('live:refresh'))")
    expect(page.locator("#announcer")).to_have_text("Waiting on table 2")
    expect(page.get_by_label("Announcement")).to_have_value("Pie at ni")

    page.get_by_role("link", name="Table 1").click()
    page.get_by_role("link", name="Change hand 3").click()
    assert_accessible(page)
    page.get_by_role("button", name="Euchred").click()
    expect(page.locator(".score-points")).to_have_text(["7", "2"])

    finish_round(event, 1)
    page.get_by_role("link", name="Back to the desk").click()
    page.get_by_role("button", name="End the event").click()
    view = event_view(event)
    expect(page.locator("#podium li").first).to_contain_text(view.names[view.game(1, 2).players[0]])
    assert_accessible(page)


def test_from_first_sign_in_to_printed_cards_takes_at_most_six_clicks(site, laptop):
    page, clicks = laptop(), []

    def click(control):
        clicks.append(control)
        control.click()

    page.goto(f"{site}/desk")
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("The same again").fill(PASSWORD)
    click(page.locator("main").get_by_role("button"))
    click(page.get_by_role("link", name="New event"))
    click(page.get_by_label("Players", exact=True))
    page.keyboard.insert_text("\n".join(f"Player Number{chr(256 + 2 * n)}" for n in range(37)))
    click(page.get_by_role("button", name="Create the event"))
    expect(page.locator("main")).to_contain_text("37 players")
    with page.context.expect_event("response", lambda reply: "pack" in reply.url) as printed:
        click(page.get_by_role("link", name="Print the cards"))
    assert printed.value.headers["content-type"] == "application/pdf"
    assert len(clicks) <= 6
    page.reload()
    expect(page.get_by_role("button", name="Start round 1", exact=True)).to_be_visible()


def test_what_was_typed_outlives_the_cookie(site, laptop, account):
    event = make_event()
    start_round(event, 1, WHO)
    till = signed_in(laptop(), f"{site}/desk/{event}/rounds/1/totals")
    desk = till.context.new_page()
    desk.goto(f"{site}/desk/{event}")
    till.context.clear_cookies()
    till.keyboard.type("1 9 5\n")
    expect(till.get_by_text("You have been signed out")).to_be_visible()

    desk.get_by_label("Announcement").fill("Pie at nine")
    desk.get_by_role("button", name="Announce").click()
    desk.get_by_label("Password").fill(PASSWORD)
    desk.get_by_role("button", name="Sign in").click()
    expect(desk.get_by_role("heading", name="Not saved yet")).to_be_visible()
    assert_accessible(desk)
    with desk.expect_navigation():
        desk.get_by_role("button", name="Send it again").click()
    assert event_view(event).announcement == "Pie at nine"

    till.get_by_role("button", name="Send it again").click()
    expect(till.locator("#receipts")).to_contain_text("Table 1 is saved")
