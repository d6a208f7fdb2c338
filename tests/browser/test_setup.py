from playwright.sync_api import expect

from engine.game import Ending
from engine.seating import Format
from tests.browser.helpers import assert_accessible
from tests.browser.signing_in import signed_in
from tests.evenings import finish_round, make_event, names
from tournament.queries.events import event_view
from tournament.reports.standings import knockout_bracket, standings


def event_shown(page):
    page.wait_for_url(lambda url: not url.endswith("/new"))
    return event_view(page.url.split("/desk/")[1].split("/")[0])


def test_the_page_follows_what_is_typed_and_chosen(site, laptop, account):
    page = laptop()
    signed_in(page, f"{site}/desk/new")
    expect(page.get_by_role("button", name="Create the event")).to_be_in_viewport()
    rows = "Name,Paid\n" + "".join(f"{name},yes\n" for name in names(10))
    upload = {"name": "list.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    page.locator("#names_file").set_input_files(upload)
    expect(page.get_by_text("10 names found")).to_be_visible()
    page.get_by_role("button", name="Make it 10").click()
    expect(page.locator("#estimate")).to_contain_text("for 10 rounds")
    page.get_by_label("Rounds", exact=True).fill("0")
    expect(page.locator("#estimate")).to_contain_text("Rounds: Type a whole number")
    expect(page.get_by_text("10 names found")).to_be_visible()

    page.get_by_text("How people move").first.click()
    expect(page.get_by_label("Best of three")).to_be_hidden()
    page.get_by_text("Other ways to move").click()
    page.get_by_role("radio", name="Knockout").check()
    page.get_by_label("Best of three").check()
    expect(page.get_by_label("Short tables")).to_be_hidden()
    expect(page.get_by_label("Rounds", exact=True)).to_be_hidden()
    expect(page.locator("#format-summary")).to_have_text("Knockout, best of three")
    page.evaluate("document.querySelectorAll('.setup-section').forEach((d) => (d.open = true))")
    assert_accessible(page)
    page.get_by_label("Name of the event").press("Enter")
    event = event_shown(page)
    assert event.stage.format == Format("knockout", best_of=3)
    assert (len(event.players), event.rounds[0].ending) == (10, Ending(hands=None))


def test_a_phone_without_javascript_can_create_swap_and_delete(site, phone, account):
    page = phone(java_script_enabled=False)
    signed_in(page, f"{site}/desk/new")
    page.get_by_label("Players", exact=True).fill("\n".join(names(3)))
    page.get_by_role("button", name="Create the event").click()
    expect(page.locator("#names-error")).to_contain_text("Add 1 more")
    page.get_by_label("Players", exact=True).fill("\n".join(names(5)))
    page.get_by_role("button", name="Work out the evening first").click()
    expect(page.locator("#estimate")).to_contain_text("equal sit-outs after 5, 10")
    page.get_by_role("button", name="Create the event").click()
    event = event_shown(page)

    page.goto(f"{site}/desk/{event.id}/seating")
    north = event.game(1, 1).players[0]
    page.get_by_text("Swap two seats").click()
    page.get_by_label("This player").select_option(str(north))
    page.get_by_label("Changes places with").select_option(str(event.round(1).out[0]))
    page.get_by_role("button", name="Swap them").click()
    expect(page.get_by_text(f"Sitting out: {event.names[north]}")).to_be_visible()

    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Delete this event").click()
    page.get_by_role("button", name="Delete it").click()
    expect(page.get_by_text(f"Deleted “{event.name}”")).to_be_visible()


def test_a_mixer_is_followed_by_a_knockout(site, phone, account):
    event_id = make_event(9, 2)
    finish_round(event_id, 1)
    page = phone()
    signed_in(page, f"{site}/desk/{event_id}/settings")
    for tab in ("Seating", "Fairness", "Playoff"):
        page.get_by_role("link", name=tab, exact=True).first.click()
        expect(page.get_by_role("heading", name=tab, exact=True)).to_be_visible()
    # Four won 9 points, the sit-out scored 7, and three of the four with 5 can go through.
    expect(page.get_by_text("These 4 are level, and there is room for 3")).to_be_visible()
    for index in range(1, 4):
        page.locator("[name=through]").nth(index).check()
    expect(page.get_by_role("table", name="Who goes through")).to_be_visible()
    left_out = int(page.locator("[name=through]").first.get_attribute("value"))
    page.get_by_role("button", name="Make the playoff").click()
    expect(page.get_by_text("The playoff is drawn")).to_be_visible()

    for number in (2, 3):
        finish_round(event_id, number, ns=10)
    page.reload()
    event = event_view(event_id)
    champions = knockout_bracket(event).champions
    assert {row.player for row in standings(event)[:2]} == set(champions)
    assert standings(event)[-1].player == left_out
    expect(page.locator(".bracket-champions")).to_contain_text(event.names[champions[0]])
    assert_accessible(page)
