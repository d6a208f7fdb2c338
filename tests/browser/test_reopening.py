"""A captain's page that is closed, and opened again, while the laptop is out of reach."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import Error, expect

from engine.game import Ending, Totals
from engine.ledger.actions import Confirm
from tests.browser.captain import confirm, enter_hand, expect_saved, expect_score
from tests.evenings import WHO, from_desk, from_table, make_event
from tournament.queries.events import event_view
from tournament.services.codes import replace_code
from tournament.services.rounds import start_round


@pytest.fixture
def event(app):
    event = make_event(8, ending=Ending(hands=3, minutes=20))
    start_round(event, 1, WHO)
    return event


@pytest.fixture
def sign(event, site):
    return f"{site}/t/{event_view(event).codes[1]}"


@pytest.fixture
def page(phone, sign):
    page = phone()
    page.goto(sign)
    expect(page.locator("html")).to_have_attribute("data-reopens", "yes")
    return page


def reopen(page, address):
    context = page.context
    page.close()
    page = context.new_page()
    page.goto(address)
    return page


def makers(event):
    return [played.hand.maker for played in event_view(event).game(1, 1).game.played]


@pytest.mark.parametrize("ending", ["", "/1"], ids=["by the sign", "from the history"])
def test_scoring_goes_on_with_no_connection(event, page, sign, ending):
    enter_hand(page, "N")
    expect(page.locator("#game")).to_have_attribute("data-state", re.compile('"do": ?"hand"'))
    page.context.add_cookies([{"name": "another", "value": "cookie", "url": sign}])
    page.context.set_offline(True)
    enter_hand(page, "E", "march")
    page.context.clock.set_system_time(event_view(event).round(1).clock_at + timedelta(minutes=5))
    page = reopen(page, sign + ending)
    expect_score(page, 1, 2)
    expect(page).to_have_title("Table 1, round 1 · Headtable")
    expect(page.locator("[data-seconds-left]")).to_have_text(re.compile("^1[45]:"))
    enter_hand(page, "S")
    expect(page.get_by_text("2 entries are waiting")).to_be_visible()
    page.context.set_offline(False)
    expect_saved(page)
    confirm(page)
    assert makers(event) == ["N", "E", "S"]


def test_a_saved_hand_that_the_copy_lacks_still_shows(event, page, sign):
    page.evaluate("""() => {
        const send = fetch;
        window.fetch = (url, options) =>
            options?.method === "POST" ? send(url, options) : Promise.reject(new TypeError());
    }""")
    enter_hand(page, "N")
    expect_saved(page)
    page.context.set_offline(True)
    page = reopen(page, sign)
    expect_score(page, 1, 0)
    enter_hand(page, "E")
    page.context.set_offline(False)
    expect_saved(page)
    assert makers(event) == ["N", "E"]


def test_a_reload_with_no_connection_is_mended_by_the_sign(page, sign):
    page.context.set_offline(True)
    enter_hand(page, "N")
    with pytest.raises(Error, match="ERR_INTERNET_DISCONNECTED"):
        page.reload()
    expect_score(reopen(page, sign), 1, 0)


def test_a_browser_that_keeps_no_copy_says_so_before_the_first_hand(phone, sign):
    page = phone()
    page.route("**/nothing", lambda route: route.abort())  # any route turns the cache off
    page.goto(sign)
    expect(page.get_by_text("This browser cannot reopen it")).to_be_visible()
    plain = phone(java_script_enabled=False)
    plain.goto(sign)
    expect(plain.get_by_text("needs the Wi-Fi for every hand")).to_be_visible()


def test_with_a_connection_the_laptop_has_the_last_word(event, page, sign):
    page.goto("about:blank")
    from_table(event, 1, 1)
    page.goto(sign)
    expect(page.locator("[data-progress]")).to_have_text("Hand 2 of 3")
    expect(page).to_have_url(f"{sign}/1")

    page.goto("about:blank")
    from_desk(event, 1, 1, Totals({"NS": 2, "EW": 1}))
    from_desk(event, 1, 1, Confirm())
    page.goto(sign)
    expect(page.get_by_role("heading", name="Table 1 Round 2")).to_be_visible()
    page.wait_for_load_state("networkidle")

    page.goto("about:blank")
    replace_code(event, 1, WHO)
    page.goto(sign)
    expect(page.get_by_text("code has been replaced")).to_be_visible()
