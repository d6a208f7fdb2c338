"""A night on which each table fills in one sheet, and the desk types them all at the end."""

from random import Random

from playwright.sync_api import expect

from tests.browser.journeys.pencil import Pencil, prizes, random_hands, score_of, standings
from tests.browser.journeys.screens import expect_heading, expect_words, link, open_pdf, unfold

NAMES = [
    f"{first} {last}"
    for first in ("Ada", "Bert", "Cora", "Dale")
    for last in ("Bower", "Kitty", "Upcard")
]
MAIL = f"Hi Dave,\n\nSo far we have {', '.join(NAMES[:-1])} and {NAMES[-1]}.\n\nThanks,\nMarge"
DOLLARS = (60, 36, 24)
# By table, how many rounds its sheet holds. Table 3 lost a line, and only table 1 ended round 4.
ROUNDS_ON_SHEET = {1: 4, 2: 3, 3: 2}


def type_sheet(desk, table, pencil, rng):
    expect_heading(desk.page, f"The sheet for table {table}")
    for number in range(1, ROUNDS_ON_SHEET[table] + 1):
        expect(desk.page.locator("#till [name=score_1]")).to_be_focused()
        pencil.hands[number, table] = random_hands(rng, 8)
        desk.page.keyboard.type("{} {}\n".format(*score_of(pencil.hands[number, table])))
        expect_words(desk.page, f"Table {table} is saved for round {number}")


def test_someone_comes_late_a_score_is_lost_and_they_stop_early(organizer):
    desk, pencil, rng = organizer, Pencil([*NAMES, "Edna Late"]), Random(4)
    desk.begin_event("Table Sheets", [MAIL], rounds=6, scored_on="Table cards")
    expect_words(desk.page, "12 names found")
    desk.count_fractions()
    unfold(desk.page, "Entry fee and prizes")
    desk.page.get_by_label("Prizes for the top places").fill("\n".join(map(str, DOLLARS)))
    desk.create_event()
    open_pdf(link(desk.page, "Print the cards"))
    desk.read_seats(1, pencil)

    desk.add_walk_in("Edna Late", from_round=2)
    desk.press("Keep the cards, and give me lines to read out")
    assert desk.lines_to_read_out()[0].startswith("Round 2: Edna Late")
    for number in (2, 3):
        desk.read_seats(number, pencil)

    desk.go("Desk", "Type in a table’s whole sheet")
    for table in ROUNDS_ON_SHEET:
        type_sheet(desk, table, pencil, rng)
        desk.go(f"Go on to table {table + 1}" if table < 3 else "Go on to the next step")
    desk.page.once("dialog", lambda question: question.accept())
    desk.press("End after round 4 of 6")
    expect_heading(desk.page, "Does round 4 count?")
    desk.press("End after round 3")
    expect_words(desk.page, "Round 3, table 3 has a missing card")

    # A lost score is credited like a sit-out.
    pencil.seatings[3].out += pencil.seatings[3].tables[3].values()
    del pencil.hands[4, 1]
    assert desk.read_standings() == standings(pencil.totals())
    assert desk.read_prizes(pencil.names) == prizes(pencil.totals(), DOLLARS)
    desk.go("Desk")
    expect(desk.page.locator("#round-4")).to_contain_text("Does not count")
